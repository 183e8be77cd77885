// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

namespace assay::ui {
class Headline;
}

namespace assay::ui::submissions {

/// What is open, by which rules it was checked, and its totals.
void writeVerdictHeadline(Headline& headline, const Document& document);
/// The totals before and after the plan.
void writePreviewHeadline(Headline& headline, const Document& document);

} // namespace assay::ui::submissions
