// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/precision.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace assay::compare {
namespace {

bool fitsMantissa(double value, int bits)
{
    return std::countr_zero(std::bit_cast<std::uint64_t>(value)) >= 52 - bits;
}

/// Whether sorted, distinct values are among 256 evenly spaced ones.
bool liesOnGrid(const std::vector<double>& values)
{
    constexpr double mostSteps = 255.5;
    constexpr double slack = 0.02;
    std::vector<double> gaps(values.size());
    std::adjacent_difference(values.begin(), values.end(), gaps.begin());
    const double step = *std::min_element(gaps.begin() + 1, gaps.end());
    // Values of float16 in a narrow range are evenly spaced too, by their own last bit.
    const double largest = std::max(-values.front(), values.back());
    return values.back() - values.front() < mostSteps * step && largest < 2 * mostSteps * step &&
           std::all_of(
               gaps.begin() + 1, gaps.end(),
               [&](double gap) { return std::abs(gap / step - std::round(gap / step)) < slack; });
}

bool isCoarseType(tensors::ElementType type)
{
    return type == tensors::ElementType::BFloat16 || (sizeOf(type) == 1 && type != tensors::ElementType::Bool);
}

} // namespace

Precision precisionOfValues(std::span<const double> sample)
{
    constexpr std::size_t fewestTelling = 12;
    constexpr int bfloat16Bits = 7;
    std::vector<double> values;
    std::ranges::copy_if(sample, std::back_inserter(values), [](double value) { return std::isfinite(value); });
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (values.size() < fewestTelling) {
        return Precision::Unknown;
    }
    const bool fewBits = std::ranges::all_of(values, [](double value) { return fitsMantissa(value, bfloat16Bits); });
    return fewBits || liesOnGrid(values) ? Precision::Coarse : Precision::Fine;
}

Precision precisionOf(const LayerPair& pair)
{
    constexpr std::uint64_t mostSampled = 384;
    if (isCoarseType(pair.reference().type) || isCoarseType(pair.candidate().type)) {
        return Precision::Coarse;
    }
    if (!isFloating(pair.reference().type) || !isFloating(pair.candidate().type)) {
        return Precision::Unknown;
    }
    const std::size_t count = std::min(mostSampled, pair.count());
    std::vector<double> reference(count);
    std::vector<double> candidate(count);
    pair.read((pair.count() - count) / 2, count, reference.data(), candidate.data());
    return std::max(precisionOfValues(reference), precisionOfValues(candidate));
}

} // namespace assay::compare
