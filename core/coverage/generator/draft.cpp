// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/generator/draft.h"

#include "core/coverage/generator/window_draft.h"
#include "core/coverage/node_mapping.h"

#include <algorithm>
#include <numeric>

namespace assay::coverage {
namespace {

using graph::Attribute;

Draft::Parameter listParameter(Integers list)
{
    return {{std::ssize(list)}, std::move(list)};
}

/// The shape of a constant with one value for each channel.
Shape perChannel(const Shape& input)
{
    Shape shape(std::max<std::size_t>(input.size() - 1, 1), 1);
    shape[0] = input[input.size() > 1 ? 1 : 0];
    return shape;
}

void draftBroadcast(Draft& draft, const Shape& input, Random& random)
{
    Shape other = randomShape(random.oneIn(2) ? std::ssize(input) : random.between(1, bounds::rank), random);
    for (std::size_t back = 1; back <= std::min(input.size(), other.size()); ++back) {
        if (const auto size = input[input.size() - back]; size > 1 || random.oneIn(2)) {
            other[other.size() - back] = random.oneIn(4) ? 1 : size;
        }
    }
    draft.result = *broadcast(input, other);
    draft.anchor = random.below(2);
    draft.operands.insert(draft.operands.begin() + (draft.anchor == 0 ? 1 : 0), other);
    draft.signature = draft.operands;
}

void draftConcatenation(Draft& draft, const Shape& input, Random& random)
{
    auto axis = random.below(input.size());
    for (std::size_t tried = 1; tried < input.size() && input[axis] == bounds::size; ++tried) {
        axis = (axis + 1) % input.size();
    }
    const auto wanted = random.between(2, bounds::concatenated);
    while (std::ssize(draft.operands) < wanted && draft.result[axis] < bounds::size) {
        Shape& other = draft.operands.emplace_back(input);
        other[axis] = random.between(1, bounds::size - draft.result[axis]);
        draft.result[axis] += other[axis];
    }
    draft.anchor = random.below(draft.operands.size());
    std::swap(draft.operands[0], draft.operands[draft.anchor]);
    draft.signature = draft.operands;
    draft.attributes["axis"] = Attribute::ofInteger(std::int64_t(axis));
}

void draftReshape(Draft& draft, const Shape& input, Random& random)
{
    Shape target;
    std::ranges::copy_if(input, std::back_inserter(target), [](std::int64_t size) { return size > 1; });
    const auto four = std::ranges::find(target, 4);
    if (four != target.end() && std::ssize(target) < bounds::rank && random.oneIn(2)) {
        *four = 2;
        target.push_back(2);
    } else if (std::ranges::count(target, 2) > 1 && random.oneIn(2)) {
        target.erase(std::ranges::find(target, 2));
        *std::ranges::find(target, 2) = 4;
    }
    target.resize(random.between(std::max<std::int64_t>(1, std::ssize(target)), bounds::rank), 1);
    random.shuffle(target);
    draft.result = target;
    draft.signature.push_back(target);
    draft.parameters = {listParameter(target)};
}

void draftTranspose(Draft& draft, const Shape& input, Random& random)
{
    Integers order(input.size());
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    std::ranges::transform(order, draft.result.begin(), [&](std::int64_t axis) { return input[axis]; });
    draft.attributes["perm"] = Attribute::ofIntegers(order);
}

void draftSlice(Draft& draft, const Shape& input, Random& random)
{
    Integers starts;
    Integers ends;
    Integers axes;
    Integers steps;
    const auto certain = random.below(input.size());
    for (std::size_t axis = 0; axis < input.size(); ++axis) {
        if (axis == certain || random.oneIn(3)) {
            starts.push_back(random.oneIn(2) ? 0 : random.between(0, input[axis] - 1));
            ends.push_back(random.oneIn(2) ? input[axis] : random.between(starts.back() + 1, input[axis]));
            steps.push_back(random.oneIn(4) ? bounds::stride : 1);
            axes.push_back(std::int64_t(axis));
            draft.result[axis] = (ends.back() - starts.back() - 1) / steps.back() + 1;
        }
    }
    draft.parameters = {listParameter(starts), listParameter(ends), listParameter(axes), listParameter(steps)};
}

void draftPad(Draft& draft, const Shape& input, Random& random)
{
    Integers amounts(2 * input.size());
    for (std::size_t axis = 0; axis < input.size(); ++axis) {
        const auto total = random.between(0, bounds::size - input[axis]);
        amounts[axis] =
            random.between(std::max<std::int64_t>(0, total - bounds::padding), std::min(total, bounds::padding));
        amounts[axis + input.size()] = total - amounts[axis];
        draft.result[axis] += total;
    }
    const std::string mode = random.oneIn(2) ? "constant" : "edge";
    draft.signature.push_back(signaturePart(mode));
    draft.attributes["mode"] = Attribute::ofText(mode);
    draft.parameters = {listParameter(amounts)};
    if (mode == "constant") {
        // ONNX Runtime folds zero padding into a pooling that follows, and may then refuse its own result.
        draft.parameters.push_back({.positive = true});
    }
}

void draftDense(Draft& draft, const Shape& input, Random& random)
{
    const auto units = draft.result[1] = random.between(1, bounds::size);
    const bool transposed = random.oneIn(2);
    draft.signature.push_back({units});
    draft.attributes["transB"] = Attribute::ofInteger(transposed ? 1 : 0);
    draft.parameters = {{transposed ? Shape{units, input[1]} : Shape{input[1], units}}};
}

} // namespace

Shape randomShape(std::int64_t rank, Random& random)
{
    Shape shape(rank);
    for (auto& size : shape) {
        size = random.between(1, bounds::size);
    }
    return shape;
}

Draft draftCall(Operator op, const Shape& input, Random& random)
{
    using enum Operator;
    Draft draft{.op = op, .signature = {input}, .operands = {input}, .result = input};
    switch (op) {
    case Sigmoid:
    case Relu:
        break;
    case LeakyRelu:
        draft.attributes["alpha"] = Attribute::ofFloat(float(random.between(1, 32)) / 64);
        break;
    case Softmax:
        draft.attributes["axis"] = Attribute::ofInteger(random.between(0, std::ssize(input) - 1));
        break;
    case PRelu:
    case BiasAdd:
        draft.parameters = {{perChannel(input)}};
        break;
    case BatchNorm:
        draft.parameters.assign(4, {Shape{input[1]}});
        draft.parameters.back().positive = true;
        break;
    case Add:
    case Subtract:
    case Multiply:
    case Maximum:
    case Minimum:
        draftBroadcast(draft, input, random);
        break;
    case Concatenate:
        draftConcatenation(draft, input, random);
        break;
    case Reshape:
        draftReshape(draft, input, random);
        break;
    case Transpose:
        draftTranspose(draft, input, random);
        break;
    case Slice:
        draftSlice(draft, input, random);
        break;
    case Pad:
        draftPad(draft, input, random);
        break;
    case Dense:
        draftDense(draft, input, random);
        break;
    case Conv1d:
    case Conv2d:
        draftConvolution(draft, input, random);
        break;
    case MaxPool:
    case AveragePool:
        draftPooling(draft, input, random);
        break;
    }
    return draft;
}

} // namespace assay::coverage
