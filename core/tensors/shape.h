// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay::tensors {

/// The length of each axis. The same type holds a position along each axis, or strides.
using Shape = std::vector<std::int64_t>;
/// An order of axes, as numpy.transpose takes it: axis i of the result is axis `axes[i]` of the source.
using Axes = std::vector<int>;

/// For a shape that checkShape() accepts, as that of every Layer is.
std::uint64_t elementCount(const Shape& shape);
/// Refuses a negative length, a rank over the limit, and more elements than any file could hold.
Result<> checkShape(const Shape& shape);

/// "[1, 8, 24, 24]".
std::string formatShape(const Shape& shape);
/// Takes "1,8,24,24", "1x8x24x24" and "(1, 8, 24, 24)". One length may be -1, for "whatever is left".
Result<Shape> parseShape(std::string_view text);
/// `shape` with its -1 worked out, if it then has `count` elements.
Result<Shape> fitShape(Shape shape, std::uint64_t count);

/// The strides of C order, in elements.
Shape stridesOf(const Shape& shape);
/// The position along each axis of the element that is number `flat` in C order, and back.
Shape positionOf(std::uint64_t flat, const Shape& shape);
std::uint64_t flatIndexOf(const Shape& position, const Shape& shape);

bool isPermutation(const Axes& axes);
Shape permuted(const Shape& shape, const Axes& axes);
/// The permutation that undoes `axes`.
Axes inverted(const Axes& axes);

} // namespace assay::tensors
