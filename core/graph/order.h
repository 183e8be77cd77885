// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

namespace assay::graph {

/// Puts each node after those that it depends on, and otherwise keeps their order. Throws a Failure on a cycle.
void sortNodes(Graph& graph);

/// The values that a graph uses but neither takes, holds nor makes, sorted.
std::vector<std::string> undefinedNames(const Graph& graph);

} // namespace assay::graph
