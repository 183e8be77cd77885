// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/order.h"

#include "core/base/result.h"

#include <algorithm>
#include <queue>
#include <set>

namespace assay::graph {

void sortNodes(Graph& graph)
{
    const auto producers = graph.producers();
    const std::size_t count = graph.nodes.size();
    std::vector<std::vector<std::size_t>> users(count);
    std::vector<std::size_t> awaited(count);
    std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
    for (std::size_t i = 0; i < count; ++i) {
        for (const auto* names : {&graph.nodes[i].inputs, &graph.nodes[i].captured}) {
            for (const auto& name : *names) {
                if (const auto producer = producers.find(name); producer != producers.end()) {
                    users[producer->second].push_back(i);
                    ++awaited[i];
                }
            }
        }
        if (awaited[i] == 0) {
            ready.push(i);
        }
    }

    std::vector<Node> sorted;
    sorted.reserve(count);
    while (!ready.empty()) {
        const auto next = ready.top();
        ready.pop();
        sorted.push_back(std::move(graph.nodes[next]));
        for (const auto user : users[next]) {
            if (--awaited[user] == 0) {
                ready.push(user);
            }
        }
    }
    if (sorted.size() < count) {
        const auto stuck = std::ranges::find_if(awaited, [](std::size_t left) { return left > 0; });
        const Node& node = graph.nodes[stuck - awaited.begin()];
        throwFailure("the model is damaged: the {} node \"{}\" waits for a cycle of nodes. Export it again.", node.op,
                     node.name);
    }
    graph.nodes = std::move(sorted);
}

std::vector<std::string> undefinedNames(const Graph& graph)
{
    std::set<std::string_view> names(graph.outputs.begin(), graph.outputs.end());
    for (const auto& node : graph.nodes) {
        names.insert(node.inputs.begin(), node.inputs.end());
        names.insert(node.captured.begin(), node.captured.end());
    }
    const auto define = [&](const std::vector<std::string>& defined) {
        for (const auto& name : defined) {
            names.erase(name);
        }
    };
    define({""});
    define(graph.inputs);
    define(graph.initializers);
    for (const auto& node : graph.nodes) {
        define(node.outputs);
    }
    return {names.begin(), names.end()};
}

} // namespace assay::graph
