// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/alignment.h"

#include "core/compare/layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

namespace assay::compare {
namespace {

/// The error energy at a few places, which are the same for every permutation.
double sampledError(const LayerPair& stored, const tensors::Shape& candidateShape, const tensors::Axes& axes)
{
    constexpr int samples = 256;
    const tensors::Shape before = shapeBeforePermuting(stored.shape(), candidateShape, axes).value();
    const tensors::Shape after = tensors::permuted(before, axes);
    const tensors::Shape strides = tensors::permuted(tensors::stridesOf(before), axes);
    std::mt19937_64 random;
    double energy = 0;
    for (int i = 0; i < samples; ++i) {
        const std::uint64_t index = random() % stored.count();
        const tensors::Shape position = tensors::positionOf(index, after);
        double a = 0;
        double b = 0;
        stored.reference().read(index, 1, &a);
        stored.candidate().read(std::inner_product(position.begin(), position.end(), strides.begin(), 0L), 1, &b);
        energy += std::isfinite(a - b) ? (a - b) * (a - b) : 0;
    }
    return energy;
}

/// To transpose a large layer costs more than to compare it, so a sample rules out the ways that are clearly worse.
void dropUnlikely(std::vector<tensors::Axes>& permutations, const LayerPair& stored, const tensors::Shape& shape)
{
    constexpr std::uint64_t smallLayer = 1 << 16;
    constexpr double clearlyWorse = 16;
    if (permutations.size() < 2 || stored.count() <= smallLayer) {
        return;
    }
    std::map<tensors::Axes, double> errors;
    double least = INFINITY;
    for (const tensors::Axes& axes : permutations) {
        least = std::min(least, errors[axes] = sampledError(stored, shape, axes));
    }
    std::erase_if(permutations, [&](const tensors::Axes& axes) { return errors[axes] > clearlyWorse * least; });
}

/// The mean, because NaN and Inf take other pairs out of the sum in each arrangement.
double meanError(const Alignment& alignment)
{
    const Figures& figures = alignment.measurement.figures;
    return figures.finite() > 0 ? figures.errorEnergy / static_cast<double>(figures.finite()) : INFINITY;
}

} // namespace

Alignment bestAlignment(const LayerPair& stored, const tensors::Shape& candidateShape,
                        std::vector<tensors::Axes> permutations,
                        const std::function<Measurement(const LayerPair&)>& measureOne, Progress& progress)
{
    Alignment best{{}, measureOne(stored)};
    const double enough = meanError(best) / 2;
    dropUnlikely(permutations, stored, candidateShape);
    for (const tensors::Axes& axes : permutations) {
        if (meanError(best) == 0) {
            break;
        }
        Alignment tried{axes, measureOne(stored.transposed(candidateShape, axes, progress))};
        if (meanError(tried) <= enough && meanError(tried) < meanError(best)) {
            best = std::move(tried);
        }
    }
    return best;
}

} // namespace assay::compare
