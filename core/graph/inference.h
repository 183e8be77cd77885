// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

namespace assay::graph {

/// Adds to `value` what `more` knows and it does not. Where the two disagree, `value` stands.
void refine(Value& value, const Value& more);

/// Fills in types and shapes node by node, so that an unknown operator costs only the shapes that depend on it.
/// Subgraphs are left as they are.
void inferShapes(Graph& graph);

} // namespace assay::graph
