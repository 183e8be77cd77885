// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/outcome_panes.h"

#include "ui/thresholds/outcome_chart.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QHeaderView>
#include <QSplitter>
#include <QTableView>

namespace assay::ui::thresholds {
namespace {

/// Typing anywhere in a row goes to its measurement.
class OutcomeView : public QTableView {
protected:
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override
    {
        return QTableView::edit(index.siblingAtColumn(measuredColumn), trigger, event);
    }
};

} // namespace

OutcomePanes::OutcomePanes(QWidget* notes)
    : m_model(new ColumnModel<OutcomeRow>(this)), m_view(new OutcomeView), m_chart(new Chart)
{
    m_model->setRows({}, outcomeColumns([this](const OutcomeRow& row, const QString& text) {
                         // A copy, since the answer replaces the rows.
                         emit valueTyped(Entry(row.outcome.limit), text.trimmed());
                     }));
    m_view->setModel(m_model);
    setUpTable(m_view, tr("Measurements"));
    shortenNames(m_view, 0);
    m_view->setEditTriggers(QTableView::DoubleClicked | QTableView::EditKeyPressed | QTableView::AnyKeyPressed);
    m_view->horizontalHeader()->setMinimumSectionSize(fontMetrics().averageCharWidth() * 11);
    m_chart->setAccessibleName(tr("Measurements against limits"));
    QSplitter* left = splitter(qs("thresholds-notes"), Qt::Vertical, {m_view, notes}, {3, 2});
    setLayout(row({splitter(qs("thresholds-panes"), Qt::Horizontal, {left, m_chart}, {4, 5})}));
    setFocusProxy(m_view);

    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == measuredColumn) {
            m_view->edit(index);
        }
    });
    connect(m_chart, &Chart::picked, this, [this](double x) { m_view->selectRow(int(std::lround(x))); });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] { m_chart->setSelected(std::nullopt); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        m_chart->setSelected(index.isValid() ? std::optional<double>(index.row()) : std::nullopt);
    });
}

void OutcomePanes::showOutcomes(const Table& table, const std::vector<Outcome>& outcomes, const QStringList& typedKeys)
{
    m_chart->setData(outcomeChart(table, outcomes));
    std::vector<OutcomeRow> rows;
    rows.reserve(outcomes.size());
    for (const auto& outcome : outcomes) {
        rows.push_back({qs(table.labelOf(outcome.limit)), outcome, typedKeys.contains(qs(keyText(outcome.limit.key)))});
    }
    // With the same keys, the view keeps its place.
    if (!rows.empty() && std::ranges::equal(rows, m_model->rows(), {}, &OutcomeRow::label, &OutcomeRow::label)) {
        m_model->rows() = std::move(rows);
        m_model->refresh();
    } else {
        m_model->setRows(std::move(rows));
    }
    fitColumns(m_view);
}

void OutcomePanes::showNothing(const QString& reason)
{
    setEmptyText(m_view, reason);
    showOutcomes({}, {}, {});
}

} // namespace assay::ui::thresholds
