// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/shape.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace assay::tensors {

std::uint64_t elementCount(const Shape& shape)
{
    return std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies<>());
}

Result<> checkShape(const Shape& shape)
{
    // Leaves room to multiply by any element's size.
    constexpr std::int64_t mostElements = std::int64_t{1} << 56;
    if (shape.size() > limits::rank) {
        return fail("it has {} axes, and the limit is {}", shape.size(), limits::rank);
    }
    std::int64_t count = 1;
    for (const std::int64_t length : shape) {
        if (length < 0) {
            return fail("the shape {} has a negative length", formatShape(shape));
        }
        if (length > mostElements / count) {
            return fail("the shape {} claims more values than any file can hold", formatShape(shape));
        }
        count *= std::max<std::int64_t>(length, 1);
    }
    return {};
}

std::string formatShape(const Shape& shape)
{
    return fmt::format("[{}]", fmt::join(shape, ", "));
}

Result<Shape> parseShape(std::string_view text)
{
    std::string words(text);
    std::ranges::replace_if(words, [](char c) { return contains("()[],;xX*\t", {&c, 1}); }, ' ');
    Shape shape;
    for (const std::string_view word : split(words, ' ')) {
        if (word.empty()) {
            continue;
        }
        const auto length = parseInteger(word);
        if (!length || *length < -1) {
            return fail("'{}' is not a shape. Write it like 1,8,24,24.", text);
        }
        shape.push_back(*length);
    }
    if (std::ranges::count(shape, -1) > 1) {
        return fail("Only one length of '{}' may be -1.", text);
    }
    Shape known = shape;
    std::ranges::replace(known, -1, 1);
    if (const auto checked = checkShape(known); !checked) {
        return fail("'{}' is not a usable shape: {}.", text, checked.error().message());
    }
    return shape;
}

Result<Shape> fitShape(Shape shape, std::uint64_t count)
{
    const std::string asked = formatShape(shape);
    const auto open = std::ranges::find(shape, -1);
    if (open != shape.end()) {
        *open = 1;
    }
    if (const auto checked = checkShape(shape); !checked) {
        return fail(checked.error());
    }
    if (open != shape.end() && elementCount(shape) > 0) {
        *open = static_cast<std::int64_t>(count / elementCount(shape));
    }
    if (elementCount(shape) != count) {
        return fail("it holds {}, which does not fit the shape {}", counted(count, "value"), asked);
    }
    return shape;
}

Shape stridesOf(const Shape& shape)
{
    Shape strides(shape.size(), 1);
    for (std::size_t axis = shape.size(); axis > 1; --axis) {
        strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
    }
    return strides;
}

Shape positionOf(std::uint64_t flat, const Shape& shape)
{
    Shape position(shape.size());
    for (auto axis = std::ssize(shape) - 1; axis >= 0 && shape[axis] > 0; --axis) {
        position[axis] = static_cast<std::int64_t>(flat % shape[axis]);
        flat /= shape[axis];
    }
    return position;
}

std::uint64_t flatIndexOf(const Shape& position, const Shape& shape)
{
    std::uint64_t flat = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        flat = flat * shape[axis] + position[axis];
    }
    return flat;
}

bool isPermutation(const Axes& axes)
{
    Axes rising(axes.size());
    std::iota(rising.begin(), rising.end(), 0);
    return std::ranges::is_permutation(axes, rising);
}

Shape permuted(const Shape& shape, const Axes& axes)
{
    Shape result;
    result.reserve(axes.size());
    for (const int axis : axes) {
        result.push_back(shape[axis]);
    }
    return result;
}

Axes inverted(const Axes& axes)
{
    Axes result(axes.size());
    for (std::size_t place = 0; place < axes.size(); ++place) {
        result[axes[place]] = static_cast<int>(place);
    }
    return result;
}

} // namespace assay::tensors
