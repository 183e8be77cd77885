// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/adding/sorting.h"

namespace assay::submission {

/// The choice among runs that want the same place in a result.
struct Contest {
    const SortedRun* winner = nullptr;
    /// Whether it can be submitted. If no run can, the winner is the best of the rest.
    bool fit = false;
    std::string reason;
    std::vector<std::string> cautions;
};

/// A valid run wins over others; then the better figure, or the wider margin of accuracy; then the newer run.
Contest decide(std::vector<const SortedRun*> rivals);

/// Whether `a` is a better figure than `b`.
bool isBetter(double a, double b, Scenario scenario);

} // namespace assay::submission
