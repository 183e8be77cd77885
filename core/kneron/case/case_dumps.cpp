// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/case_dumps.h"

#include "core/graph/graph.h"
#include "core/kneron/case/layer_values.h"
#include "core/tensors/spool.h"

#include <algorithm>

namespace assay::kneron {
namespace {

using CasePtr = std::shared_ptr<const TestCase>;
using Side = RunFolder RunPair::*;

/// Stands in where no radix file gives the width.
constexpr int widestCodes = 16;

/// The runs that supply one side of a layer: those whose partners dump it too, if any do, so that the sides line up.
std::vector<const RunFolder*> runsWith(const LayerInfo& layer, const TestCase& found, Side side)
{
    std::vector<const RunFolder*> paired;
    std::vector<const RunFolder*> alone;
    bool partnerAlone = false;
    for (const RunPair& pair : found.runs) {
        const bool both = pair.reference.dumps(layer.stem) && pair.fixed.dumps(layer.stem);
        if ((pair.*side).dumps(layer.stem)) {
            (both ? paired : alone).push_back(&(pair.*side));
        }
        partnerAlone = partnerAlone || (side == &RunPair::fixed && pair.reference.dumps(layer.stem));
    }
    // Values of different inputs must never meet.
    return paired.empty() && !partnerAlone ? std::move(alone) : std::move(paired);
}

tensors::ByteSource pooledSource(CasePtr found, const LayerInfo& layer, std::vector<const RunFolder*> runs, Side side)
{
    const auto read = side == &RunPair::fixed ? readFixedValues : readFloatValues;
    // The layer and the runs lie in the case, which this keeps alive.
    return [found = std::move(found), &layer, runs = std::move(runs), read](Progress& progress) -> tensors::BytesPtr {
        std::shared_ptr<tensors::Spool> all;
        std::uint64_t offset = 0;
        for (const RunFolder* run : runs) {
            tensors::BytesPtr values = read(layer, *run, progress);
            if (runs.size() == 1) {
                return values;
            }
            all = all ? all : std::make_shared<tensors::Spool>(values->size() * runs.size());
            tensors::forEachBlock(*values, progress, [&](std::string_view block) {
                all->write(offset, block.data(), block.size());
                offset += block.size();
            });
        }
        return all;
    };
}

void stackInputs(tensors::Layer& layer, std::int64_t inputs)
{
    if (layer.shape.size() > 1 && layer.channelAxis != 0) {
        layer.shape[0] *= inputs;
    } else if (inputs > 1) {
        layer.shape.insert(layer.shape.begin(), inputs);
        layer.channelAxis = layer.channelAxis ? std::optional(*layer.channelAxis + 1) : std::nullopt;
    }
}

tensors::Dump dumpOfSide(const CasePtr& found, Side side)
{
    const RunFolder& first = found->runs.front().*side;
    const bool fixedPoint = first.isFixedPoint();
    tensors::Dump dump{first.path(), fixedPoint ? "Kneron fixed-point run" : "Kneron float run",
                       found->ordered ? tensors::Order::Execution : tensors::Order::None};
    for (const LayerInfo& info : found->layers) {
        auto runs = runsWith(info, *found, side);
        if (runs.empty()) {
            continue;
        }
        tensors::Layer layer{.name = info.name(),
                             .shape = info.info.shape.value_or(tensors::Shape()),
                             .problem = info.problem,
                             .channelAxis = info.info.channelAxis};
        if (fixedPoint) {
            layer.quantisedBits = info.quantisation ? info.quantisation->bits : widestCodes;
        }
        stackInputs(layer, std::ssize(runs));
        if (layer.problem.empty()) {
            layer.source = pooledSource(found, info, std::move(runs), side);
        }
        dump.layers.push_back(std::move(layer));
    }
    return dump;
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

compare::Inputs dumpsOf(const CasePtr& found, std::vector<std::string> notes)
{
    compare::Inputs inputs{std::make_shared<const tensors::Dump>(dumpOfSide(found, &RunPair::reference)),
                           std::make_shared<const tensors::Dump>(dumpOfSide(found, &RunPair::fixed))};
    inputs.notes = std::move(notes);
    if (auto model = modelOfCase(found->folder); model && describesLayers(*model, *inputs.reference)) {
        inputs.model = std::move(model);
    }
    return inputs;
}

} // namespace assay::kneron
