// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/operators.h"
#include "core/graph/graph.h"

namespace assay::coverage {

using graph::Integers;
using graph::Shape;

/// What tells two calls of an operator apart: the shapes of its operands, then its counted attributes.
using Signature = std::vector<Integers>;

/// One use of one of the 22 operators.
struct Call {
    Operator op = Operator::Sigmoid;
    Signature signature;
    std::vector<Operator> producers; ///< Of those inputs that come from one of the 22.
};

/// How a convolution or a pooling slides over its input, with ONNX's defaults filled in.
struct Window {
    Integers kernel;
    Integers strides;
    Integers pads; ///< All the starts, then all the ends.
    Integers dilations;

    /// `rest` holds the other counted attributes.
    Signature signature(const Shape& input, const Integers& rest) const
    {
        return {input, kernel, strides, pads, dilations, rest};
    }
};

/// Text, such as a pad's mode, as a part of a signature.
inline Integers signaturePart(std::string_view text)
{
    return {text.begin(), text.end()};
}

/// Why a node of a model is not counted.
enum class Reason { OtherOperator, OtherRank, NotConstant, UnknownShape, Malformed, Unused, InSubgraph };

/// For JSON, such as "unknown-shape".
std::string_view reasonName(Reason reason);
/// For people, such as "an input's shape is not known".
std::string_view reasonText(Reason reason);

/// Numbers of nodes, by the reason and by their ONNX operator.
using Uncounted = std::map<std::pair<Reason, std::string>, std::uint64_t>;

} // namespace assay::coverage
