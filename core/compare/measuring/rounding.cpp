// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/rounding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace assay::compare {
namespace {

using tensors::ElementType;

bool fitsMantissa(double value, int bits)
{
    return std::countr_zero(std::bit_cast<std::uint64_t>(value)) >= 52 - bits;
}

constexpr double mostSteps = 255.5;

/// The finite ones, sorted.
std::vector<double> distinctValues(std::span<const double> sample)
{
    std::vector<double> values(sample.begin(), sample.end());
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

double leastGap(const std::vector<double>& values)
{
    return std::transform_reduce(
        values.begin() + 1, values.end(), values.begin(), HUGE_VAL, [](double a, double b) { return std::min(a, b); },
        std::minus());
}

/// The step, if sorted, distinct values are among 256 evenly spaced ones.
std::optional<double> gridStep(const std::vector<double>& values)
{
    constexpr double slack = 0.02;
    const double step = leastGap(values);
    const double width = values.back() - values.front();
    // Values of float16 in a narrow range are evenly spaced too, by their own last bit.
    const double largest = std::max(-values.front(), values.back());
    const auto isOffGrid = [&](double a, double b) {
        return std::abs((b - a) / step - std::round((b - a) / step)) >= slack;
    };
    const bool even = width < mostSteps * step && largest < 2 * mostSteps * step &&
                      std::ranges::adjacent_find(values, isOffGrid) == values.end();
    return even ? std::optional(width / std::round(width / step)) : std::nullopt;
}

bool holdsCodes(ElementType type)
{
    return !isFloating(type) && type != ElementType::Bool && sizeOf(type) <= 2;
}

Rounding roundingOfSide(const tensors::Layer& layer, const LayerPair::Side& side)
{
    constexpr std::uint64_t mostSampled = 384;
    if (holdsCodes(layer.type)) {
        return {Precision::Quantised, 1};
    }
    if (layer.step || (isFloating(layer.type) && sizeOf(layer.type) == 1)) {
        return {Precision::Quantised, layer.step};
    }
    if (layer.quantisedBits > 0) {
        return {Precision::Quantised};
    }
    if (!isFloating(layer.type)) {
        return {};
    }
    std::vector<double> sample(std::min(mostSampled, layer.count()));
    side.read((layer.count() - sample.size()) / 2, sample.size(), sample.data());
    Rounding found = roundingOfValues(sample);
    if (sizeOf(layer.type) == 2) {
        found.precision =
            std::max(found.precision, layer.type == ElementType::Float16 ? Precision::Half : Precision::BFloat);
    }
    return found;
}

} // namespace

std::string_view precisionName(Precision precision)
{
    constexpr std::array<std::string_view, 5> names{"unknown", "float32", "float16", "bfloat16", "quantised"};
    return names.at(static_cast<std::size_t>(precision));
}

Rounding roundingOfValues(std::span<const double> sample)
{
    constexpr std::size_t fewestTelling = 12;
    constexpr int bfloat16Bits = 7;
    constexpr int float16Bits = 10;
    constexpr std::size_t glance = 64;
    std::vector<double> values = distinctValues(sample.first(std::min(glance, sample.size())));
    // Sorting is the cost, and a glance shows most values to lie too close together for a grid.
    if (values.size() < fewestTelling || values.back() - values.front() < mostSteps * leastGap(values)) {
        values = distinctValues(sample);
    }
    if (values.size() < fewestTelling) {
        return {};
    }
    const auto allFit = [&](int bits) {
        return std::ranges::all_of(values, [&](double value) { return fitsMantissa(value, bits); });
    };
    // Values of bfloat16 are evenly spaced by their last bit, over a range of 128 steps.
    constexpr double bfloat16Steps = 1 << bfloat16Bits;
    if (const auto step = gridStep(values);
        step && !(allFit(bfloat16Bits) && std::max(-values.front(), values.back()) > bfloat16Steps * *step)) {
        return {Precision::Quantised, step};
    }
    return {allFit(bfloat16Bits) ? Precision::BFloat : allFit(float16Bits) ? Precision::Half : Precision::Single};
}

Rounding roundingOf(const tensors::Layer& reference, const tensors::Layer& candidate, const LayerPair& pair)
{
    const Rounding first = roundingOfSide(reference, pair.reference());
    const Rounding second = roundingOfSide(candidate, pair.candidate());
    return first.precision > second.precision ? first : second;
}

bool holdIndices(const tensors::Layer& reference, const tensors::Layer& candidate)
{
    return !isFloating(reference.type) && !isFloating(candidate.type) &&
           !(holdsCodes(reference.type) && holdsCodes(candidate.type));
}

Precision prevailing(std::span<const Precision> layers)
{
    constexpr int oneIn = 8;
    const auto known = std::ssize(layers) - std::ranges::count(layers, Precision::Unknown);
    for (const Precision level : {Precision::Quantised, Precision::BFloat, Precision::Half}) {
        const auto count = std::ranges::count_if(layers, [&](Precision layer) { return layer >= level; });
        if (count > (known > 2 * count ? 1 : 0) && count * oneIn >= known) {
            return level;
        }
    }
    return known > 0 ? Precision::Single : Precision::Unknown;
}

} // namespace assay::compare
