// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/measuring/sums.h"

namespace assay::compare {

/// The axes on which some indices are wrong while the others are sound. `soundScore` is the score in dB that an index
/// would have without a fault.
std::vector<AxisPart> whereWrong(const LayerSums& sums, const AxisRoles& roles, double soundScore);

/// For people: "feature 37", "heads 1, 3, 4 and 6", "from token 64 on", "all tokens but the first".
std::string describeRanges(const std::vector<IndexRange>& ranges, std::int64_t length, const AxisRoles& roles,
                           int axis);

std::int64_t indicesIn(const std::vector<IndexRange>& ranges);

} // namespace assay::compare
