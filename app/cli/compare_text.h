// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/gates.h"

/// What `assay-cli compare` prints.
namespace assay::cli {

/// On standard output, in the layout of compare_feature_maps.py, with up to `errorsShown` pairs before each layer's
/// line. That script prints a tolerance that was typed as a float. Throws a Failure.
void printLayerLines(const compare::Comparison& comparison, bool toleranceTyped, std::uint64_t errorsShown);

/// On standard error. `listAll` names every layer that was paired by more than its name, or left over.
void printDiagnosis(const compare::Comparison& comparison, bool listAll);
void printBreaches(const compare::Comparison& comparison, const std::vector<compare::Breach>& breaches);

} // namespace assay::cli
