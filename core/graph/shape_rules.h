// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

namespace assay::graph {

/// The types and shapes of a node's outputs, as far as they follow from its inputs; empty if they do not. It uses the
/// ONNX library's rules, which end at opset 17, and restates later forms of an operator in those terms.
std::vector<Value> outputsOf(Node node, std::vector<Value> inputs, std::int64_t opset);

} // namespace assay::graph
