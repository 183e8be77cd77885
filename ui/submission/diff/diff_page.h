// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/diff/diff.h"
#include "ui/submission/wording.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;
class QTabWidget;

namespace assay::ui {
class Chart;
class FilterEdit;
} // namespace assay::ui

namespace assay::ui::submission {

class TextCard;

/// What differs between two trees: a tab each for results, systems and findings.
class DiffPage : public QWidget {
    Q_OBJECT

public:
    /// A finding that came or went.
    struct Moved {
        const Finding* finding = nullptr;
        bool came = false;
    };

    DiffPage();

    /// Null for none. It keeps the filters.
    void setDiff(std::shared_ptr<const TreeDiff> diff);
    void clearFilters();

signals:
    void resultActivated(const assay::submission::ResultDiff& result);
    void findingActivated(const assay::submission::Finding& finding, bool came);

private:
    QWidget* makeResultsTab();
    QWidget* makeSystemsTab();
    QWidget* makeFindingsTab();
    void filterResults();
    void showResult();

    std::shared_ptr<const TreeDiff> m_diff;
    QLabel* m_summary;
    QTabWidget* m_tabs;
    ColumnModel<const ResultDiff*>* m_results;
    ColumnModel<const SystemDiff*>* m_systems;
    ColumnModel<Moved>* m_findings;
    QTableView* m_resultsView;
    QTableView* m_systemsView;
    QTableView* m_findingsView;
    FilterEdit* m_filter;
    QComboBox* m_kind;
    Chart* m_chart;
    TextCard* m_card;
    /// The results of the chart's bars.
    std::vector<const ResultDiff*> m_bars;
};

} // namespace assay::ui::submission
