// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/verdict.h"

#include <QWidget>

class QTableView;

namespace assay::ui {
class Chart;
}

namespace assay::ui::threshold_view {

class OutcomeModel;

/// The outcomes as a table beside a chart, which share their selection.
class OutcomePanes : public QWidget {
    Q_OBJECT

public:
    /// `notes` goes below the table.
    explicit OutcomePanes(QWidget* notes);

    void showOutcomes(const thresholds::Table& table, const std::vector<thresholds::Outcome>& outcomes,
                      const QStringList& typedKeys);
    /// Says why there are no limits to show.
    void showNothing(const QString& reason);

signals:
    void valueTyped(const assay::thresholds::Entry& limit, const QString& text);

private:
    OutcomeModel* m_model;
    QTableView* m_view;
    Chart* m_chart;
};

} // namespace assay::ui::threshold_view
