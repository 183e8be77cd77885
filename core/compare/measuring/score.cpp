// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/score.h"

#include "core/base/limits.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

/// Beside a reference of zeros, mere rounding would score as the worst of faults and hide all that follows.
bool givesScore(const Figures& figures)
{
    constexpr double rounding = 1e-4;
    return figures.judged() > 0 &&
           (figures.referenceEnergy > 0 || figures.absoluteMax == 0 || figures.absoluteMax > rounding);
}

} // namespace

std::optional<int> channelAxisOf(const tensors::Shape& shape, const AxisRoles& roles)
{
    const auto axis = axisWith(roles, axisWith(roles, AxisRole::Head) ? AxisRole::Head : AxisRole::Channel);
    return axis && shape[*axis] <= limits::channels ? axis : std::nullopt;
}

std::vector<int> scoredAxes(const tensors::Shape& shape, const AxisRoles& roles)
{
    // Sums over shorter runs cost more than all the rest.
    constexpr std::int64_t shortestRun = 16;
    constexpr std::uint64_t smallLayer = 1 << 16;
    const bool isMap = axisWith(roles, AxisRole::Channel).has_value();
    const auto channels = channelAxisOf(shape, roles);
    const tensors::Shape strides = tensors::stridesOf(shape);
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        const bool cheap =
            strides[axis] == 1 || strides[axis] >= shortestRun || tensors::elementCount(shape) <= smallLayer;
        const bool matters = !isMap && shape.size() > 1 && roles[axis] != AxisRole::Batch && shape[axis] > 1;
        if (axis == channels || (matters && cheap && shape[axis] <= limits::channels)) {
            axes.push_back(axis);
        }
    }
    return axes;
}

std::vector<int> longAxes(const tensors::Shape& shape)
{
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        if (shape[axis] > 1 && shape[axis] <= limits::channels) {
            axes.push_back(axis);
        }
    }
    return axes;
}

std::optional<IndexRange> lostIndices(const AxisEnergies& along, const Figures& figures, bool areChannels)
{
    constexpr std::size_t fewestValues = 16;
    constexpr double leastShare = 1e-6;
    const auto length = std::ssize(along.signal);
    // Probabilities are meant to vanish beside the largest.
    if (figures.referenceMax <= 1 || figures.judged() < fewestValues * along.signal.size()) {
        return std::nullopt;
    }
    std::optional<IndexRange> lost;
    double energy = 0;
    for (std::int64_t i = 0; i < length; ++i) {
        if (along.error[i] > 0 && 2 * along.error[i] > along.signal[i]) {
            if (lost && lost->last + 1 < i) {
                return std::nullopt;
            }
            lost = {lost ? lost->first : i, i};
            energy += along.signal[i];
        }
    }
    if (!lost || lost->last - lost->first + 1 == length) {
        return std::nullopt;
    }
    // A quantised map has nearly silent channels here and there, which do no harm.
    const std::int64_t count = lost->last - lost->first + 1;
    const bool isBlock =
        areChannels ? count >= 3 && 8 * count >= length : count >= 3 || lost->first == 0 || lost->last == length - 1;
    const double rms = std::sqrt(energy / static_cast<double>(figures.judged()) * static_cast<double>(length) /
                                 static_cast<double>(count));
    return isBlock && rms * figures.unit >= leastShare * figures.referenceMax ? lost : std::nullopt;
}

LayerScore scoreOf(const LayerSums& sums, std::optional<int> channelAxis)
{
    const Figures& figures = sums.figures;
    if (!givesScore(figures)) {
        return {};
    }
    LayerScore score{channelScore(figures.referenceEnergy, figures.referenceEnergy, figures.errorEnergy)};
    for (const AxisEnergies& along : sums.axes) {
        const auto length = static_cast<double>(along.signal.size());
        const double mean = figures.referenceEnergy / length;
        const auto badness = [&](std::size_t i) { return along.error[i] / (mean > 0 ? along.signal[i] + mean : 1); };
        std::size_t worst = 0;
        for (std::size_t i = 1; i < along.signal.size(); ++i) {
            worst = badness(i) > badness(worst) ? i : worst;
        }
        const double chance =
            along.axis == channelAxis ? 1 : chanceExcess(length, static_cast<double>(figures.judged()) / length);
        score.decibels =
            std::min(*score.decibels, channelScore(along.signal[worst], mean, along.error[worst] / chance));
        if (along.axis == channelAxis && along.error[worst] > 0) {
            score.worstChannel = worst;
        }
        if (lostIndices(along, figures, along.axis == channelAxis)) {
            score.decibels = std::min(*score.decibels, 0.0);
        }
    }
    return score;
}

double channelScore(double signal, double meanSignal, double error)
{
    // A floor keeps drops finite where the reference is all zero.
    constexpr double lowest = -100;
    return error > 0 ? std::max(lowest, 10 * std::log10((signal + meanSignal) / 2 / error)) : INFINITY;
}

double chanceExcess(double indices, double values)
{
    // The tail bound of a chi-squared variable, at the odds of one in `indices`.
    const double share = std::log(indices) / std::max(values, 1.0);
    return 1 + 2 * std::sqrt(share) + 2 * share;
}

} // namespace assay::compare
