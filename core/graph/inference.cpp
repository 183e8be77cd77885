// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/inference.h"

#include "core/graph/folding.h"
#include "core/graph/proto.h"
#include "core/graph/shape_rules.h"

#include <algorithm>

namespace assay::graph {
namespace {

bool isComplete(const Value& value)
{
    return !value.type.empty() && value.shape && isFixed(*value.shape);
}

/// Whether a value can have this content: the library reads as many elements as the shape promises.
bool canHold(const Value& value, const Integers& content)
{
    const auto count = std::ssize(content);
    return (value.type == "int64" || value.type == "int32") && count > 0 && count <= smallConstantElements &&
           (value.shape == Shape{count} || (count == 1 && value.shape == Shape()));
}

} // namespace

void refine(Value& value, const Value& more)
{
    if (value.type.empty()) {
        value.type = more.type;
    }
    if (!value.shape) {
        value.shape = more.shape;
    } else if (more.shape && more.shape->size() == value.shape->size()) {
        for (std::size_t i = 0; i < value.shape->size(); ++i) {
            if ((*value.shape)[i] < 0) {
                (*value.shape)[i] = (*more.shape)[i];
            }
        }
    }
}

void inferShapes(Graph& graph)
{
    // Kept apart from the graph, in which only true constants have a content.
    std::map<std::string, Value> folded;
    for (const auto& node : graph.nodes) {
        if (node.outputs.empty() || !node.domain.empty()) {
            continue;
        }
        std::vector<Value> inputs;
        inputs.reserve(node.inputs.size());
        for (const auto& name : node.inputs) {
            const auto known = folded.find(name);
            inputs.push_back(known == folded.end() ? graph.value(name) : known->second);
        }
        if (!std::ranges::all_of(node.outputs, [&](const auto& name) { return isComplete(graph.value(name)); })) {
            const auto outputs = outputsOf(node, inputs, graph.opset);
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                if (!node.outputs[i].empty()) {
                    refine(graph.values[node.outputs[i]], outputs[i]);
                }
            }
        }
        const Value& output = graph.value(node.outputs[0]);
        if (node.op == "Identity" && inputs.size() == 1 && inputs[0].constant) {
            folded[node.outputs[0]] = inputs[0];
        } else if (auto content = foldedIntegers(node, inputs); canHold(output, content)) {
            folded[node.outputs[0]] = {output.type, output.shape, true, std::move(content)};
        }
    }
}

} // namespace assay::graph
