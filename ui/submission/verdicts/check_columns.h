// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check_rows.h"
#include "ui/submission/wording.h"
#include "ui/widgets/column_model.h"

namespace assay::ui::submission {

/// The checks of one result, with its figures beside their limits.
std::vector<Column<CheckRow>> checkColumns();
inline constexpr int checkMarginColumn = 3;

} // namespace assay::ui::submission
