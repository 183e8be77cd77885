// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/standing/results_pane.h"

#include "core/base/text.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace assay::ui::submission {
namespace {

QComboBox* narrowingBox(const QString& name, const QString& all)
{
    QComboBox* box = choiceBox(name, QObject::tr("Show the results of one %1").arg(name.toLower()), {all});
    box->setMaxVisibleItems(24);
    return box;
}

} // namespace

ResultsPane::ResultsPane()
    : m_model(new ResultsModel(this)),
      m_view(new QTableView),
      m_filter(new FilterEdit(tr("Filter the table"), m_view)),
      m_benchmark(narrowingBox(tr("Benchmark"), tr("All benchmarks"))),
      m_scenario(narrowingBox(tr("Scenario"), tr("All scenarios"))),
      m_count(plainLabel({}, TextStyle::Muted))
{
    setUpTable(m_view, tr("Results table"));
    m_view->setModel(m_model);
    setElideMode(m_view, ResultsModel::System, Qt::ElideMiddle);
    setElideMode(m_view, ResultsModel::Model, Qt::ElideMiddle);
    m_view->setItemDelegateForColumn(ResultsModel::Value, new BarDelegate(this));
    QHeaderView* header = m_view->horizontalHeader();
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorShown(true);
    for (const Scenario scenario : allScenarios) {
        m_scenario->addItem(qs(nameOf(scenario)));
    }
    QAction* save = addCommand(this, tr("Export the table…"), "table", "Ctrl+E",
                               [this] { emit exportRequested(m_model->results()); });
    save->setToolTip(tr("Save these rows, in this order, as CSV"));
    addCommand(this, tr("Sort by the current column"), {}, "Ctrl+Shift+S", [this, header] {
        const int column = std::max(0, m_view->currentIndex().column());
        const bool again =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
        header->setSortIndicator(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
    });

    QVBoxLayout* layout = column();
    layout->addLayout(row({m_filter, m_benchmark, m_scenario, m_count, actionButton(save)}));
    layout->addWidget(m_view);
    setLayout(layout);
    setFocusProxy(m_view);

    connect(m_filter, &FilterEdit::filterChanged, this, &ResultsPane::refill);
    connect(m_benchmark, &QComboBox::activated, this, &ResultsPane::refill);
    connect(m_scenario, &QComboBox::activated, this, &ResultsPane::refill);
    connect(header, &QHeaderView::sortIndicatorChanged, this, &ResultsPane::refill);
    connect(m_view, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit resultActivated(m_model->resultAt(index.row()).path); });
}

void ResultsPane::setSnapshot(const SnapshotPtr& snapshot)
{
    m_snapshot = snapshot;
    std::set<std::string_view> benchmarks;
    for (const ResultRecord& result :
         snapshot ? std::span(snapshot->report.results) : std::span<const ResultRecord>()) {
        benchmarks.insert(result.benchmark);
    }
    benchmarks.erase("");
    const QString chosen = m_benchmark->currentText();
    while (m_benchmark->count() > 1) {
        m_benchmark->removeItem(1);
    }
    for (const std::string_view benchmark : benchmarks) {
        m_benchmark->addItem(qs(benchmark));
    }
    m_benchmark->setCurrentIndex(std::max(0, m_benchmark->findText(chosen)));
    const int scrolled = m_view->verticalScrollBar()->value();
    refill();
    m_view->verticalScrollBar()->setValue(scrolled);
}

void ResultsPane::clear()
{
    setSnapshot(nullptr);
    m_filter->clear();
    m_scenario->setCurrentIndex(0);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_fitted = false;
}

void ResultsPane::showEvent(QShowEvent* /*event*/)
{
    if (!m_fitted && m_model->rowCount() > 0) {
        m_fitted = true;
        const auto hideUnless = [this](int column, const auto& isFilled) {
            m_view->setColumnHidden(column, std::ranges::none_of(m_snapshot->report.results, isFilled));
        };
        hideUnless(ResultsModel::Power, [](const ResultRecord& result) { return result.power.has_value(); });
        hideUnless(ResultsModel::Accelerators,
                   [](const ResultRecord& result) { return !acceleratorsOf(result).empty(); });
        const char* model = m_view->isColumnHidden(ResultsModel::Accelerators) ? "" : "llama2-70b-99.9";
        setSampleWidths(m_view->horizontalHeader(),
                        {"SubmitterM", "DivisionM", "", "8 × Accelerator with a name", model, "SingleStream",
                         "0,000,000", "Latency (ms)", "AccuracyM", "0,000.00 Watts", "MMi warning"});
    }
}

ResultsModel::Query ResultsPane::query() const
{
    const QHeaderView* header = m_view->horizontalHeader();
    return {WordFilter(m_filter->text()),
            m_benchmark->currentIndex() > 0 ? m_benchmark->currentText().toStdString() : std::string(),
            scenarioNamed(m_scenario->currentText().toStdString()), header->sortIndicatorSection(),
            header->sortIndicatorOrder()};
}

void ResultsPane::refill()
{
    const QModelIndex current = m_view->currentIndex();
    const std::string selected = current.isValid() ? m_model->resultAt(current.row()).path : std::string();
    m_model->show(outlineOf(m_snapshot), query());
    const auto shown = m_model->results();
    const auto found = std::ranges::find(shown, selected, &ResultRecord::path);
    m_view->setCurrentIndex(m_model->index(static_cast<int>(found - shown.begin()), current.column()));
    m_view->scrollToTop();
    const std::size_t total = m_snapshot ? m_snapshot->report.results.size() : 0;
    const QString all = qs(counted(total, "result"));
    m_count->setText(shown.size() == total ? all : tr("%1 of %2").arg(numberText(shown.size()), all));
    setEmptyText(m_view, total == 0 ? tr("There are no results.") : tr("Nothing matches the filter."));
}

} // namespace assay::ui::submission
