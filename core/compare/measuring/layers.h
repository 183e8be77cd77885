// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// How the layers of one dump compare with the reference's, before any diagnosis. Scores are not capped yet.
struct MeasuredLayers {
    /// In the reference's order.
    std::vector<LayerResult> layers;
    /// Whether either dump is in bfloat16, 8 bits or quantised form.
    bool coarse = false;
};

/// `channelAxis` is for the 4-D layers that do not name their own. Throws a Failure if cancelled.
MeasuredLayers measureLayers(const tensors::Dump& reference, const tensors::Dump& candidate, const Matching& matching,
                             const Options& options, int channelAxis, Progress& progress);

} // namespace assay::compare
