// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

/// A model as boxes and links, with a place for each.
namespace assay::diagram {

struct Point {
    double x = 0;
    double y = 0;
};

/// A node that works on data, or an input of the model.
struct Box {
    /// Such as "Conv"; empty for an input.
    std::string op;
    std::string nodeName;
    /// What it makes, and then the quantised and dequantised forms of that. Never empty.
    std::vector<std::string> values;
    /// Indices into Diagram::links.
    std::vector<std::size_t> incoming;
    std::vector<std::size_t> outgoing;
    Point centre;
};

struct Link {
    std::size_t from = 0;
    std::size_t to = 0;
    /// It is drawn as a short piece at each end, since a whole line would cross too much.
    bool stub = false;
    /// Where it passes each row between its ends.
    std::vector<Point> bends;
};

struct Diagram {
    static constexpr double boxWidth = 190;
    static constexpr double boxHeight = 40;
    static constexpr double rowHeight = 66;

    /// Each comes after those that feed it.
    std::vector<Box> boxes;
    std::vector<Link> links;
};

/// Leaves out weights and the arithmetic on shapes, and folds QuantizeLinear and DequantizeLinear into what feeds them.
Diagram boxesOf(const graph::Graph& graph);

/// Puts the boxes in rows, with the data flowing down, in time that grows with their number alone.
void layOut(Diagram& diagram);

} // namespace assay::diagram
