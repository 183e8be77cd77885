// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/runs/find_runs.h"

namespace assay::submission {

/// Checks a run that has been recognised as the part of a closed result that it would be, fills in its record, and
/// returns the findings of the rules that need no more than the run.
std::vector<Finding> judgeRun(const Submission& source, FoundRun& found);

} // namespace assay::submission
