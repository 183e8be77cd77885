// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_dumps.h"

#include "core/example/example_network.h"
#include "core/tensors/npz_writer.h"

#include <QFloat16>

namespace assay::example {
namespace {

Result<> writeOutputs(const fs::path& path, Variant variant)
{
    std::vector<tensors::Layer> layers;
    for (const FeatureMap& map : runNetwork(variant)) {
        layers.push_back(tensors::makeLayer(map.name, {map.shape.begin(), map.shape.end()}, map.values));
        if (variant == Variant::Converted) {
            const std::vector<qfloat16> halves(map.values.begin(), map.values.end());
            layers.back().type = tensors::ElementType::Float16;
            layers.back().source = tensors::ready(tensors::memoryBytes(std::span(halves)));
        }
    }
    Progress progress;
    return tensors::writeNpz(path, layers, progress);
}

} // namespace

Result<> writeDumps(const fs::path& folder)
{
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        return fail("{}: cannot create the folder: {}", folder.string(), error.message());
    }
    return writeOutputs(folder / "reference.npz", Variant::Reference).and_then([&] {
        return writeOutputs(folder / "candidate.npz", Variant::Converted);
    });
}

} // namespace assay::example
