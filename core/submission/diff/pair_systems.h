// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/diff/diff.h"

namespace assay::submission {

/// A result of each side; one of them may be null.
using ResultPair = std::pair<const ResultRecord*, const ResultRecord*>;

struct PairedSystem {
    SystemDiff system; ///< Without its fields.
    std::vector<ResultPair> results;
};

/// Every system that has a result, sorted by path. Systems of one submitter and division pair by name. What is left
/// pairs by the runs that it holds, and across rounds by accelerator and count. If each side has but one submitter,
/// their names may differ.
std::vector<PairedSystem> pairSystems(const Report& before, const Report& after);

} // namespace assay::submission
