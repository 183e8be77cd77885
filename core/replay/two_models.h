// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/replay/cut_model.h"

/// What shows only with the reference's model beside the candidate's. Both functions throw a Failure.
namespace assay::replay {

/// Weights are paired by their order between the same two compared layers, so their names do not matter.
std::vector<compare::WeightError> weightErrors(const CutModel& reference, const CutModel& candidate,
                                               Progress& progress);

/// Over all inputs.
std::vector<compare::QuantiserRange> quantiserRanges(const CutModel& candidate, const compare::Comparison& comparison,
                                                     Progress& progress);

} // namespace assay::replay
