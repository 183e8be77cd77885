// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_dumps.h"

#include "core/example/example_models.h"
#include "core/tensors/npz_writer.h"

#include <QFloat16>

namespace assay::example {
namespace {

Result<> writeOutputs(const fs::path& path, const std::vector<FeatureMap>& maps, bool asHalves)
{
    std::vector<tensors::Layer> layers;
    for (const FeatureMap& map : maps) {
        layers.push_back(tensors::makeLayer(map.name, {map.shape.begin(), map.shape.end()}, map.values));
        if (asHalves) {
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
    return guarded([&] {
        const std::vector<FeatureMap> reference = runNetwork(Variant::Reference);
        orThrow(writeOutputs(folder / "reference.npz", reference, false));
        orThrow(writeOutputs(folder / "candidate.npz", runNetwork(Variant::Converted), true));
        orThrow(writeOutputs(folder / "device.npz", runNetwork(Variant::Device), false));
        orThrow(writeFile(folder / "float.onnx", floatModel(reference)));
        orThrow(writeFile(folder / "int8.onnx", quantisedModel(reference)));
    });
}

} // namespace assay::example
