// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/standing/standing.h"
#include "ui/submission/outline.h"
#include "ui/widgets/chart_data.h"
#include "ui/widgets/column_model.h"

namespace assay::ui::submission {

struct ResultsRow {
    const Entrant* entrant = nullptr;
    const RowState* state = nullptr; ///< Null for a published result.
    /// Its value as a part of the largest of its benchmark, scenario and unit.
    std::optional<double> share;
    bool marked = false;   ///< It is one's own, among published ones.
    bool contested = true; ///< It is one's own, or ranked against one that is.
};
/// In the order of the tree; with a published round, group by group and the best first. `outline` is null for none.
std::vector<ResultsRow> resultsRows(const std::vector<Entrant>& standing, const Outline* outline, bool withPublished);
/// What a filter looks through.
std::string searchTextOf(const ResultsRow& row);

/// The places of the table's columns.
struct ResultsColumn {
    enum : int {
        Submitter,
        Division,
        System,
        Accelerators,
        Model,
        Scenario,
        Value,
        Unit,
        PerAccelerator,
        Rank,
        Verdict,
        Accuracy,
        Power,
        PerWatt,
        Availability,
        Processor
    };
};
ColumnModel<ResultsRow>::Columns resultsColumns();

/// A bar for each member of a group. With `markOwn`, one's own have a colour and a mark of their own.
ChartData rankingChart(const std::vector<const Entrant*>& group, bool markOwn);

} // namespace assay::ui::submission
