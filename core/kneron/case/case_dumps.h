// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "core/kneron/case/test_case.h"

namespace assay::kneron {

/// A case's float and fixed-point runs as dumps, for the same comparison as any other format gets. Several inputs are
/// pooled: they follow one another along the batch axis, or along a new first axis where that one holds the channels.
/// `notes` become the comparison's.
compare::Inputs dumpsOf(const std::shared_ptr<const TestCase>& found, std::vector<std::string> notes = {});
/// Both runs have the same names and the same layout, so nothing is left to guess.
inline compare::Options caseOptions()
{
    return {.match = compare::MatchMode::Exact, .findLayouts = false};
}

} // namespace assay::kneron
