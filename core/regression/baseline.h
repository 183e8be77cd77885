// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"
#include "core/thresholds/table.h"

namespace assay::regression {

struct BaselineOptions {
    /// How much worse than the known-good result a later one may be.
    double marginPercent = 5;
    /// Only the systems that name this framework. Empty to take the first that each gives a version for.
    std::string framework;
    /// Leaves the system out of the keys, so that the worst system sets each limit.
    bool anySystem = false;
};

struct Baseline {
    std::vector<thresholds::Table> tables; ///< One for each framework.
    std::size_t results = 0;               ///< Those that the limits come from.
};

/// Limits from the valid results of a known-good submission, all of which keep them. A limit holds from its framework
/// version on, until a later version has a result for the same key.
Result<Baseline> baselineOf(const submission::Report& report, const BaselineOptions& options);

} // namespace assay::regression
