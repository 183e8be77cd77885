// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/alignment.h"

#include "core/compare/layout.h"
#include "core/compare/measuring/sums.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace assay::compare {
namespace {

/// The error energy at a few places, which are the same for every way.
double sampledError(const LayerPair& stored, const tensors::Shape& candidateShape, const tensors::Axes& axes)
{
    constexpr int samples = 256;
    const tensors::Shape before =
        axes.empty() ? stored.shape() : shapeBeforePermuting(stored.shape(), candidateShape, axes).value();
    const tensors::Shape after = axes.empty() ? before : tensors::permuted(before, axes);
    const tensors::Shape strides =
        axes.empty() ? tensors::stridesOf(before) : tensors::permuted(tensors::stridesOf(before), axes);
    std::mt19937_64 random;
    double energy = 0;
    for (int i = 0; i < samples; ++i) {
        const std::uint64_t index = random() % stored.count();
        const tensors::Shape position = tensors::positionOf(index, after);
        double a = 0;
        double b = 0;
        stored.reference().read(index, 1, &a);
        stored.candidate().read(std::inner_product(position.begin(), position.end(), strides.begin(), std::int64_t{0}),
                                1, &b);
        energy += std::isfinite(a - b) ? (a - b) * (a - b) : 0;
    }
    return energy;
}

/// To transpose a large layer costs more than to compare it, so a sample rules out the ways that are clearly worse.
void dropUnlikely(std::vector<tensors::Axes>& ways, const LayerPair& stored, const tensors::Shape& shape)
{
    constexpr std::uint64_t smallLayer = 1 << 16;
    constexpr double clearlyWorse = 16;
    if (ways.size() < 2 || stored.count() <= smallLayer) {
        return;
    }
    std::map<tensors::Axes, double> errors;
    double least = INFINITY;
    for (const tensors::Axes& axes : ways) {
        least = std::min(least, errors[axes] = sampledError(stored, shape, axes));
    }
    std::erase_if(ways, [&](const tensors::Axes& axes) { return errors[axes] > clearlyWorse * least; });
}

/// The mean, because NaN, Inf and masks take other pairs out of the sum in each arrangement.
double typicalError(const LayerPair& pair, Progress& progress)
{
    ValueFilter filter;
    return judgedSumsOf(pair, filter, {}, {}, progress).figures.rmse().value_or(INFINITY);
}

} // namespace

Alignment bestAlignment(const LayerPair& stored, const tensors::Shape& candidateShape, std::vector<tensors::Axes> ways,
                        Progress& progress)
{
    dropUnlikely(ways, stored, candidateShape);
    if (ways.size() == 1) {
        return {ways[0], true};
    }
    std::vector<double> errors(ways.size());
    std::ranges::transform(ways, errors.begin(), [&](const tensors::Axes& axes) {
        return typicalError(stored.transposed(candidateShape, axes, progress), progress);
    });
    const auto best = std::ranges::min_element(errors);
    const auto isClose = [&](double error) { return error <= std::sqrt(2.0) * *best; };
    return {isClose(errors[0]) ? ways[0] : ways[best - errors.begin()], std::ranges::count_if(errors, isClose) == 1};
}

} // namespace assay::compare
