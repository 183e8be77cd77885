// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/verdict.h"
#include "ui/widgets/chart_data.h"

namespace assay::ui::threshold_view {

/// A bar for each measurement, in percent of its limit, so that limits of any size share one line.
ChartData outcomeChart(const thresholds::Table& table, const std::vector<thresholds::Outcome>& outcomes);

} // namespace assay::ui::threshold_view
