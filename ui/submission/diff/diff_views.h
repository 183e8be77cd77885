// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/diff/diff_page.h"
#include "ui/submission/text_card.h"
#include "ui/widgets/chart_data.h"

/// How the parts of a diff read in tables, cards and the chart.
namespace assay::ui::submission {

ColumnModel<const ResultDiff*>::Columns resultChangeColumns();
ColumnModel<const SystemDiff*>::Columns systemChangeColumns();
ColumnModel<DiffPage::Moved>::Columns movedFindingColumns();

std::vector<TextCard::Line> linesOf(const TreeDiff& diff, const ResultDiff& result);
std::vector<TextCard::Line> linesOf(const SystemDiff& system);

/// A bar for each result, in this order.
ChartData gainsChart(const std::vector<const ResultDiff*>& results);

} // namespace assay::ui::submission
