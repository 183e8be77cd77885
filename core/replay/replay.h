// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "core/runtime/models.h"

/// Each layer's own error: the difference between the candidate's layer and what a model computes from the candidate's
/// own inputs to it. The manual's page on models has the method.
namespace assay::replay {

/// Does what compare::Inputs::replay is for. A model that cannot be run costs a note. Throws a Failure if cancelled.
void addOwnErrors(const runtime::Models& models, compare::Comparison& comparison, Progress& progress);

} // namespace assay::replay
