// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/snapshot.h"
#include "ui/submission/standing/results_columns.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QTableView;

namespace assay::ui {
class Chart;
class FilterEdit;
} // namespace assay::ui

namespace assay::ui::submission {

/// The table of results under its filters, and the ranking of the selected one.
class ResultsPane : public QWidget {
    Q_OBJECT

public:
    ResultsPane();

    /// Keeps the filters, the order and the selection.
    void setSnapshot(const SnapshotPtr& snapshot);
    /// Forgets them.
    void clear();
    /// Lays a round behind the tree; null takes it away.
    void setPublished(std::shared_ptr<const PublishedRound> published);
    /// Null if there is none.
    const PublishedRound* published() const { return m_published.get(); }
    /// Adds a button beside the filters.
    void addButton(QAction* action);

signals:
    void resultActivated(const std::string& path);
    /// The results belong to the snapshot that was last set.
    void exportRequested(const std::vector<const assay::submission::ResultRecord*>& results);
    /// In place of the last, while a published round is shown.
    void standingExportRequested(const std::string& csv);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void catchUp();
    void rank();
    void fitColumns();
    void refill();
    void select(const std::string& path, bool own);
    void showRanking();
    void requestExport();

    /// That of the rows, which are made only when they come into view.
    SnapshotPtr m_snapshot;
    SnapshotPtr m_latest;
    std::shared_ptr<const PublishedRound> m_published;
    std::vector<Entrant> m_standing;
    /// Those of the chart's bars.
    std::vector<const Entrant*> m_group;
    ColumnModel<ResultsRow>* m_model;
    QTableView* m_view;
    FilterEdit* m_filter;
    QComboBox* m_benchmark;
    QComboBox* m_scenario;
    QCheckBox* m_allPublished;
    QLabel* m_count;
    QHBoxLayout* m_controls;
    Chart* m_chart;
    bool m_fitted = false;
};

} // namespace assay::ui::submission
