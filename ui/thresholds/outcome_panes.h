// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/thresholds/core_names.h"
#include "ui/thresholds/outcome_columns.h"

#include <QWidget>

class QTableView;

namespace assay::ui {
class Chart;
}

namespace assay::ui::thresholds {

/// The outcomes as a table beside a chart, which share their selection.
class OutcomePanes : public QWidget {
    Q_OBJECT

public:
    /// `notes` goes below the table.
    explicit OutcomePanes(QWidget* notes);

    void showOutcomes(const Table& table, const std::vector<Outcome>& outcomes, const QStringList& typedKeys);
    /// Says why there are no limits to show.
    void showNothing(const QString& reason);

signals:
    void valueTyped(const assay::thresholds::Entry& limit, const QString& text);

private:
    ColumnModel<OutcomeRow>* m_model;
    QTableView* m_view;
    Chart* m_chart;
};

} // namespace assay::ui::thresholds
