// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/node_mapping.h"

#include <algorithm>

namespace assay::coverage {
namespace {

using Calls = std::vector<Call>;

/// Leaves a NodeMapper at the first thing that keeps its node from being counted.
struct NotCounted {
    Reason reason;
};

void demand(bool condition, Reason otherwise)
{
    if (!condition) {
        throw NotCounted{otherwise};
    }
}

/// Works out the calls of one node.
class NodeMapper {
public:
    NodeMapper(const graph::Node& node, const std::vector<Operand>& operands) : m_node(node), m_operands(operands) {}

    Calls calls() const
    {
        using enum Operator;
        const std::string& name = m_node.op;
        const auto op = name == "MatMul" ? Dense : std::ranges::find(operators(), name, &OperatorInfo::onnx)->op;
        switch (op) {
        case Add:
            return {isBias() ? call(BiasAdd, {shape(0)}) : call(Add, {shape(0), shape(1)})};
        case Subtract:
        case Multiply:
            return {call(op, {shape(0), shape(1)})};
        case Maximum:
        case Minimum:
            return chain(op);
        case Concatenate:
            return {concatenation()};
        case Reshape:
            return {reshaping()};
        case Slice:
            demandConstant({1, 2, 3, 4});
            return {call(op, {shape(0)})};
        case Pad:
            demandConstant({1, 3});
            return {call(op, {shape(0), signaturePart(m_node.text("mode", "constant"))})};
        case Conv1d:
            return convolution();
        case MaxPool:
        case AveragePool:
            return {pooling(op)};
        case Dense:
            return dense();
        default:
            return {call(op, {shape(0)})};
        }
    }

private:
    bool has(std::size_t position) const { return !m_node.input(position).empty(); }

    const graph::Value& value(std::size_t position) const
    {
        demand(has(position), Reason::Malformed);
        return *m_operands[position].value;
    }

    const Shape& shape(std::size_t position) const
    {
        const auto& shape = value(position).shape;
        demand(shape && graph::isFixed(*shape), Reason::UnknownShape);
        return *shape;
    }

    /// Asks for no more than the rank, so that a wrong one is told from an open size.
    void demandRank(std::size_t position, std::size_t least, std::size_t most) const
    {
        const auto& shape = value(position).shape;
        demand(!shape || (shape->size() >= least && shape->size() <= most), Reason::OtherRank);
    }

    void demandConstant(std::initializer_list<std::size_t> positions) const
    {
        for (const auto position : positions) {
            demand(!has(position) || value(position).constant, Reason::NotConstant);
        }
    }

    /// A call that takes the inputs from `first` up to, but not including, `end`.
    Call call(Operator op, Signature signature, std::size_t first = 0, std::size_t end = SIZE_MAX) const
    {
        Call made{op, std::move(signature), {}};
        for (std::size_t i = first; i < std::min(end, m_operands.size()); ++i) {
            if (const auto producer = m_operands[i].producer) {
                made.producers.push_back(*producer);
            }
        }
        return made;
    }

    /// Adds a call on the result so far and one further input.
    void append(Calls& calls, Operator op, Signature signature, std::size_t input) const
    {
        Call next = call(op, std::move(signature), input, input + 1);
        next.producers.push_back(calls.back().op);
        calls.push_back(std::move(next));
    }

    bool isBias() const
    {
        const Shape& data = shape(0);
        if (data.size() < 2 || !value(1).constant) {
            return false;
        }
        Shape bias(data.size() - 1, 1);
        bias[0] = data[1];
        return shape(1) == bias;
    }

    Calls chain(Operator op) const
    {
        Calls calls{call(op, {shape(0), shape(1)}, 0, 2)};
        for (std::size_t i = 2; i < m_operands.size(); ++i) {
            const auto soFar = broadcast(calls.back().signature[0], calls.back().signature[1]);
            demand(soFar.has_value(), Reason::Malformed);
            append(calls, op, {*soFar, shape(i)}, i);
        }
        return calls;
    }

    Call concatenation() const
    {
        Signature shapes{shape(0)};
        for (std::size_t i = 1; i < m_operands.size(); ++i) {
            shapes.push_back(shape(i));
        }
        return call(Operator::Concatenate, std::move(shapes));
    }

    Call reshaping() const
    {
        if (!has(1)) {
            return call(Operator::Reshape, {shape(0), m_node.integers("shape")});
        }
        const auto& target = value(1);
        demand(target.constant && (!target.integers.empty() || target.shape == Shape{0}), Reason::NotConstant);
        return call(Operator::Reshape, {shape(0), target.integers});
    }

    Window window(Integers kernel) const
    {
        const Shape& input = shape(0);
        const std::size_t axes = input.size() - 2;
        Window w{std::move(kernel), m_node.integers("strides", Integers(axes, 1)),
                 m_node.integers("pads", Integers(2 * axes, 0)), m_node.integers("dilations", Integers(axes, 1))};
        const auto sound = [](const Integers& list, std::size_t size, std::int64_t least) {
            return list.size() == size && std::ranges::all_of(list, [&](auto n) { return n >= least && n < 1 << 30; });
        };
        demand(sound(w.kernel, axes, 1) && sound(w.strides, axes, 1) && sound(w.dilations, axes, 1) &&
                   sound(w.pads, 2 * axes, 0),
               Reason::Malformed);
        const auto mode = m_node.text("auto_pad", "NOTSET");
        for (std::size_t i = 0; mode != "NOTSET" && i < axes; ++i) {
            const auto lastStart = (input[i + 2] - 1) / w.strides[i] * w.strides[i];
            const auto overhang = lastStart - input[i + 2] + (w.kernel[i] - 1) * w.dilations[i] + 1;
            const auto total = mode == "VALID" ? 0 : std::max<std::int64_t>(0, overhang);
            w.pads[i] = mode == "SAME_LOWER" ? total - total / 2 : total / 2;
            w.pads[i + axes] = total - w.pads[i];
        }
        return w;
    }

    Calls convolution() const
    {
        demandRank(0, 3, 4);
        const Shape& input = shape(0);
        const Shape& weight = shape(1);
        demand(weight.size() == input.size(), Reason::Malformed);
        const auto w = window({weight.begin() + 2, weight.end()});
        const bool flat = input.size() == 3;
        Calls calls{call(flat ? Operator::Conv1d : Operator::Conv2d,
                         w.signature(input, {weight[0], flat ? 1 : m_node.integer("group", 1)}), 0, 2)};
        if (has(2)) {
            Shape result{input[0], weight[0]};
            for (std::size_t i = 0, axes = w.kernel.size(); i < axes; ++i) {
                const auto overhang = (w.kernel[i] - 1) * w.dilations[i] + 1 - w.pads[i] - w.pads[i + axes];
                demand(input[i + 2] >= overhang && input[i + 2] < INT64_MAX / 2, Reason::Malformed);
                result.push_back((input[i + 2] - overhang) / w.strides[i] + 1);
            }
            append(calls, Operator::BiasAdd, {result}, 2);
        }
        return calls;
    }

    Call pooling(Operator op) const
    {
        demandRank(0, 4, 4);
        const Integers rest{m_node.integer("ceil_mode", 0), m_node.integer("count_include_pad", 0)};
        return call(op, window(m_node.integers("kernel_shape")).signature(shape(0), rest));
    }

    Calls dense() const
    {
        demandRank(0, 2, 2);
        demandRank(1, 2, 2);
        Shape input = shape(0);
        if (m_node.integer("transA", 0) != 0) {
            std::swap(input[0], input[1]);
        }
        const auto units = shape(1)[m_node.integer("transB", 0) != 0 ? 0 : 1];
        Calls calls{call(Operator::Dense, {input, {units}}, 0, 2)};
        if (has(2)) {
            append(calls, Operator::BiasAdd, {{input[0], units}}, 2);
        }
        return calls;
    }

    const graph::Node& m_node;
    const std::vector<Operand>& m_operands;
};

} // namespace

tl::expected<std::vector<Call>, Reason> mapNode(const graph::Node& node, const std::vector<Operand>& operands)
{
    if (!node.domain.empty() ||
        (node.op != "MatMul" && std::ranges::count(operators(), node.op, &OperatorInfo::onnx) == 0)) {
        return tl::unexpected(Reason::OtherOperator);
    }
    try {
        return NodeMapper(node, operands).calls();
    } catch (const NotCounted& refusal) {
        return tl::unexpected(refusal.reason);
    }
}

std::optional<Shape> broadcast(const Shape& a, const Shape& b)
{
    Shape result = a.size() >= b.size() ? a : b;
    const Shape& shorter = a.size() >= b.size() ? b : a;
    for (std::size_t i = 0; i < shorter.size(); ++i) {
        auto& size = result[result.size() - shorter.size() + i];
        if (size != shorter[i] && size != 1 && shorter[i] != 1) {
            return std::nullopt;
        }
        size = size == 1 ? shorter[i] : size;
    }
    return result;
}

} // namespace assay::coverage
