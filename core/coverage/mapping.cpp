// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/mapping.h"

#include "core/coverage/node_mapping.h"

#include <set>

namespace assay::coverage {
namespace {

std::vector<bool> nodesInUse(const graph::Graph& graph)
{
    std::set<std::string_view> needed(graph.outputs.begin(), graph.outputs.end());
    std::vector<bool> used(graph.nodes.size());
    for (std::size_t i = graph.nodes.size(); i-- > 0;) {
        const auto& node = graph.nodes[i];
        for (const auto& output : node.outputs) {
            used[i] = used[i] || (!output.empty() && needed.contains(output));
        }
        if (used[i]) {
            needed.insert(node.inputs.begin(), node.inputs.end());
            needed.insert(node.captured.begin(), node.captured.end());
        }
    }
    return used;
}

bool passesThrough(const graph::Node& node)
{
    return node.domain.empty() && node.inputs.size() == 1 && node.outputs.size() == 1 &&
           (node.op == "Identity" || node.op == "Max" || node.op == "Min");
}

void leaveOut(const graph::Node& node, Reason reason, Uncounted& uncounted)
{
    if (!passesThrough(node) && node.op != "Constant") {
        ++uncounted[{reason, node.domain.empty() ? node.op : node.domain + '.' + node.op}];
    }
    for (const auto& [name, attribute] : node.attributes) {
        for (const auto& body : attribute.graphs) {
            for (const auto& inner : body.nodes) {
                leaveOut(inner, Reason::InSubgraph, uncounted);
            }
        }
    }
}

} // namespace

MappedModel mapModel(const graph::Graph& graph)
{
    MappedModel model;
    std::map<std::string_view, Operand> made;
    const auto used = nodesInUse(graph);
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        const auto& node = graph.nodes[i];
        if (!used[i]) {
            leaveOut(node, Reason::Unused, model.uncounted);
            continue;
        }
        std::vector<Operand> operands;
        operands.reserve(node.inputs.size());
        for (const auto& name : node.inputs) {
            const auto found = name.empty() ? made.end() : made.find(name);
            operands.push_back(found == made.end() ? Operand{&graph.value(name)} : found->second);
        }
        if (passesThrough(node)) {
            const auto& own = graph.value(node.outputs[0]);
            const bool knowsMore = !operands[0].value->constant && own.shape && graph::isFixed(*own.shape);
            made[node.outputs[0]] = {knowsMore ? &own : operands[0].value, operands[0].producer};
            continue;
        }
        const auto calls = mapNode(node, operands);
        if (!calls) {
            leaveOut(node, calls.error(), model.uncounted);
            continue;
        }
        model.calls.insert(model.calls.end(), calls->begin(), calls->end());
        for (const auto& output : node.outputs) {
            made[output] = {&graph.value(output), calls->back().op};
        }
    }
    return model;
}

} // namespace assay::coverage
