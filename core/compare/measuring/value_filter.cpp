// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/value_filter.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace assay::compare {

bool isMask(double value, double level)
{
    constexpr double room = 0.02;
    constexpr std::array spellings{1e4, 65504.0, 1e9, 1e20, 1e30};
    const double size = -value;
    if (!(size >= (1 - room) * level)) {
        return false;
    }
    // The least float may have been halved, or scaled with the scores.
    return size >= (1 - room) * DBL_MAX || (size >= FLT_MAX / 64.0 && size <= FLT_MAX) ||
           std::ranges::any_of(spellings,
                               [&](double spelling) { return std::abs(size - spelling) <= room * spelling; });
}

template <typename Value>
void ValueFilter::apply(const tensors::Shape& shape, std::uint64_t first, std::size_t count, Value* reference,
                        Value* candidate) const
{
    const tensors::Shape strides = tensors::stridesOf(shape);
    for (const Cut& cut : cuts) {
        const std::uint64_t run = std::min(strides[cut.axis], strides[cut.outerAxis.value_or(cut.axis)]);
        for (std::uint64_t at = first, length = 0; at < first + count; at += length) {
            const auto along = [&](int axis) { return at / strides[axis] % shape[axis]; };
            length = std::min(run - at % run, first + count - at);
            if (!cut.kept[(cut.outerAxis ? along(*cut.outerAxis) * shape[cut.axis] : 0) + along(cut.axis)]) {
                std::fill_n(reference + (at - first), length, NAN);
                std::fill_n(candidate + (at - first), length, NAN);
            }
        }
    }
    for (std::size_t i = 0; maskLevel && i < count; ++i) {
        if (masks(reference[i], candidate[i])) {
            reference[i] = candidate[i] = NAN;
        }
    }
    for (std::size_t i = 0; unit != 1 && i < count; ++i) {
        reference[i] = static_cast<Value>(reference[i] / unit);
        candidate[i] = static_cast<Value>(candidate[i] / unit);
    }
}

template void ValueFilter::apply(const tensors::Shape&, std::uint64_t, std::size_t, float*, float*) const;
template void ValueFilter::apply(const tensors::Shape&, std::uint64_t, std::size_t, double*, double*) const;

} // namespace assay::compare
