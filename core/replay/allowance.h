// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/measuring/sums.h"

#include <cmath>

/// How much own error rounding explains in one layer. Functions throw a Failure.
namespace assay::replay {

struct Allowance {
    /// The relative rounding of the arithmetic: see grain.h.
    double unit = 0;
    /// For a quantised layer, its step; otherwise 0.
    double step = 0;
    /// Whether the expected values are on the same codes, so that a sound value is theirs or the next.
    bool sameCodes = false;
    /// The expected values are clipped to these.
    double low = -INFINITY;
    double high = INFINITY;
};

/// How two layers differ along every axis, once each value is forgiven its own rounding and clipping. `filter` is that
/// of the measured pair.
compare::LayerSums unforgivenSums(const tensors::Layer& expected, const tensors::Layer& found,
                                  const Allowance& allowance, const compare::ValueFilter& filter, Progress& progress);

/// In dB, how far the worst index along any axis, or the worst value, lies above what the layer's arithmetic explains.
/// `response` is the sum over `draws` runs of what jitter at the layer's inputs does to it; it may be of none.
double excessOf(const compare::LayerSums& unforgiven, const Allowance& allowance, const compare::LayerSums& response,
                int draws);

} // namespace assay::replay
