// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/table/layer_model.h"

namespace assay::ui::featuremaps {

/// How each layer compares.
TableKind figuresTable();
/// What each layer is compared with, and why.
TableKind pairsTable();

} // namespace assay::ui::featuremaps
