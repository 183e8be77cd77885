// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// Caps the scores of measured layers, puts them in the model's order if there is one, and fills in their drops and the
/// diagnosis. Throws a Failure if cancelled.
void diagnose(Comparison& comparison, Progress& progress);

/// What a diagnosis went by, beyond what it records.
struct Rules {
    bool coarse = false;
    bool byBaseline = false;
    /// The drop, in dB, that makes a suspect.
    double leastDrop = 0;
    /// A clause on why the reference's order is not that of execution; empty if it is.
    std::string disorder;
};

/// Sets the finding, the headline, the details and the focus of a diagnosis that is otherwise complete.
void explain(Comparison& comparison, const Rules& rules);

} // namespace assay::compare
