// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// Gives a comparison that has its inputs and options all that comes before the diagnosis: its layers in the
/// reference's order, with scores that are not capped yet. Throws a Failure if cancelled.
void measureLayers(Comparison& comparison, const Matching& matching, Progress& progress);

} // namespace assay::compare
