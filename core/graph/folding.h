// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

namespace assay::graph {

/// The content of a node's output, if the node is part of the integer arithmetic with which exporters compute shapes
/// (Shape, Gather, Concat and the like) and enough is known of its inputs. Otherwise empty.
Integers foldedIntegers(const Node& node, const std::vector<Value>& inputs);

} // namespace assay::graph
