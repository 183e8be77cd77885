// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/call.h"
#include "core/coverage/generator/random.h"

namespace assay::coverage {

/// GenCoG's limits, which every generated graph keeps to.
namespace bounds {
constexpr std::int64_t size = 4;
constexpr std::int64_t rank = 5;
constexpr std::int64_t concatenated = 4;
constexpr std::int64_t kernel = 3;
constexpr std::int64_t stride = 2;
constexpr std::int64_t padding = 2;
constexpr std::int64_t dilation = 2;
constexpr std::size_t operatorsPerGraph = 32;
} // namespace bounds

/// A valid call that could be added to a graph.
struct Draft {
    /// A constant input. It holds `integers`, or else random weights.
    struct Parameter {
        Shape shape;
        Integers integers;
        bool positive = false;
    };

    Operator op = Operator::Sigmoid;
    Signature signature;
    std::vector<Shape> operands;
    std::size_t anchor = 0; ///< Which operand is the tensor that the draft was made for.
    std::vector<Parameter> parameters;
    std::map<std::string, graph::Attribute, std::less<>> attributes;
    Shape result;
};

Shape randomShape(std::int64_t rank, Random& random);

/// A random call of `op` on a tensor, whose rank must be one that the operator takes.
Draft draftCall(Operator op, const Shape& input, Random& random);

} // namespace assay::coverage
