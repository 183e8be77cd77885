// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/suite/overview.h"
#include "ui/widgets/column_model.h"

namespace assay::ui::kneron {

/// A row for each folder of a suite, whether it is a case or not.
using SuiteModel = ColumnModel<assay::kneron::SuiteRow>;

/// The name, the status and the lowest SNR.
SuiteModel::Columns suiteColumns();

/// All that is known of a row, in sentences.
QString describeRow(const assay::kneron::SuiteRow& row);
/// The first few of a suite's notes.
QString describeNotes(std::vector<std::string> notes);

} // namespace assay::ui::kneron
