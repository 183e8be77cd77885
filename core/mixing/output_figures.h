// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/figures.h"
#include "core/tensors/dump.h"

namespace assay::mixing {

/// How one output of two runs of a model compares. Throws a Failure if their shapes differ or either has no values.
compare::Figures outputFigures(const tensors::Layer& reference, const tensors::Layer& candidate, Progress& progress);

/// In dB: infinite where the sides are equal, and minus infinity where only one has a NaN or an Inf.
double outputSnr(const compare::Figures& figures);

} // namespace assay::mixing
