// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/proto.h"

#include <limits>

/// Whole models as protobuf messages, for this folder's own use. Both functions throw a Failure.
namespace assay::graph {

/// Protobuf's own limit.
constexpr std::uint64_t modelBytes = std::numeric_limits<int>::max();

void parseProto(std::string_view bytes, onnx::ModelProto& model);
Graph graphOf(const onnx::ModelProto& model);

} // namespace assay::graph
