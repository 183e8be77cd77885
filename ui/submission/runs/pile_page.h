// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/details.h"
#include "ui/submission/document.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QComboBox;
class QTableView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::submission {

class ChartStack;
class DetailPane;

/// A pile of loose runs: their list, the sweep of the selected one, and the same pages as a result has.
class PilePage : public QWidget {
    Q_OBJECT

public:
    explicit PilePage(const SubmissionDocument& document);

signals:
    /// Empty to have each log tell.
    void benchmarkChosen(const std::string& name);

private:
    void refill();
    void offerBenchmarks();
    void applyFilter();
    void select(const std::string& path);
    void showSelected();

    const SubmissionDocument& m_document;
    SnapshotPtr m_snapshot;
    std::string m_selectedPath;
    std::vector<Sweep> m_sweeps;
    ColumnModel<OutlineRow>* m_model;
    QTableView* m_view;
    FilterEdit* m_filter;
    QComboBox* m_benchmark;
    ChartStack* m_charts;
    DetailPane* m_detail;
};

} // namespace assay::ui::submission
