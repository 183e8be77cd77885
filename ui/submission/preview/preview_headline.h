// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

namespace assay::ui {
class Headline;
}

namespace assay::ui::submission {

/// The totals before and after the plan.
void writePreviewHeadline(Headline& headline, const SubmissionDocument& document);

} // namespace assay::ui::submission
