// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// What a layer's error looks like, and where it lies.
struct Examination {
    Difference difference;
    /// An entry for each axis on which only some indices are wrong.
    std::vector<AxisPart> where;
};

/// Of any layer that was compared, for its worst input. A suspect's is in its Drop already.
Result<Examination> examineLayer(const Comparison& comparison, std::size_t layer, Progress& progress);

} // namespace assay::compare
