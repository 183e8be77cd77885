// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

/// One pass over a pair of layers. Each function throws a Failure, and its caller verifies the pair afterwards.
namespace assay::compare {

/// The energies of the reference and of the error, for each index along one axis.
struct AxisEnergies {
    int axis = 0;
    std::vector<double> signal;
    std::vector<double> error;
};

struct LayerSums {
    Figures figures;
    /// In the unit of the figures.
    std::vector<AxisEnergies> axes;

    /// Adds those of another input, whose axes may have other lengths.
    LayerSums& operator+=(const LayerSums& other);
};

/// `axes` rise, and none is longer than limits::channels.
LayerSums sumsOf(const LayerPair& pair, const std::vector<int>& axes, const Tolerance& tolerance, Progress& progress);

/// The same, with the four counts over all pairs and the rest over those that are judged. `filter` brings its cuts,
/// and gains the masks and the unit that the values call for.
LayerSums judgedSumsOf(const LayerPair& pair, ValueFilter& filter, const std::vector<int>& axes,
                       const Tolerance& tolerance, Progress& progress);

} // namespace assay::compare
