// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"
#include "ui/widgets/column_model.h"

namespace assay::ui::coverage {

/// The columns of the table of operators: an operator's space, and then the calls, distinct calls and score of each
/// set.
std::vector<Column<OperatorInfo>> scoreColumns(const ShownSets& sets);

} // namespace assay::ui::coverage
