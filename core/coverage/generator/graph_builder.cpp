// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/generator/graph_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace assay::coverage {

GraphBuilder::GraphBuilder(const Shape& input, Random& random) : m_random(random)
{
    addInput(input);
}

bool GraphBuilder::hasShape(const Shape& shape) const
{
    return std::ranges::find(m_tensors, shape, &Tensor::shape) != m_tensors.end();
}

std::size_t GraphBuilder::addInput(const Shape& shape)
{
    const auto& name = m_graph.inputs.emplace_back(fmt::format("input{}", m_graph.inputs.size()));
    m_graph.values[name] = {"float32", shape};
    m_tensors.push_back({name, shape});
    return m_tensors.size() - 1;
}

std::size_t GraphBuilder::operandFor(const Shape& shape, const std::vector<std::string>& taken)
{
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < m_tensors.size(); ++i) {
        const Tensor& tensor = m_tensors[i];
        if (tensor.shape == shape && std::ranges::count(taken, tensor.name) == 0 &&
            (!best || tensor.uses < m_tensors[*best].uses)) {
            best = i;
        }
    }
    return best ? *best : addInput(shape);
}

std::string GraphBuilder::addParameter(const Draft::Parameter& parameter)
{
    graph::Value value{parameter.integers.empty() ? "float32" : "int64", parameter.shape, true, parameter.integers};
    if (parameter.integers.empty()) {
        value.floats.resize(std::reduce(parameter.shape.begin(), parameter.shape.end(), 1L, std::multiplies()));
        for (auto& weight : value.floats) {
            weight = float(m_random.between(parameter.positive ? 64 : -256, 256)) / 256;
        }
    }
    auto name = fmt::format("constant{}", m_graph.initializers.size());
    m_graph.initializers.push_back(name);
    m_graph.values[name] = std::move(value);
    return name;
}

Call GraphBuilder::add(const Draft& draft, std::size_t anchor)
{
    Call call{draft.op, draft.signature, {}};
    const auto number = m_graph.nodes.size();
    graph::Node node{.name = fmt::format("{}_{}", infoOf(draft.op).onnx, number),
                     .op = std::string(infoOf(draft.op).onnx),
                     .inputs = std::vector<std::string>(draft.operands.size()),
                     .outputs = {fmt::format("value{}", number)},
                     .attributes = draft.attributes};
    node.inputs[draft.anchor] = m_tensors[anchor].name;
    for (std::size_t i = 0; i < draft.operands.size(); ++i) {
        const auto position = i == draft.anchor ? anchor : operandFor(draft.operands[i], node.inputs);
        Tensor& tensor = m_tensors[position];
        ++tensor.uses;
        node.inputs[i] = tensor.name;
        if (tensor.producer) {
            call.producers.push_back(*tensor.producer);
        }
    }
    for (const auto& parameter : draft.parameters) {
        node.inputs.push_back(addParameter(parameter));
    }
    m_graph.values[node.outputs[0]] = {"float32", draft.result};
    m_tensors.push_back({node.outputs[0], draft.result, draft.op});
    m_graph.nodes.push_back(std::move(node));
    return call;
}

graph::Graph GraphBuilder::finish() &&
{
    for (const auto& tensor : m_tensors) {
        if (tensor.uses == 0) {
            m_graph.outputs.push_back(tensor.name);
        }
    }
    return std::move(m_graph);
}

} // namespace assay::coverage
