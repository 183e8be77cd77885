// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/coverage_panes.h"

#include "ui/coverage/gap_lists.h"
#include "ui/coverage/pair_matrix.h"
#include "ui/coverage/score_columns.h"
#include "ui/coverage/trend_chart.h"
#include "ui/coverage/trials_pane.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/views.h"

#include <QHeaderView>
#include <QSplitter>
#include <QTabWidget>
#include <QTableView>

namespace assay::ui::coverage {

CoveragePanes::CoveragePanes()
    : m_scores(new ColumnModel<OperatorInfo>(this)),
      m_scoreView(new QTableView),
      m_uncovered(new UncoveredList),
      m_uncounted(new UncountedList),
      m_trials(new TrialsPane),
      m_tabs(new QTabWidget),
      m_chart(new Chart),
      m_matrix(new PairMatrix)
{
    m_scoreView->setModel(m_scores);
    setUpTable(m_scoreView, tr("Scores of the operators"));
    setEmptyText(m_scoreView, tr("The scores appear as models are read."));
    m_scoreView->setItemDelegate(new BarDelegate(this));
    m_scoreView->sortByColumn(-1, Qt::AscendingOrder);
    m_scoreView->setSortingEnabled(true);

    QLabel* terms = paragraphLabel(
        tr("Calls are distinct if their shapes or attributes differ. The space is how many count as enough, "
           "and the score is the share of that. The mean score is known as vertex diversity, and the share of pairs as "
           "edge diversity."),
        TextStyle::Muted);
    m_tabs->addTab(widgetOf(column({m_scoreView, terms})), tr("Operators"));
    m_tabs->addTab(m_uncovered, tr("Not covered"));
    m_tabs->addTab(m_uncounted, tr("Not counted"));
    m_tabs->addTab(m_trials, tr("Runs"));
    hideTrials();
    m_tabs->setAccessibleName(tr("Lists"));
    m_chart->setAccessibleName(tr("Diversity trends"));
    QSplitter* right = splitter(qs("coverage-plots"), Qt::Vertical, {m_chart, m_matrix}, {1, 2});
    setLayout(row({splitter(qs("coverage-panes"), Qt::Horizontal, {m_tabs, right}, {1, 1})}));
    setFocusProxy(m_tabs);

    connect(m_tabs, &QTabWidget::currentChanged, this, &CoveragePanes::fillCurrentList);
    connect(m_trials, &TrialsPane::finished, this, [this] {
        m_tabs->setTabVisible(m_tabs->indexOf(m_trials), true);
        m_tabs->setCurrentWidget(m_trials);
    });
    connect(m_uncovered, &UncoveredList::pairChosen, m_matrix, &PairMatrix::select);
}

void CoveragePanes::setSets(const ShownSets& sets)
{
    if (std::exchange(m_sets, sets) == sets && !sets.empty()) {
        m_scores->refresh();
    } else {
        m_scores->setRows({operators().begin(), sets.empty() ? operators().begin() : operators().end()},
                          scoreColumns(sets));
    }
    m_scoreView->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    if (m_scores->columnCount() > 0) {
        m_scoreView->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    }
    m_chart->setData(trendChart(sets));
    m_matrix->setSets(sets);
    fillCurrentList();
}

void CoveragePanes::showUncounted()
{
    m_tabs->setCurrentWidget(m_uncounted);
}

void CoveragePanes::hideTrials()
{
    m_trials->job().abandon();
    m_tabs->setTabVisible(m_tabs->indexOf(m_trials), false);
}

void CoveragePanes::fillCurrentList()
{
    if (m_tabs->currentWidget() == m_uncovered) {
        m_uncovered->setSets(m_sets);
    } else if (m_tabs->currentWidget() == m_uncounted) {
        m_uncounted->setSets(m_sets);
    }
}

} // namespace assay::ui::coverage
