// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/shape_rules.h"

#include "core/base/limits.h"
#include "core/graph/proto.h"

#include <onnx/shape_inference/implementation.h>

#include <algorithm>
#include <set>

namespace assay::graph {
namespace {

constexpr std::int64_t lastLibraryOpset = 17;
constexpr std::int64_t hugeSize = std::int64_t{1} << 31;

std::int64_t rankOf(const Value& value)
{
    return value.shape ? std::ssize(*value.shape) : -1;
}

Value integerList(Integers list)
{
    return {"int64", Shape{std::ssize(list)}, true, std::move(list)};
}

/// From opset 18, Pad may name the axes that its amounts are for.
void spreadPads(Node& node, std::vector<Value>& inputs)
{
    const auto rank = rankOf(inputs[0]);
    const auto& axes = inputs[3].integers;
    const auto& amounts = inputs[1].integers;
    const auto outside = [&](std::int64_t axis) { return axis < -rank || axis >= rank; };
    if (axes.empty() || amounts.size() != 2 * axes.size() || std::ranges::any_of(axes, outside)) {
        return;
    }
    Integers all(2 * rank);
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const auto axis = (axes[i] + rank) % rank;
        all[axis] = amounts[i];
        all[axis + rank] = amounts[i + axes.size()];
    }
    inputs = {inputs[0], integerList(all)};
    node.inputs.resize(2);
}

/// From opset 18, Split may give the number of parts, of which the last may be smaller.
void listParts(Node& node, std::vector<Value>& inputs)
{
    const auto rank = rankOf(inputs[0]);
    const auto axis = node.integer("axis", 0);
    if (axis < -rank || axis >= rank || (*inputs[0].shape)[(axis + rank) % rank] < 0) {
        return;
    }
    const auto size = (*inputs[0].shape)[(axis + rank) % rank];
    const auto count = std::ssize(node.outputs);
    Integers parts(count, (size + count - 1) / count);
    parts.back() = size - parts[0] * (count - 1);
    inputs = {inputs[0], integerList(parts)};
    node.inputs = {node.inputs[0], "parts"};
}

/// Turns a node of a later opset into one of opset 17 with the same output shapes. What is left of the later form
/// makes the library refuse the node, so nothing is inferred wrongly.
void restate(Node& node, std::vector<Value>& inputs)
{
    for (const auto* harmless : {"saturate", "antialias"}) {
        node.attributes.erase(harmless);
    }
    if (node.text("keep_aspect_ratio_policy") == "stretch") {
        node.attributes.erase("keep_aspect_ratio_policy");
    }
    if (node.op.starts_with("Reduce")) {
        node.op = "ReduceSum";
    } else if (node.op.starts_with("Bitwise")) {
        node.op = "Add";
    } else if (node.op == "AveragePool" || node.op == "LpPool") {
        node.op = "MaxPool";
        node.attributes.erase("count_include_pad");
        node.attributes.erase("p");
    } else if (node.op == "Pad" && inputs.size() == 4) {
        spreadPads(node, inputs);
    } else if (node.op == "Split" && node.attributes.erase("num_outputs") > 0) {
        listParts(node, inputs);
    }
}

/// The library trusts a node to be valid, and divides by strides and indexes by ranks without looking.
bool isSafeToInfer(const Node& node, const std::vector<Value>& inputs)
{
    for (const auto* name : {"strides", "dilations", "kernel_shape", "blocksize", "group"}) {
        if (std::ranges::any_of(node.integers(name), [](std::int64_t n) { return n < 1 || n >= hugeSize; })) {
            return false;
        }
    }
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (!node.inputs[i].empty() && inputs[i].type.empty()) {
            return false;
        }
    }
    if (node.op == "RNN" || node.op == "GRU" || node.op == "LSTM") {
        return !inputs.empty() && rankOf(inputs[0]) == 3;
    }
    if (node.op.find("Conv") != std::string::npos || node.op == "MaxUnpool") {
        const std::size_t weight = node.op == "QLinearConv" ? 3 : 1;
        return weight < inputs.size() && rankOf(inputs[0]) > 2 && rankOf(inputs[0]) == rankOf(inputs[weight]);
    }
    if ((node.op == "ConstantOfShape" || node.op == "Expand") && !inputs.empty()) {
        // The result gets a dimension for each element that the list of sizes claims to have.
        return std::ranges::all_of(inputs.back().shape.value_or(Shape()),
                                   [](std::int64_t length) { return length <= std::int64_t(limits::rank); });
    }
    if (node.op == "Gemm") {
        return inputs.size() > 1 && rankOf(inputs[0]) == 2 && rankOf(inputs[1]) == 2;
    }
    return node.integer("batch_dims", 0) >= 0;
}

/// A reduction whose axes are an input that we cannot read would be taken for one over all axes.
bool hasUnreadAxes(const Node& node, const std::vector<Value>& inputs)
{
    return node.op == "ReduceSum" && !node.input(1).empty() && inputs[1].integers.empty();
}

/// Newer releases of the library need options here, which older ones do not take.
template <typename Context = onnx::shape_inference::InferenceContextImpl, typename... Arguments>
Context inferenceContext(Arguments&... arguments)
{
    static const onnx::ShapeInferenceOptions options;
    if constexpr (requires { Context(arguments..., options); }) {
        return Context(arguments..., options);
    } else {
        return Context(arguments...);
    }
}

std::vector<Value> askLibrary(const onnx::OpSchema& schema, Node node, const std::vector<Value>& inputs)
{
    std::vector<onnx::TypeProto> typeStore(inputs.size());
    std::vector<onnx::TensorProto> contentStore(inputs.size());
    std::unordered_map<std::string, onnx::TypeProto*> types;
    std::unordered_map<std::string, const onnx::TensorProto*> contents;
    const std::unordered_map<std::string, const onnx::SparseTensorProto*> noSparseContents;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (node.inputs[i].empty()) {
            continue;
        }
        const auto& name = node.inputs[i] = std::to_string(i);
        store(inputs[i], typeStore[i]);
        types[name] = &typeStore[i];
        if (!inputs[i].integers.empty() || !inputs[i].floats.empty() ||
            (inputs[i].constant && inputs[i].shape == Shape{0})) {
            store(inputs[i], contentStore[i]);
            contents[name] = &contentStore[i];
        }
    }
    onnx::NodeProto proto;
    store(node, proto);
    std::vector<Value> outputs;
    try {
        schema.Verify(proto);
        auto context = inferenceContext(proto, types, contents, noSparseContents);
        schema.GetTypeAndShapeInferenceFunction()(context);
        for (std::size_t i = 0; i < node.outputs.size(); ++i) {
            outputs.push_back(valueOf(*context.getOutputType(i)));
        }
    } catch (const std::exception&) {
        return {};
    }
    std::ranges::replace_if(outputs, [](const Value& v) { return rankOf(v) > std::int64_t(limits::rank); }, Value());
    return outputs;
}

/// The result of an operator that keeps its input's shape, if the library lacks it or its later attributes.
std::optional<Value> keptShape(const Node& node, const std::vector<Value>& inputs, std::int64_t opset)
{
    static const std::set<std::string> keepingType{"BitwiseNot",
                                                   "CumProd",
                                                   "Gelu",
                                                   "GroupNormalization",
                                                   "LayerNormalization",
                                                   "MeanVarianceNormalization",
                                                   "Mish",
                                                   "RMSNormalization",
                                                   "RotaryEmbedding",
                                                   "Swish"};
    const auto withType = [&](std::string type) { return Value{std::move(type), inputs[0].shape}; };
    if (keepingType.contains(node.op)) {
        return withType(inputs[0].type);
    }
    if (opset <= lastLibraryOpset) {
        return std::nullopt;
    }
    if (node.op == "Cast") {
        return withType(typeName(int(node.integer("to", 0))));
    }
    if (inputs.size() > 1 && (node.op == "DequantizeLinear" || node.op == "CastLike")) {
        return withType(inputs[1].type);
    }
    if (node.op == "QuantizeLinear") {
        const auto named = typeName(int(node.integer("output_dtype", 0)));
        return withType(node.input(2).empty() ? (named.empty() ? "uint8" : named) : inputs[2].type);
    }
    return std::nullopt;
}

/// Rounding up may add a last window that starts in the padding. The library counts it, but runtimes leave it out.
void dropEmptyWindows(const Node& node, const Shape& input, Shape& output)
{
    const auto strides = node.integers("strides");
    const auto pads = node.integers("pads");
    for (std::size_t axis = 0; axis + 2 < std::min(input.size(), output.size()); ++axis) {
        const auto stride = axis < strides.size() ? strides[axis] : 1;
        const auto before = axis < pads.size() ? pads[axis] : 0;
        auto& windows = output[axis + 2];
        if (windows > 1 && windows < hugeSize && (windows - 1) * stride - before >= input[axis + 2]) {
            --windows;
        }
    }
}

} // namespace

std::vector<Value> outputsOf(Node node, std::vector<Value> inputs, std::int64_t opset)
{
    // The library gives wrong sizes for the first, and no sizes for the others, whose input it does not check.
    static const std::set<std::string> avoided{"STFT", "Einsum", "SplitToSequence"};
    if (!node.domain.empty() || node.outputs.empty() || avoided.contains(node.op)) {
        return {};
    }
    if (auto kept = inputs.empty() ? std::nullopt : keptShape(node, inputs, opset)) {
        return {std::move(*kept)};
    }
    if (node.op == "GreaterOrEqual" || node.op == "LessOrEqual") {
        node.op = "Greater";
    } else if (opset > lastLibraryOpset && !inputs.empty()) {
        restate(node, inputs);
    }
    const auto* schema = onnx::OpSchemaRegistry::Schema(node.op, int(std::min(opset, lastLibraryOpset)));
    if (schema == nullptr || !isSafeToInfer(node, inputs) || hasUnreadAxes(node, inputs)) {
        return {};
    }
    auto outputs = askLibrary(*schema, node, inputs);
    for (auto& output : outputs) {
        if (node.integer("ceil_mode", 0) != 0 && output.shape && inputs[0].shape) {
            dropEmptyWindows(node, *inputs[0].shape, *output.shape);
        }
    }
    return outputs;
}

} // namespace assay::graph
