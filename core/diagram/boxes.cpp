// SPDX-License-Identifier: GPL-3.0-only
#include "core/diagram/diagram.h"

#include <algorithm>
#include <unordered_map>

namespace assay::diagram {

Diagram boxesOf(const graph::Graph& graph)
{
    Diagram diagram;
    // Only values that carry data have a box.
    std::unordered_map<std::string_view, std::size_t> boxOf;
    const auto give = [&](std::size_t box, const std::string& value) {
        if (!value.empty()) {
            boxOf.emplace(value, box);
            diagram.boxes[box].values.push_back(value);
        }
    };
    for (const std::string& input : graph.inputs) {
        if (!input.empty()) {
            diagram.boxes.emplace_back();
            give(diagram.boxes.size() - 1, input);
        }
    }
    for (const graph::Node& node : graph.nodes) {
        std::vector<std::size_t> feeders;
        for (const auto* names : {&node.inputs, &node.captured}) {
            for (const std::string& name : *names) {
                if (const auto found = boxOf.find(name); found != boxOf.end()) {
                    feeders.push_back(found->second);
                }
            }
        }
        std::ranges::sort(feeders);
        feeders.erase(std::ranges::unique(feeders).begin(), feeders.end());
        if (feeders.empty() || node.op == "Shape" || node.op == "Size" ||
            std::ranges::all_of(node.outputs, &std::string::empty)) {
            continue;
        }
        const bool folds =
            (node.op == "QuantizeLinear" || node.op == "DequantizeLinear") && boxOf.contains(node.input(0));
        const std::size_t box = folds ? boxOf.at(node.input(0)) : diagram.boxes.size();
        if (!folds) {
            diagram.boxes.push_back({node.op, node.name});
            for (const std::size_t feeder : feeders) {
                diagram.boxes[feeder].outgoing.push_back(diagram.links.size());
                diagram.boxes[box].incoming.push_back(diagram.links.size());
                diagram.links.push_back({feeder, box});
            }
        }
        for (const std::string& output : node.outputs) {
            give(box, output);
        }
    }
    return diagram;
}

} // namespace assay::diagram
