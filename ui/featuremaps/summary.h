// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"
#include "ui/shell/headline.h"

namespace assay::ui::featuremaps {

/// Says in the headline what is compared with what, and how many layers fared how.
void summarise(const Study& study, Headline& headline);

} // namespace assay::ui::featuremaps
