// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/details.h"
#include "ui/submission/outline.h"
#include "ui/widgets/chart_data.h"
#include "ui/widgets/column_model.h"

namespace assay::ui::submission {

/// For rows made by rowOfRun().
std::vector<Column<OutlineRow>> runColumns();

/// Latency against throughput, with the limit, and with the best valid run marked.
ChartData sweepChart(const Sweep& sweep);

} // namespace assay::ui::submission
