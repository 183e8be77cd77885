// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/shape_info.h"

#include "core/base/limits.h"
#include "core/graph/graph.h"
#include "core/kneron/model/json_values.h"

#include <nlohmann/json.hpp>

namespace assay::kneron {
namespace {

using NodeOutputs = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> namesAt(const Json& object, std::string_view key)
{
    const Json* list = member(object, key);
    return list ? namesOf(*list, fmt::format("\"{}\"", key)) : std::vector<std::string>();
}

/// The members of the object under `key`; none if there is no such key.
const Json::object_t& entriesAt(const Json& object, std::string_view key)
{
    static const Json::object_t none;
    const Json* found = member(object, key);
    if (found && !found->is_object()) {
        throwFailure("\"{}\" is not an object", key);
    }
    return found ? found->get_ref<const Json::object_t&>() : none;
}

tensors::Shape shapeFrom(const Json& value, const std::string& what)
{
    tensors::Shape shape = integersOf(value, what);
    if (const auto checked = tensors::checkShape(shape); !checked) {
        throwFailure("{} has an impossible shape: {}", what, checked.error().cause);
    }
    return shape;
}

TensorInfo parseTensor(const std::string& name, const Json& entry)
{
    const std::string what = fmt::format("the tensor \"{}\"", name);
    TensorInfo tensor;
    if (const auto nodes = namesAt(entry, "node_name"); !nodes.empty()) {
        tensor.node = nodes.front();
    }
    if (const Json* shape = member(entry, "onnx_shape")) {
        tensor.setShape(shapeFrom(*shape, what));
    }
    if (const Json* shape = member(entry, "hw_shape")) {
        tensor.hardwareShape = shapeFrom(*shape, what);
    }
    if (const Json* axes = member(entry, "hw_c_in_onnx"); axes && !axes->empty() && tensor.shape) {
        const auto rank = std::ssize(*tensor.shape);
        const std::int64_t axis = integerOf(firstItem(*axes), what);
        tensor.statedChannelAxis = axis;
        tensor.setChannelAxis(axis < 0 ? axis + rank : axis);
    }
    return tensor;
}

void addTensors(const Json& graph, ShapeInfo& info)
{
    for (const auto& [name, entry] : entriesAt(graph, "dp_info")) {
        info.tensors.emplace(name, parseTensor(name, entry));
    }
}

/// The nodes of a graph or a loop body in the new form, which says what each node makes.
std::vector<NodeInfo> newFormNodes(const Json& graph, ShapeInfo& info)
{
    NodeOutputs outputs;
    std::vector<std::string> keys;
    for (const auto& [node, list] : entriesAt(graph, "op2dps")) {
        keys.push_back(node);
        const auto& names = outputs[node] = namesOf(list, "\"op2dps\"");
        for (std::size_t position = 0; position < names.size(); ++position) {
            TensorInfo& tensor = info.tensors[names[position]];
            tensor.node = node;
            tensor.output = position;
        }
    }
    std::vector<NodeInfo> nodes;
    info.ordered = info.ordered && member(graph, "ops");
    for (const std::string& node : member(graph, "ops") ? namesAt(graph, "ops") : keys) {
        if (const auto found = outputs.find(node); found != outputs.end()) {
            nodes.push_back({node, found->second});
        }
    }
    return nodes;
}

/// The same in the old form, in which each tensor names its node.
std::vector<NodeInfo> oldFormNodes(const Json& graph, const ShapeInfo& info)
{
    NodeOutputs outputs;
    for (const auto& [name, tensor] : info.tensors) {
        outputs[tensor.node].push_back(name);
    }
    std::vector<NodeInfo> nodes;
    for (const std::string& node : namesAt(graph, "ops")) {
        const auto& made = outputs[node];
        if (made.size() > 1) {
            throwFailure(R"(the node "{}" makes both "{}" and "{}", and there is no "op2dps" to give their order)",
                         node, made[0], made[1]);
        }
        if (!made.empty() || !node.starts_with("OutputNode_")) {
            nodes.push_back({node, made});
        }
    }
    return nodes;
}

std::vector<NodeInfo> nodesOf(const Json& graph, ShapeInfo& info)
{
    addTensors(graph, info);
    return member(graph, "op2dps") ? newFormNodes(graph, info) : oldFormNodes(graph, info);
}

void addLoop(const Json& loop, NodeInfo& node, ShapeInfo& info)
{
    const std::string what = fmt::format("the loop \"{}\"", node.name);
    node.iterations = integerOf(firstItem(requiredMember(loop, "max_count", what)), what);
    if (member(loop, "op_outs")) {
        addTensors(loop, info);
        node.body = namesAt(loop, "op_outs");
        return;
    }
    for (const NodeInfo& inner : nodesOf(loop, info)) {
        node.body.insert(node.body.end(), inner.outputs.begin(), inner.outputs.end());
    }
}

void addModelTensor(const graph::Graph& model, const std::string& name, NodeInfo& node, ShapeInfo& info)
{
    TensorInfo tensor{node.name, node.outputs.size()};
    const auto& shape = model.value(name).shape;
    if (shape && graph::isFixed(*shape) && tensors::checkShape(*shape)) {
        tensor.setShape(*shape);
    }
    info.tensors.emplace(name, std::move(tensor));
    node.outputs.push_back(name);
}

} // namespace

void TensorInfo::setShape(const tensors::Shape& onnxShape)
{
    constexpr std::size_t hardwareRank = 4;
    shape = onnxShape;
    setChannelAxis(onnxShape.size() > 1 ? 1 : 0);
    hardwareShape = onnxShape;
    hardwareShape.resize(std::max(onnxShape.size(), hardwareRank), 1);
}

void TensorInfo::setChannelAxis(std::int64_t axis)
{
    const bool usable = axis >= 0 && axis < std::ssize(*shape) && (*shape)[axis] <= limits::channels;
    channelAxis = usable ? std::optional<int>(axis) : std::nullopt;
}

const TensorInfo& ShapeInfo::tensor(const std::string& name) const
{
    static const TensorInfo unknown;
    const auto found = tensors.find(name);
    return found == tensors.end() ? unknown : found->second;
}

Result<ShapeInfo> parseShapeInfo(const Json& json)
{
    return guarded([&] {
        if (!member(json, "ops") && !member(json, "op2dps")) {
            throwFailure(R"(it has neither "ops" nor "op2dps", so it is not a shape file)");
        }
        ShapeInfo info;
        info.inputs = namesAt(json, "dp_in");
        info.outputs = namesAt(json, "dp_out");
        info.nodes = nodesOf(json, info);
        const auto& loops = entriesAt(json, "subgraph");
        for (NodeInfo& node : info.nodes) {
            if (const auto loop = loops.find(node.name); loop != loops.end()) {
                addLoop(loop->second, node, info);
            }
        }
        return info;
    });
}

Result<ShapeInfo> readShapeInfo(const fs::path& path)
{
    return guarded([&] { return orThrow(parseShapeInfo(readJsonFile(path)), path); });
}

ShapeInfo shapeInfoOf(const graph::Graph& model)
{
    ShapeInfo info{.inputs = model.inputs, .outputs = model.outputs};
    for (const std::string& input : model.inputs) {
        addModelTensor(model, input, info.nodes.emplace_back(NodeInfo{input}), info);
    }
    for (const graph::Node& node : model.nodes) {
        NodeInfo made{node.name};
        for (const std::string& output : node.outputs) {
            if (!output.empty() && !model.value(output).constant) {
                addModelTensor(model, output, made, info);
            }
        }
        if (!made.outputs.empty()) {
            info.nodes.push_back(std::move(made));
        }
    }
    return info;
}

} // namespace assay::kneron
