// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/dump.h"

#include "core/base/text.h"

#include <algorithm>

namespace assay::tensors {

BytesPtr Layer::open(Progress& progress) const
{
    if (!source) {
        throw Failure({problem});
    }
    BytesPtr bytes = source(progress);
    if (bytes->size() != count() * sizeOf(type)) {
        bytes->checkUnchanged();
        throwFailure("Layer '{}' has {} bytes, but {} of {} takes {}.", name, bytes->size(), formatShape(shape),
                     typeName(type), count() * sizeOf(type));
    }
    return bytes;
}

Layer makeLayer(std::string name, Shape shape, std::span<const float> values)
{
    return {std::move(name), ElementType::Float32, std::move(shape), ready(memoryBytes(values))};
}

Layer makeLayer(std::string name, Shape shape, std::span<const double> values)
{
    return {std::move(name), ElementType::Float64, std::move(shape), ready(memoryBytes(values))};
}

std::string Run::name() const
{
    return fmt::format("{}/{}", runner, iteration);
}

Result<Dump> selectRun(const Dump& dump, std::string_view name)
{
    if (dump.runs.empty()) {
        return name.empty() ? Result<Dump>(dump)
                            : fail("{} holds only one set of layers, so there is no run '{}' to pick.",
                                   dump.path.string(), name);
    }
    const auto found = std::ranges::find_if(
        dump.runs, [&](const Run& run) { return name.empty() || run.name() == name || run.runner == name; });
    if (found == dump.runs.end()) {
        std::vector<std::string> names(dump.runs.size());
        std::ranges::transform(dump.runs, names.begin(), &Run::name);
        return fail("{} has no run '{}'. It has {}.", dump.path.string(), name, join(names, ", "));
    }
    Dump chosen{dump.path, dump.format, dump.order, {}, {*found}, dump.notes};
    for (const Layer& layer : dump.layers) {
        if (layer.run == static_cast<std::size_t>(found - dump.runs.begin())) {
            chosen.layers.push_back(layer);
            chosen.layers.back().run = 0;
        }
    }
    if (name.empty() && dump.runs.size() > 1) {
        chosen.notes.push_back(fmt::format("Took the first of its {} runs, {}.", dump.runs.size(), found->name()));
    }
    return chosen;
}

Result<std::vector<double>> readValues(const Layer& layer, Progress& progress)
{
    return guarded([&] {
        const BytesPtr bytes = layer.open(progress);
        std::vector<double> values(layer.count());
        double* next = values.data();
        forEachBlock(*bytes, progress, [&](std::string_view block) {
            const std::size_t count = block.size() / sizeOf(layer.type);
            widen(layer.type, block.data(), count, next);
            next += count;
        });
        bytes->verify(progress);
        return values;
    });
}

} // namespace assay::tensors
