// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/folding.h"

#include <algorithm>
#include <set>

namespace assay::graph {
namespace {

/// With Python's rules for negative and excessive bounds.
Integers sliceOf(const Integers& all, std::int64_t start, std::int64_t end)
{
    const std::int64_t count = std::ssize(all);
    const auto place = [&](std::int64_t i) { return std::clamp<std::int64_t>(i < 0 ? i + count : i, 0, count); };
    return {all.begin() + place(start), all.begin() + std::max(place(start), place(end))};
}

Integers gathered(const Integers& all, const Integers& indices)
{
    Integers picked;
    for (const auto index : indices) {
        if (index < -std::ssize(all) || index >= std::ssize(all)) {
            return {};
        }
        picked.push_back(all[index < 0 ? index + std::ssize(all) : index]);
    }
    return picked;
}

Integers elementWise(const std::string& op, const Integers& a, const Integers& b)
{
    if (a.size() != b.size() && a.size() != 1 && b.size() != 1) {
        return {};
    }
    constexpr std::int64_t safe = std::int64_t{1} << 31;
    Integers result;
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
        const auto x = a[i % a.size()];
        const auto y = b[i % b.size()];
        if (x < -safe || x > safe || y < -safe || y > safe || (op == "Div" && y == 0)) {
            return {};
        }
        if (op == "Add" || op == "Sub") {
            result.push_back(op == "Add" ? x + y : x - y);
        } else {
            result.push_back(op == "Mul" ? x * y : x / y);
        }
    }
    return result;
}

} // namespace

Integers foldedIntegers(const Node& node, const std::vector<Value>& inputs)
{
    if (inputs.empty() || !inputs[0].shape) {
        return {};
    }
    if (node.op == "Shape") {
        const Shape& shape = *inputs[0].shape;
        const auto sizes = sliceOf(shape, node.integer("start", 0), node.integer("end", std::ssize(shape)));
        return isFixed(sizes) ? sizes : Integers();
    }
    static const std::set<std::string> keepingContent{"Identity", "Cast", "Squeeze", "Unsqueeze", "Reshape"};
    const Integers& first = inputs[0].integers;
    if (keepingContent.contains(node.op)) {
        return first;
    }
    const auto isKnownList = [](const Value& v) { return !v.integers.empty() && v.shape && v.shape->size() <= 1; };
    if (!std::ranges::all_of(inputs, isKnownList)) {
        return {};
    }
    if (node.op == "Concat") {
        Integers joined;
        for (const auto& input : inputs) {
            joined.insert(joined.end(), input.integers.begin(), input.integers.end());
        }
        return joined;
    }
    if (node.op == "Slice" && inputs.size() >= 3 && (inputs.size() < 5 || inputs[4].integers[0] == 1)) {
        return sliceOf(first, inputs[1].integers[0], inputs[2].integers[0]);
    }
    if (inputs.size() != 2) {
        return {};
    }
    if (node.op == "Gather") {
        return gathered(first, inputs[1].integers);
    }
    const bool arithmetic = node.op == "Add" || node.op == "Sub" || node.op == "Mul" || node.op == "Div";
    return arithmetic ? elementWise(node.op, first, inputs[1].integers) : Integers();
}

} // namespace assay::graph
