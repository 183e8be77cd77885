// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/pages.h"
#include "ui/shell/workspace.h"

namespace assay::ui::featuremaps {

/// With two models: each quantiser's range against the values that it clips, and the SNR of the weights.
PageKind quantisationPage(Workspace& workspace);

} // namespace assay::ui::featuremaps
