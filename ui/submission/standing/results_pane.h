// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/snapshot.h"
#include "ui/submission/standing/results_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTableView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::submission {

/// The table of results under its filters.
class ResultsPane : public QWidget {
    Q_OBJECT

public:
    ResultsPane();

    /// Keeps the filters, the order and the selection.
    void setSnapshot(const SnapshotPtr& snapshot);
    /// Forgets them.
    void clear();

signals:
    void resultActivated(const std::string& path);
    /// The results belong to the snapshot that was last set.
    void exportRequested(const std::vector<const assay::submission::ResultRecord*>& results);

protected:
    void showEvent(QShowEvent* event) override;

private:
    ResultsModel::Query query() const;
    void refill();

    SnapshotPtr m_snapshot;
    ResultsModel* m_model;
    QTableView* m_view;
    FilterEdit* m_filter;
    QComboBox* m_benchmark;
    QComboBox* m_scenario;
    QLabel* m_count;
    bool m_fitted = false;
};

} // namespace assay::ui::submission
