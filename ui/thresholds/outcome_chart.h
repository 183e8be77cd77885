// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/thresholds/core_names.h"
#include "ui/widgets/chart_data.h"

namespace assay::ui::thresholds {

/// A bar for each measurement, in percent of its limit, so that limits of any size share one line.
ChartData outcomeChart(const Table& table, const std::vector<Outcome>& outcomes);

} // namespace assay::ui::thresholds
