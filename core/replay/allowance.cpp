// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/allowance.h"

#include "core/base/limits.h"
#include "core/replay/layer_views.h"

#include <algorithm>

namespace assay::replay {
namespace {

/// A value of a float layer passes through several roundings: of inputs, weights, partial sums and the result.
constexpr double roundingsInValue = 6;
/// In steps, beyond the rounding to a code: room for fixed-point multipliers and tables of functions.
constexpr double stepsBesideFloats = 0.75;
constexpr double stepsBesideCodes = 0.3;
/// How many times the response to jitter a real rounding may cause by chance.
constexpr double chanceFactor = 4;
/// How many times its allowance in RMS a lone value may be off.
constexpr double loneFactor = 4;

double squared(double value)
{
    return value * value;
}

compare::LayerSums sumsAlongAll(const tensors::Layer& expected, const tensors::Layer& found,
                                compare::ValueFilter filter, Progress& progress)
{
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(expected.shape); ++axis) {
        if (expected.shape[axis] > 1 && expected.shape[axis] <= limits::channels) {
            axes.push_back(axis);
        }
    }
    filter.unit = 1;
    return sumsOf(orThrow(compare::LayerPair::open(expected, found, {}, progress)).filtered(filter), axes, {},
                  progress);
}

} // namespace

compare::LayerSums unforgivenSums(const tensors::Layer& expected, const tensors::Layer& found,
                                  const Allowance& allowance, const compare::ValueFilter& filter, Progress& progress)
{
    const tensors::Layer forgiven = changed(found, [&](Progress& opening) -> Change {
        const compare::LayerPair::Side known{expected.type, expected.open(opening)};
        return [known, allowance](std::uint64_t first, std::span<float> values) {
            const double steps = allowance.step * (allowance.sameCodes ? 1 : 0.5);
            const double relative = allowance.unit * roundingsInValue;
            std::vector<double> wanted(values.size());
            known.read(first, wanted.size(), wanted.data());
            for (std::size_t i = 0; i < values.size(); ++i) {
                const double error = values[i] - std::min(std::max(wanted[i], allowance.low), allowance.high);
                const double slack = steps + relative * std::abs(wanted[i]);
                values[i] = static_cast<float>(wanted[i] + (error - std::min(std::max(error, -slack), slack)));
            }
        };
    });
    return sumsAlongAll(expected, forgiven, filter, progress);
}

double excessOf(const compare::LayerSums& unforgiven, const Allowance& allowance, const compare::LayerSums& response,
                int draws)
{
    constexpr double limit = 100;
    const auto count = static_cast<double>(std::max<std::uint64_t>(unforgiven.figures.judged(), 1));
    const double signal = unforgiven.figures.referenceEnergy / count;
    const double jitter = draws > 0 ? response.figures.errorEnergy / count / draws : 0;
    // Mean squares. The layer's own means keep an index that is nearly silent from looking bad for a tiny error.
    const auto explained = [&](double ownSignal, double ownJitter) {
        return squared(allowance.step * (allowance.sameCodes ? stepsBesideCodes : stepsBesideFloats)) +
               squared(allowance.unit * roundingsInValue) * (ownSignal + signal) / 2 +
               squared(chanceFactor) * (ownJitter + jitter) / 2;
    };
    double worst = 0;
    const auto weigh = [&](double error, double allowed) {
        worst = error > 0 ? std::max(worst, error / allowed) : worst;
    };
    weigh(unforgiven.figures.errorEnergy / count, explained(signal, jitter));
    weigh(squared(unforgiven.figures.absoluteMax),
          squared(loneFactor) * explained(signal, jitter) + squared(chanceFactor * response.figures.absoluteMax));
    for (std::size_t axis = 0; axis < unforgiven.axes.size(); ++axis) {
        const compare::AxisEnergies& along = unforgiven.axes[axis];
        const double each = count / static_cast<double>(along.error.size());
        for (std::size_t i = 0; i < along.error.size(); ++i) {
            const double ownJitter = draws > 0 ? response.axes[axis].error[i] / each / draws : 0;
            weigh(along.error[i] / each, explained(along.signal[i] / each, ownJitter));
        }
    }
    return std::clamp(10 * std::log10(worst), -limit, limit);
}

} // namespace assay::replay
