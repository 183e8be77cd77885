// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QTableView;
class QTabWidget;

namespace assay::ui {
class Chart;
}

namespace assay::ui::coverage {

class PairMatrix;
class TrialsPane;
class UncountedList;
class UncoveredList;

/// Every view of one or two sets: scores and lists on the left, the trends and the pairs on the right.
class CoveragePanes : public QWidget {
    Q_OBJECT

public:
    CoveragePanes();

    void setSets(const ShownSets& sets);
    void showUncounted();
    /// Its tab appears when it has results, and goes with hideTrials().
    TrialsPane& trials() { return *m_trials; }
    void hideTrials();

private:
    void fillCurrentList();

    ShownSets m_sets;
    ColumnModel<OperatorInfo>* m_scores;
    QTableView* m_scoreView;
    UncoveredList* m_uncovered;
    UncountedList* m_uncounted;
    TrialsPane* m_trials;
    QTabWidget* m_tabs;
    Chart* m_chart;
    PairMatrix* m_matrix;
};

} // namespace assay::ui::coverage
