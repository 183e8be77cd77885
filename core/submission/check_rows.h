// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

namespace assay::submission {

/// One row of a result's table of checks: a figure beside its limits, or a check that only passes or fails.
struct CheckRow : Measure {
    /// For a row without a figure, what stands in place of it and of its limit.
    std::string found;
    std::string required;
    ResultState state = ResultState::Valid; ///< What it makes of the result.
};

/// The failed rows come first. It reads no file that checking the result has not put in the cache.
std::vector<CheckRow> checkRowsOf(const Submission& submission, const Report& report, const ResultRecord& result);

} // namespace assay::submission
