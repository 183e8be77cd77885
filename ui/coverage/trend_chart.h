// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"
#include "ui/widgets/chart_data.h"

namespace assay::ui::coverage {

/// Both measures of each set against its operator count. A set has a colour, and a measure a kind of line.
ChartData trendChart(const ShownSets& sets);

} // namespace assay::ui::coverage
