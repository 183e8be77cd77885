// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/case_dumps.h"

#include "core/graph/graph.h"
#include "core/kneron/case/layer_values.h"

#include <algorithm>

namespace assay::kneron {
namespace {

using CasePtr = std::shared_ptr<const TestCase>;
using Side = RunFolder RunPair::*;

/// Stands in where no radix file gives the width.
constexpr int widestCodes = 16;

/// The layers that any of `pairs` dumps on one side, each with the values of the first that does.
tensors::DumpPtr dumpOfSide(const CasePtr& found, std::span<const RunPair> pairs, Side side)
{
    const RunFolder& first = pairs.front().*side;
    const bool fixedPoint = first.isFixedPoint();
    const auto read = side == &RunPair::fixed ? readFixedValues : readFloatValues;
    tensors::Dump dump{first.path(), fixedPoint ? "Kneron fixed-point run" : "Kneron float run",
                       found->ordered ? tensors::Order::Execution : tensors::Order::None};
    for (const LayerInfo& info : found->layers) {
        const auto pair =
            std::ranges::find_if(pairs, [&](const RunPair& each) { return (each.*side).dumps(info.stem); });
        if (pair == pairs.end()) {
            continue;
        }
        tensors::Layer layer{.name = info.name(),
                             .shape = info.info.shape.value_or(tensors::Shape()),
                             .problem = info.problem,
                             .channelAxis = info.info.channelAxis};
        if (fixedPoint) {
            layer.quantisedBits = info.quantisation ? info.quantisation->bits : widestCodes;
        }
        if (layer.problem.empty()) {
            // The layer and the run lie in the case, which this keeps alive.
            layer.source = [found, &info, &run = (*pair).*side, read](Progress& progress) {
                return read(info, run, progress);
            };
        }
        dump.layers.push_back(std::move(layer));
    }
    return std::make_shared<const tensors::Dump>(std::move(dump));
}

/// The toolchain rewrites a model before it simulates it. The original tells which layer feeds which only if it still
/// has all the dumped tensors, in the same order.
bool describesLayers(const graph::Graph& model, const tensors::Dump& dump)
{
    const auto producers = model.producers();
    std::size_t reached = 0;
    return std::ranges::all_of(dump.layers, [&](const tensors::Layer& layer) {
        const auto producer = producers.find(layer.name);
        if (producer == producers.end()) {
            return std::ranges::count(model.inputs, layer.name) > 0;
        }
        return std::exchange(reached, producer->second) <= producer->second;
    });
}

} // namespace

compare::Inputs dumpsOf(const CasePtr& found)
{
    compare::Inputs inputs{dumpOfSide(found, found->runs, &RunPair::reference),
                           dumpOfSide(found, found->runs, &RunPair::fixed)};
    if (found->runs.size() > 1) {
        inputs.pool.reserve(found->runs.size());
        for (const RunPair& pair : found->runs) {
            inputs.pool.push_back({pair.input, dumpOfSide(found, {&pair, 1}, &RunPair::reference),
                                   dumpOfSide(found, {&pair, 1}, &RunPair::fixed)});
        }
    }
    return inputs;
}

std::shared_ptr<const graph::Graph> modelBehind(const TestCase& found, const tensors::Dump& reference)
{
    auto model = modelOfCase(found.folder);
    return model && describesLayers(*model, reference) ? model : nullptr;
}

} // namespace assay::kneron
