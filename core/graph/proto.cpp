// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/proto.h"

#include "core/graph/model_file.h"

#include <onnx/onnx_pb.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <set>

namespace assay::graph {
namespace {

constexpr std::array<std::string_view, 24> typeNames{
    "",          "float32",    "uint8",        "int8",          "uint16",          "int16",       "int32",
    "int64",     "str",        "bool",         "float16",       "float64",         "uint32",      "uint64",
    "complex64", "complex128", "bfloat16",     "float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz",
    "uint4",     "int4",       "float4_e2m1fn"};

std::optional<std::size_t> smallCount(const Shape& shape)
{
    std::int64_t count = 1;
    for (const auto size : shape) {
        if (size < 0 || size > smallConstantElements || count * size > smallConstantElements) {
            return std::nullopt;
        }
        count *= size;
    }
    return count;
}

/// Empty unless the tensor holds exactly `count` elements, as one with external data does not.
template <typename Stored, typename Wanted, typename Field>
std::vector<Wanted> contentOf(const onnx::TensorProto& tensor, const Field& field, std::size_t count)
{
    if (count > 0 && tensor.raw_data().size() == count * sizeof(Stored)) {
        std::vector<Stored> stored(count);
        std::memcpy(stored.data(), tensor.raw_data().data(), tensor.raw_data().size());
        return {stored.begin(), stored.end()};
    }
    if (std::size_t(field.size()) == count) {
        return {field.begin(), field.end()};
    }
    return {};
}

void storeAttribute(const Attribute& attribute, onnx::AttributeProto& proto)
{
    using Kind = Attribute::Kind;
    switch (attribute.kind) {
    case Kind::Integer:
        proto.set_type(onnx::AttributeProto::INT);
        proto.set_i(attribute.integers.at(0));
        break;
    case Kind::IntegerList:
        proto.set_type(onnx::AttributeProto::INTS);
        proto.mutable_ints()->Add(attribute.integers.begin(), attribute.integers.end());
        break;
    case Kind::Float:
        proto.set_type(onnx::AttributeProto::FLOAT);
        proto.set_f(attribute.floats.at(0));
        break;
    case Kind::FloatList:
        proto.set_type(onnx::AttributeProto::FLOATS);
        proto.mutable_floats()->Add(attribute.floats.begin(), attribute.floats.end());
        break;
    case Kind::Text:
        proto.set_type(onnx::AttributeProto::STRING);
        proto.set_s(attribute.text);
        break;
    case Kind::Graph:
        proto.set_type(onnx::AttributeProto::GRAPH);
        store(attribute.graphs.at(0), *proto.mutable_g());
        break;
    case Kind::Other:
        break;
    }
}

} // namespace

std::string typeName(int code)
{
    return std::string(code > 0 && std::size_t(code) < typeNames.size() ? typeNames[code] : "");
}

int typeCode(std::string_view name)
{
    const auto* const found = std::ranges::find(typeNames, name);
    return found == typeNames.end() ? 0 : int(found - typeNames.begin());
}

Value valueOf(const onnx::TensorProto& tensor)
{
    Value value{typeName(tensor.data_type()), Shape(tensor.dims().begin(), tensor.dims().end()), true};
    if (const auto count = smallCount(*value.shape)) {
        if (tensor.data_type() == onnx::TensorProto::INT64) {
            value.integers = contentOf<std::int64_t, std::int64_t>(tensor, tensor.int64_data(), *count);
        } else if (tensor.data_type() == onnx::TensorProto::INT32) {
            value.integers = contentOf<std::int32_t, std::int64_t>(tensor, tensor.int32_data(), *count);
        } else if (tensor.data_type() == onnx::TensorProto::INT8) {
            value.integers = contentOf<std::int8_t, std::int64_t>(tensor, tensor.int32_data(), *count);
        } else if (tensor.data_type() == onnx::TensorProto::UINT8) {
            value.integers = contentOf<std::uint8_t, std::int64_t>(tensor, tensor.int32_data(), *count);
        } else if (tensor.data_type() == onnx::TensorProto::INT16) {
            value.integers = contentOf<std::int16_t, std::int64_t>(tensor, tensor.int32_data(), *count);
        } else if (tensor.data_type() == onnx::TensorProto::UINT16) {
            value.integers = contentOf<std::uint16_t, std::int64_t>(tensor, tensor.int32_data(), *count);
        } else if (tensor.data_type() == onnx::TensorProto::FLOAT) {
            value.floats = contentOf<float, float>(tensor, tensor.float_data(), *count);
        }
    }
    return value;
}

Value valueOf(const onnx::TypeProto& type)
{
    Value value{typeName(type.tensor_type().elem_type())};
    if (type.tensor_type().has_shape()) {
        value.shape.emplace();
        for (const auto& dim : type.tensor_type().shape().dim()) {
            value.shape->push_back(dim.has_dim_value() && dim.dim_value() >= 0 ? dim.dim_value() : openSize);
        }
    }
    return value;
}

void store(const Value& value, onnx::TensorProto& tensor)
{
    tensor.set_data_type(typeCode(value.type));
    for (const auto size : value.shape.value_or(Shape())) {
        tensor.add_dims(size);
    }
    tensor.mutable_float_data()->Add(value.floats.begin(), value.floats.end());
    for (const auto integer : value.integers) {
        if (value.type == "int64") {
            tensor.add_int64_data(integer);
        } else {
            tensor.add_int32_data(std::int32_t(integer));
        }
    }
}

void store(const Value& value, onnx::TypeProto& type)
{
    type.mutable_tensor_type()->set_elem_type(typeCode(value.type));
    if (!value.shape) {
        return;
    }
    auto* shape = type.mutable_tensor_type()->mutable_shape();
    for (const auto size : *value.shape) {
        auto* dim = shape->add_dim();
        if (size >= 0) {
            dim->set_dim_value(size);
        }
    }
}

void store(const Node& node, onnx::NodeProto& proto)
{
    proto.set_name(node.name);
    proto.set_op_type(node.op);
    if (!node.domain.empty()) {
        proto.set_domain(node.domain);
    }
    for (const auto& name : node.inputs) {
        proto.add_input(name);
    }
    for (const auto& name : node.outputs) {
        proto.add_output(name);
    }
    for (const auto& [name, attribute] : node.attributes) {
        if (attribute.kind != Attribute::Kind::Other) {
            proto.add_attribute()->set_name(name);
            storeAttribute(attribute, *proto.mutable_attribute()->rbegin());
        }
    }
}

void store(const Graph& graph, onnx::GraphProto& proto)
{
    std::set<std::string_view> described;
    const auto describe = [&](const std::string& name, onnx::ValueInfoProto* info) {
        described.insert(name);
        info->set_name(name);
        store(graph.value(name), *info->mutable_type());
    };
    proto.set_name(graph.name.empty() ? "graph" : graph.name);
    for (const auto& name : graph.inputs) {
        describe(name, proto.add_input());
    }
    for (const auto& name : graph.outputs) {
        describe(name, proto.add_output());
    }
    for (const auto& name : graph.initializers) {
        auto* tensor = proto.add_initializer();
        tensor->set_name(name);
        store(graph.value(name), *tensor);
    }
    for (const auto& node : graph.nodes) {
        store(node, *proto.add_node());
        for (const auto& name : node.outputs) {
            if (!described.contains(name) && !graph.value(name).type.empty()) {
                describe(name, proto.add_value_info());
            }
        }
    }
}

std::string serializeModel(const Graph& graph)
{
    onnx::ModelProto model;
    model.set_ir_version(8);
    model.set_producer_name("Assay");
    model.add_opset_import()->set_version(graph.opset);
    store(graph, *model.mutable_graph());
    return model.SerializeAsString();
}

} // namespace assay::graph
