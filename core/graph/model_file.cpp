// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model_file.h"

#include "core/base/limits.h"
#include "core/graph/inference.h"
#include "core/graph/order.h"
#include "core/graph/proto.h"
#include "core/graph/proto_file.h"

#include <onnx/onnx_pb.h>
#if __has_include(<google/protobuf/stubs/logging.h>)
#include <google/protobuf/stubs/logging.h>
#endif

#include <set>

namespace assay::graph {
namespace {

Graph graphOf(const onnx::GraphProto& proto, std::int64_t opset);

bool isStandard(const std::string& domain)
{
    return domain.empty() || domain == "ai.onnx";
}

Attribute attributeOf(const onnx::AttributeProto& proto, std::int64_t opset)
{
    // The first IR version had no type field, so the content decides.
    using Kind = Attribute::Kind;
    if (proto.has_g()) {
        return {.kind = Kind::Graph, .graphs = {graphOf(proto.g(), opset)}};
    }
    if (proto.ints_size() > 0 || proto.type() == onnx::AttributeProto::INTS) {
        return Attribute::ofIntegers({proto.ints().begin(), proto.ints().end()});
    }
    if (proto.floats_size() > 0 || proto.type() == onnx::AttributeProto::FLOATS) {
        return {.kind = Kind::FloatList, .floats = {proto.floats().begin(), proto.floats().end()}};
    }
    if (proto.has_i() || proto.type() == onnx::AttributeProto::INT) {
        return Attribute::ofInteger(proto.i());
    }
    if (proto.has_f() || proto.type() == onnx::AttributeProto::FLOAT) {
        return Attribute::ofFloat(proto.f());
    }
    return proto.has_s() ? Attribute::ofText(proto.s()) : Attribute();
}

Node nodeOf(const onnx::NodeProto& proto, std::int64_t opset)
{
    Node node{.name = proto.name(),
              .op = proto.op_type(),
              .inputs = {proto.input().begin(), proto.input().end()},
              .outputs = {proto.output().begin(), proto.output().end()},
              .domain = isStandard(proto.domain()) ? "" : proto.domain()};
    for (const auto& attribute : proto.attribute()) {
        const auto& added = node.attributes[attribute.name()] = attributeOf(attribute, opset);
        for (const auto& body : added.graphs) {
            const auto names = undefinedNames(body);
            node.captured.insert(node.captured.end(), names.begin(), names.end());
        }
    }
    return node;
}

Value sparseValue(const onnx::SparseTensorProto& tensor)
{
    return {typeName(tensor.values().data_type()), Shape(tensor.dims().begin(), tensor.dims().end()), true};
}

Value constantValue(const onnx::AttributeProto& proto, const Attribute& attribute)
{
    if (proto.has_t()) {
        return valueOf(proto.t());
    }
    if (proto.has_sparse_tensor()) {
        return sparseValue(proto.sparse_tensor());
    }
    switch (attribute.kind) {
    case Attribute::Kind::Integer:
        return {"int64", Shape(), true, attribute.integers};
    case Attribute::Kind::IntegerList:
        return {"int64", Shape{std::ssize(attribute.integers)}, true, attribute.integers};
    case Attribute::Kind::Float:
        return {"float32", Shape(), true, {}, attribute.floats};
    case Attribute::Kind::FloatList:
        return {"float32", Shape{std::ssize(attribute.floats)}, true, {}, attribute.floats};
    default:
        return {.type = "str", .constant = true};
    }
}

void readValues(const onnx::GraphProto& proto, Graph& graph)
{
    for (const auto* list : {&proto.input(), &proto.output(), &proto.value_info()}) {
        for (const auto& info : *list) {
            refine(graph.values[info.name()], valueOf(info.type()));
        }
    }
    for (const auto& tensor : proto.initializer()) {
        graph.initializers.push_back(tensor.name());
        graph.values[tensor.name()] = valueOf(tensor);
    }
    for (const auto& tensor : proto.sparse_initializer()) {
        graph.initializers.push_back(tensor.values().name());
        graph.values[tensor.values().name()] = sparseValue(tensor);
    }
    for (const auto& info : proto.input()) {
        if (!graph.value(info.name()).constant) {
            graph.inputs.push_back(info.name());
        }
    }
    for (const auto& info : proto.output()) {
        graph.outputs.push_back(info.name());
    }
}

Graph graphOf(const onnx::GraphProto& proto, std::int64_t opset)
{
    Graph graph{.name = proto.name(), .opset = opset};
    readValues(proto, graph);
    for (const auto& source : proto.node()) {
        const Node& node = graph.nodes.emplace_back(nodeOf(source, opset));
        if (node.op == "Constant" && node.domain.empty() && node.outputs.size() == 1 && source.attribute_size() == 1) {
            const auto& attribute = source.attribute(0);
            graph.values[node.outputs[0]] = constantValue(attribute, node.attributes.at(attribute.name()));
        }
    }
    for (const auto& [name, value] : graph.values) {
        if (value.shape && value.shape->size() > limits::rank) {
            throwFailure("the tensor \"{}\" has rank {}, and the limit is {}", name, value.shape->size(), limits::rank);
        }
    }
    sortNodes(graph);
    return graph;
}

/// Fixes the open sizes of the graph's inputs, and the sizes elsewhere that have the same symbol.
bool assumeSizes(onnx::GraphProto& graph, std::int64_t size)
{
    std::set<std::string> symbols;
    for (auto* list : {graph.mutable_input(), graph.mutable_output(), graph.mutable_value_info()}) {
        const bool inputs = list == graph.mutable_input();
        for (auto& info : *list) {
            if (!info.type().tensor_type().has_shape()) {
                continue;
            }
            for (auto& dim : *info.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim()) {
                if (inputs && (!dim.has_dim_value() || dim.dim_value() < 0)) {
                    symbols.insert(dim.dim_param());
                    dim.set_dim_value(size);
                } else if (dim.dim_param().find_first_not_of('?') != std::string::npos &&
                           symbols.contains(dim.dim_param())) {
                    dim.set_dim_value(size);
                }
            }
        }
    }
    return !symbols.empty();
}

std::int64_t opsetOf(const onnx::ModelProto& model)
{
    for (const auto& entry : model.opset_import()) {
        if (isStandard(entry.domain())) {
            return entry.version();
        }
    }
    return 1;
}

} // namespace

void parseProto(std::string_view bytes, onnx::ModelProto& model)
{
    if (bytes.starts_with("version https://git-lfs")) {
        throw Failure({.cause = "this is a Git LFS pointer, not the model", .advice = "Run \"git lfs pull\"."});
    }
#if __has_include(<google/protobuf/stubs/logging.h>) // Newer releases of Protobuf have no such class.
    const google::protobuf::LogSilencer silence;
#endif
    if (bytes.size() > modelBytes || !model.ParseFromArray(bytes.data(), int(bytes.size())) ||
        model.graph().output_size() == 0) {
        throw Failure(
            {.cause = "not an ONNX model, or one that is damaged or cut short", .advice = "Export or copy it again."});
    }
}

Graph graphOf(const onnx::ModelProto& model)
{
    Graph graph = graphOf(model.graph(), opsetOf(model));
    if (const auto names = undefinedNames(graph); !names.empty()) {
        throw Failure({.cause = fmt::format("the model is damaged: it uses the tensor \"{}\", which nothing makes",
                                            names.front()),
                       .advice = "Export it again."});
    }
    return graph;
}

Result<Graph> parseModel(std::string_view bytes, const ReadOptions& options)
{
    return guarded([&] {
        onnx::ModelProto model;
        parseProto(bytes, model);
        const bool assumed = options.assumedSize && assumeSizes(*model.mutable_graph(), *options.assumedSize);
        Graph graph = graphOf(model);
        graph.sizesAssumed = assumed;
        if (options.inferShapes) {
            inferShapes(graph);
        }
        return graph;
    });
}

Result<Graph> readModel(const fs::path& path, const ReadOptions& options)
{
    const auto bytes = readFile(path, modelBytes);
    if (!bytes) {
        return fail(bytes.error());
    }
    auto graph = parseModel(*bytes, options);
    if (!graph) {
        graph.error() = graph.error().in(path);
    }
    return graph;
}

} // namespace assay::graph
