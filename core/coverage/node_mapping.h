// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/call.h"

#include <tl/expected.hpp>

namespace assay::coverage {

/// An input of a node, with Identity nodes seen through.
struct Operand {
    const graph::Value* value = nullptr;
    std::optional<Operator> producer;
};

/// The calls that an ONNX node stands for, of which the last gives its result, or why it is not counted.
tl::expected<std::vector<Call>, Reason> mapNode(const graph::Node& node, const std::vector<Operand>& operands);

/// The shape of an element-wise result by NumPy's rule; nothing if the two do not fit.
std::optional<Shape> broadcast(const Shape& a, const Shape& b);

} // namespace assay::coverage
