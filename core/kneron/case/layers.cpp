// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/layers.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/kneron/names.h"

#include <algorithm>

namespace assay::kneron {
namespace {

/// A loop that ends on a condition states a huge count. Past this, only the iterations on disk are listed.
constexpr std::int64_t mostUndumpedIterations = 1000;

LayerInfo layerOf(const ShapeInfo& shapes, const std::string& tensor, std::optional<std::int64_t> iteration)
{
    const bool isInput = std::ranges::count(shapes.inputs, tensor) > 0;
    const bool isOutput = std::ranges::count(shapes.outputs, tensor) > 0;
    return {tensor, iteration, fileStem(tensor, isInput, isOutput, iteration), shapes.tensor(tensor)};
}

std::int64_t iterationsToList(const ShapeInfo& shapes, const NodeInfo& loop, const std::set<std::string>& stems)
{
    if (loop.iterations <= mostUndumpedIterations) {
        return loop.iterations;
    }
    const auto isDumped = [&](std::int64_t iteration) {
        return std::ranges::any_of(loop.body, [&](const std::string& tensor) {
            return stems.contains(layerOf(shapes, tensor, iteration).stem);
        });
    };
    std::int64_t count = 0;
    while (count < loop.iterations && isDumped(count)) {
        ++count;
    }
    return count;
}

void addNode(const ShapeInfo& shapes, std::size_t position, const std::set<std::string>& stems,
             std::vector<LayerInfo>& layers)
{
    const NodeInfo& node = shapes.nodes[position];
    const auto add = [&](const std::string& tensor, std::optional<std::int64_t> iteration) -> LayerInfo& {
        if (layers.size() >= limits::dumpLayers) {
            throwFailure("The model has more than the limit of {} layers.", limits::dumpLayers);
        }
        LayerInfo& layer = layers.emplace_back(layerOf(shapes, tensor, iteration));
        layer.nodePosition = position;
        return layer;
    };
    for (std::size_t output = 0; output < node.outputs.size(); ++output) {
        add(node.outputs[output], std::nullopt).outputPosition =
            node.outputs.size() > 1 ? std::optional(output) : std::nullopt;
    }
    const std::int64_t iterations = iterationsToList(shapes, node, stems);
    std::size_t place = 0;
    for (std::int64_t iteration = 0; iteration < iterations; ++iteration) {
        for (const std::string& tensor : node.body) {
            add(tensor, iteration).loopPosition = place++;
        }
    }
}

/// A tensor that is listed twice, as a loop's body may do with a value that it passes on, is one layer.
void dropRepeats(std::vector<LayerInfo>& layers)
{
    std::set<std::string> names;
    std::erase_if(layers, [&](const LayerInfo& layer) { return !names.insert(layer.name()).second; });
}

void markCollisions(std::vector<LayerInfo>& layers)
{
    std::map<std::string, std::vector<std::string>> owners;
    for (const LayerInfo& layer : layers) {
        owners[layer.stem].push_back('"' + layer.name() + '"');
    }
    for (LayerInfo& layer : layers) {
        if (const auto& names = owners[layer.stem]; names.size() > 1) {
            layer.problem = fmt::format("The file names of {} collide: each is dumped as {}, so one has overwritten "
                                        "the other. Rename one of them in the model.",
                                        join(names, " and "), layer.stem);
        }
    }
}

/// A stem cannot be turned back into its tensor's name, so it stands for that name.
void addUnlisted(std::set<std::string> stems, std::vector<LayerInfo>& layers)
{
    std::set<std::string> names;
    for (const LayerInfo& layer : layers) {
        stems.erase(layer.stem);
        names.insert(layer.name());
    }
    std::vector<std::string> sorted(stems.begin(), stems.end());
    std::ranges::sort(sorted, naturalLess);
    for (const std::string& stem : sorted) {
        std::string name = stem.substr(layerPrefix.size());
        while (!names.insert(name).second) {
            name += " (file)";
        }
        layers.push_back({.tensor = name, .stem = stem});
    }
}

} // namespace

std::string LayerInfo::name() const
{
    return iteration ? fmt::format("{} (iteration {})", tensor, *iteration) : tensor;
}

std::vector<LayerInfo> orderedLayers(const ShapeInfo& shapes, const std::set<std::string>& stems)
{
    std::vector<LayerInfo> layers;
    for (std::size_t position = 0; position < shapes.nodes.size(); ++position) {
        addNode(shapes, position, stems, layers);
    }
    dropRepeats(layers);
    markCollisions(layers);
    addUnlisted(stems, layers);
    return layers;
}

} // namespace assay::kneron
