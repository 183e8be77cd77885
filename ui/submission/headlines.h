// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

namespace assay::ui {
class Headline;
}

namespace assay::ui::submission {

/// What is open, by which rules it was checked, and its totals.
void writeVerdictHeadline(Headline& headline, const SubmissionDocument& document);
/// The same, for a pile of runs.
void writePileHeadline(Headline& headline, const SubmissionDocument& document);

} // namespace assay::ui::submission
