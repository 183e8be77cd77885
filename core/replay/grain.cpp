// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/grain.h"

#include "core/compare/measuring/rounding.h"
#include "core/compare/value_filter.h"
#include "core/replay/layer_views.h"

#include <algorithm>
#include <cmath>

namespace assay::replay {
namespace {

constexpr double mostSteps = 255.5;

std::vector<double> sampleOf(const tensors::Layer& layer, Progress& progress)
{
    constexpr std::uint64_t stretches = 8;
    const std::uint64_t each = layer.count() > 128 * stretches ? 128 : layer.count();
    const compare::LayerPair::Side side{layer.type, layer.open(progress)};
    std::vector<double> sample(std::min(layer.count(), each * stretches));
    for (std::uint64_t done = 0; done < sample.size(); done += each) {
        side.read(done / each * (layer.count() / stretches), each, sample.data() + done);
    }
    return sample;
}

/// The step, refined as it goes, if all of the rising sizes are multiples of about `step`.
std::optional<double> fittedStep(const std::vector<double>& sizes, double step, double unit)
{
    constexpr double slack = 0.02;
    for (const double size : sizes) {
        const double codes = std::round(size / step);
        if (codes == 0 || std::abs(size / step - codes) > slack + 2 * unit * codes) {
            return std::nullopt;
        }
        step = size / codes;
    }
    return step;
}

/// The longest step of which all values are multiples, if 8 bits span them. It holds for a layer of two values too.
std::optional<double> commonStep(std::vector<double> sizes, double width, double unit)
{
    std::ranges::transform(sizes, sizes.begin(), [](double value) { return std::abs(value); });
    std::erase_if(sizes, [](double size) { return size == 0 || !std::isfinite(size); });
    std::ranges::sort(sizes);
    sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
    for (std::int64_t codes = 1; !sizes.empty() && width * codes <= mostSteps * sizes.front() * (1 + 2 * unit);
         ++codes) {
        if (const auto step = fittedStep(sizes, sizes.front() / codes, unit)) {
            return step;
        }
    }
    return std::nullopt;
}

double unitOf(const tensors::Layer& layer, std::span<const double> sample)
{
    using tensors::ElementType;
    const compare::Precision shown = compare::roundingOfValues(sample).precision;
    if (sizeOf(layer.type) == 1) {
        return layer.type == ElementType::Float8E4M3 ? 0x1p-4 : 0x1p-3;
    }
    return layer.type == ElementType::BFloat16 || shown == compare::Precision::BFloat ? bfloatUnit
           : layer.type == ElementType::Float16 || shown == compare::Precision::Half  ? halfUnit
                                                                                      : singleUnit;
}

} // namespace

std::pair<double, double> rangeWithZero(const tensors::Layer& layer, Progress& progress)
{
    constexpr double maskLevel = 1e4;
    float low = 0;
    float high = 0;
    forEachStretch(layer, progress, [&](std::uint64_t, std::span<const float> values) {
        for (const float value : values) {
            low = value < low && !compare::isMask(value, maskLevel) ? value : low;
            high = value > high && std::isfinite(value) ? value : high;
        }
    });
    return {low, high};
}

Grain grainOf(const tensors::Layer& layer, bool mayBeQuantised, Progress& progress)
{
    std::vector<double> sample = sampleOf(layer, progress);
    Grain grain{unitOf(layer, sample), layer.step};
    if (mayBeQuantised) {
        std::tie(grain.low, grain.high) = rangeWithZero(layer, progress);
        sample.insert(sample.end(), {grain.low, grain.high});
        const double stored = sizeOf(layer.type) == 2 ? grain.unit : 0;
        grain.step = layer.step ? layer.step : commonStep(sample, grain.high - grain.low, stored);
    }
    return grain;
}

} // namespace assay::replay
