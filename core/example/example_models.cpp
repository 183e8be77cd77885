// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_models.h"

#include "core/graph/model_file.h"

#include <cmath>

namespace assay::example {
namespace {

using graph::Attribute;

class ModelWriter {
public:
    ModelWriter(const std::vector<FeatureMap>& layers, bool quantised) : m_quantised(quantised)
    {
        for (const FeatureMap& layer : layers) {
            m_graph.values[layer.name] = {"float32", graph::Shape(layer.shape.begin(), layer.shape.end())};
            if (layer.op.empty()) {
                m_graph.inputs.push_back(layer.name);
            } else {
                addLayer(layer);
            }
            if (quantised) {
                addQuantiser(layer);
            }
        }
        m_graph.outputs = {result(layers.back().name)};
        m_graph.values[m_graph.outputs.front()] = m_graph.value(layers.back().name);
    }

    std::string bytes() const { return serializeModel(m_graph); }

private:
    /// The tensor from which later layers read a layer.
    std::string result(const std::string& layer) const
    {
        return m_quantised ? layer + "_DequantizeLinear_Output" : layer;
    }

    std::string constant(const std::string& name, graph::Value value)
    {
        value.constant = true;
        m_graph.values[name] = std::move(value);
        return m_graph.initializers.emplace_back(name);
    }

    std::string node(const std::string& op, std::vector<std::string> inputs, const std::string& output,
                     decltype(graph::Node::attributes) attributes = {})
    {
        m_graph.nodes.push_back({output, op, std::move(inputs), {output}, std::move(attributes)});
        return output;
    }

    void addLayer(const FeatureMap& layer)
    {
        const std::string input = result(layer.inputs.front());
        const std::int64_t channels = layer.shape[1];
        const std::int64_t each = std::ssize(layer.weights) / channels;
        if (layer.op == "Conv") {
            const auto pads =
                constant(layer.name + "/pads", {"int64", graph::Shape{8}, true, {0, 0, 1, 1, 0, 0, 1, 1}});
            const auto padded =
                node("Pad", {input, pads}, layer.name + "/padded", {{"mode", Attribute::ofText("edge")}});
            node(layer.op, {padded, weightsOf(layer, {channels, each / 9, 3, 3})}, layer.name);
        } else if (layer.op == "Gemm") {
            node(layer.op, {node("Flatten", {input}, layer.name + "/flat"), weightsOf(layer, {channels, each})},
                 layer.name, {{"transB", Attribute::ofInteger(1)}});
        } else if (layer.op == "AveragePool") {
            const Attribute square = Attribute::ofIntegers({layer.window, layer.window});
            node(layer.op, {input}, layer.name, {{"kernel_shape", square}, {"strides", square}});
        } else if (layer.op == "Add") {
            node(layer.op, {input, result(layer.inputs.back())}, layer.name);
        } else {
            node(layer.op, {input}, layer.name, {{"alpha", Attribute::ofFloat(leakySlope)}});
        }
    }

    std::string weightsOf(const FeatureMap& layer, const graph::Shape& shape)
    {
        const std::string name = layer.name + "/weights";
        if (!m_quantised) {
            return constant(name, {.type = "float32", .shape = shape, .floats = layer.weights});
        }
        const std::vector<float> scales = weightScales(layer.weights, layer.shape[1]);
        graph::Integers codes(layer.weights.size());
        for (std::size_t i = 0; i < codes.size(); ++i) {
            codes[i] = std::lrint(layer.weights[i] / scales[i * scales.size() / codes.size()]);
        }
        const graph::Shape perChannel{shape.front()};
        return node("DequantizeLinear",
                    {constant(name + "_quantized", {"int8", shape, true, codes}),
                     constant(name + "_scale", {.type = "float32", .shape = perChannel, .floats = scales}),
                     constant(name + "_zero_point", {"int8", perChannel, true, graph::Integers(scales.size())})},
                    result(name), {{"axis", Attribute::ofInteger(0)}});
    }

    void addQuantiser(const FeatureMap& layer)
    {
        const Codes codes = codesFor(layer.values);
        const auto scale =
            constant(layer.name + "_scale", {.type = "float32", .shape = graph::Shape(), .floats = {codes.scale}});
        const auto zero = constant(layer.name + "_zero_point", {"int8", graph::Shape(), true, {codes.zeroPoint}});
        const auto quantised = node("QuantizeLinear", {layer.name, scale, zero}, layer.name + "_QuantizeLinear_Output");
        node("DequantizeLinear", {quantised, scale, zero}, result(layer.name));
    }

    bool m_quantised;
    graph::Graph m_graph{.name = "A made-up example"};
};

} // namespace

std::string floatModel(const std::vector<FeatureMap>& reference)
{
    return ModelWriter(reference, false).bytes();
}

std::string quantisedModel(const std::vector<FeatureMap>& reference)
{
    return ModelWriter(reference, true).bytes();
}

} // namespace assay::example
