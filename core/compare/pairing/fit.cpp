// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/fit.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

struct CodePoint {
    double code;
    double value;
};

struct FittedLine {
    double scale = 1;
    double zeroPoint = 0;

    /// In steps.
    double missOf(const CodePoint& point) const { return std::abs(point.value / scale + zeroPoint - point.code); }
};

/// The scale is the ratio of the spreads. Least squares would shrink it as the error grows, and follow a wrong sign.
/// If either side is constant, `scale` stays.
FittedLine lineThrough(const std::vector<CodePoint>& points, double scale)
{
    const auto count = static_cast<double>(points.size());
    CodePoint sum{0, 0};
    for (const auto& [code, value] : points) {
        sum = {sum.code + code, sum.value + value};
    }
    const CodePoint mean{sum.code / count, sum.value / count};
    CodePoint energy{0, 0};
    for (const auto& [code, value] : points) {
        energy.code += (code - mean.code) * (code - mean.code);
        energy.value += (value - mean.value) * (value - mean.value);
    }
    if (const double ratio = std::sqrt(energy.value / energy.code); std::isnormal(ratio)) {
        scale = ratio;
    }
    return {scale, mean.code - mean.value / scale};
}

double medianMiss(const std::vector<CodePoint>& points, const FittedLine& line)
{
    std::vector<double> misses(points.size());
    std::ranges::transform(points, misses.begin(), [&](const CodePoint& point) { return line.missOf(point); });
    const auto middle = misses.begin() + std::ssize(misses) / 2;
    std::ranges::nth_element(misses, middle);
    return *middle;
}

} // namespace

tensors::CodeScale fitScale(std::span<const double> codes, std::span<const double> values, tensors::ElementType type)
{
    constexpr std::size_t fewest = 8;
    constexpr int rounds = 6;
    const double levels = std::ldexp(1, static_cast<int>(8 * sizeOf(type)));
    std::vector<CodePoint> points;
    double largest = 0;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        if (std::isfinite(static_cast<float>(values[i]))) {
            points.push_back({codes[i], values[i]});
            largest = std::max(largest, std::abs(values[i]));
        }
    }
    if (points.empty()) {
        return {{1}, {0}};
    }
    // The extreme codes also stand for all values beyond them.
    const auto [least, most] = std::ranges::minmax(codes);
    std::vector<CodePoint> inner = points;
    std::erase_if(
        inner, [low = least, high = most](const CodePoint& point) { return point.code == low || point.code == high; });
    FittedLine line = lineThrough(points, largest > 0 ? largest / levels : 1);
    double miss = 0;
    for (int round = 0; round < rounds && inner.size() >= fewest; ++round) {
        miss = medianMiss(inner, line);
        points = inner;
        // Three medians are two standard deviations.
        std::erase_if(points, [&](const CodePoint& point) { return line.missOf(point) > std::max(3 * miss, 1.0); });
        line = lineThrough(points, line.scale);
    }
    // A true zero point is whole, so that 0 has a code.
    const double doubt = 0.1 + 10 * miss / std::sqrt(static_cast<double>(points.size()));
    const double whole = std::round(line.zeroPoint);
    if (std::abs(whole - line.zeroPoint) > doubt) {
        return {{line.scale}, {line.zeroPoint}};
    }
    CodePoint energy{0, 0};
    for (const auto& [code, value] : points) {
        energy = {energy.code + (code - whole) * (code - whole), energy.value + value * value};
    }
    const double scale = std::sqrt(energy.value / energy.code);
    return {{std::isnormal(scale) ? scale : line.scale}, {whole}};
}

} // namespace assay::compare
