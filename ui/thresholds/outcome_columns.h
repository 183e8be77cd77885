// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/thresholds/core_names.h"
#include "ui/widgets/column_model.h"

namespace assay::ui::thresholds {

/// A limit with its measurement.
struct OutcomeRow {
    QString label;
    Outcome outcome;
    bool typed = false; ///< The measurement does not come from the file.
};

constexpr int measuredColumn = 1;

/// The key, measurement, limit, margin and verdict. `type` gets what the user types over a measurement.
std::vector<Column<OutcomeRow>> outcomeColumns(std::function<void(const OutcomeRow&, const QString&)> type);

} // namespace assay::ui::thresholds
