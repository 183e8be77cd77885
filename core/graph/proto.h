// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

namespace onnx {
class GraphProto;
class ModelProto;
class NodeProto;
class TensorProto;
class TypeProto;
} // namespace onnx

/// Conversions between protobuf messages and plain values, for this folder's own use.
namespace assay::graph {

/// Shapes, axes and scales are far smaller than this; weights, which nobody here needs, are mostly larger.
constexpr std::int64_t smallConstantElements = 1024;

/// NumPy's name for one of ONNX's element types, and the reverse. Empty and 0 stand for unknown.
std::string typeName(int code);
int typeCode(std::string_view name);

Value valueOf(const onnx::TensorProto& tensor);
Value valueOf(const onnx::TypeProto& type);

void store(const Value& value, onnx::TensorProto& tensor);
void store(const Value& value, onnx::TypeProto& type);
void store(const Node& node, onnx::NodeProto& proto);
void store(const Graph& graph, onnx::GraphProto& proto);

} // namespace assay::graph
