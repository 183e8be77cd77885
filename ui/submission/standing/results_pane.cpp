// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/standing/results_pane.h"

#include "core/base/text.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include "ui/widgets/chart.h"
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QSplitter>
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
    : m_model(new ColumnModel<ResultsRow>(this, resultsColumns())),
      m_view(new QTableView),
      m_filter(new FilterEdit(tr("Filter the table"), m_view)),
      m_benchmark(narrowingBox(tr("Benchmark"), tr("All benchmarks"))),
      m_scenario(narrowingBox(tr("Scenario"), tr("All scenarios"))),
      m_allPublished(new QCheckBox(tr("All published"))),
      m_count(plainLabel({}, TextStyle::Muted)),
      m_controls(row({m_filter, m_benchmark, m_scenario, m_allPublished, m_count})),
      m_chart(new Chart)
{
    setUpTable(m_view, tr("Results table"));
    m_view->setModel(m_model);
    setElideMode(m_view, ResultsColumn::System, Qt::ElideMiddle);
    setElideMode(m_view, ResultsColumn::Model, Qt::ElideMiddle);
    m_view->setItemDelegateForColumn(ResultsColumn::Value, new BarDelegate(this));
    QHeaderView* header = m_view->horizontalHeader();
    header->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    m_chart->setAccessibleName(tr("Ranking"));
    m_allPublished->setToolTip(tr("Also list the published results that none of yours is ranked against"));
    m_allPublished->hide();
    for (const Scenario scenario : allScenarios) {
        m_scenario->addItem(qs(nameOf(scenario)));
    }
    QAction* save = addCommand(this, tr("Export the table…"), "table", "Ctrl+E", [this] { requestExport(); });
    save->setToolTip(tr("Save these rows, in this order, as CSV"));
    addCommand(this, tr("Sort by the current column"), {}, "Ctrl+Shift+S", [this, header] {
        const int column = std::max(0, m_view->currentIndex().column());
        const bool again =
            header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
        header->setSortIndicator(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
    });

    m_controls->addWidget(actionButton(save));
    QVBoxLayout* layout = column();
    layout->addLayout(m_controls);
    layout->addWidget(splitter(qs("ranking"), Qt::Vertical, {m_view, m_chart}, {2, 1}), 1);
    setLayout(layout);
    setFocusProxy(m_view);

    connect(m_filter, &FilterEdit::filterChanged, this, &ResultsPane::refill);
    connect(m_benchmark, &QComboBox::activated, this, &ResultsPane::refill);
    connect(m_scenario, &QComboBox::activated, this, &ResultsPane::refill);
    connect(m_allPublished, &QCheckBox::clicked, this, &ResultsPane::refill);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ResultsPane::showRanking);
    connect(m_chart, &Chart::picked, this, [this](double place) {
        const Entrant* entrant = m_group.at(static_cast<std::size_t>(place));
        select(entrant->path, entrant->own);
    });
    connect(m_view, &QTableView::activated, this, [this](const QModelIndex& index) {
        if (const Entrant& entrant = *m_model->rowAt(index.row()).entrant; entrant.own) {
            emit resultActivated(entrant.path);
        }
    });
}

void ResultsPane::addButton(QAction* action)
{
    m_controls->insertWidget(m_controls->count() - 1, actionButton(action));
}

void ResultsPane::setSnapshot(const SnapshotPtr& snapshot)
{
    m_latest = snapshot;
    if (isVisible() || !snapshot) {
        catchUp();
    }
}

void ResultsPane::catchUp()
{
    if (m_latest == m_snapshot) {
        return;
    }
    // The rows point into the old snapshot until they are replaced.
    const SnapshotPtr old = std::exchange(m_snapshot, m_latest);
    const int scrolled = m_view->verticalScrollBar()->value();
    rank();
    m_view->verticalScrollBar()->setValue(scrolled);
}

void ResultsPane::setPublished(std::shared_ptr<const PublishedRound> published)
{
    m_published = std::move(published);
    const SnapshotPtr old = std::exchange(m_snapshot, m_latest);
    m_allPublished->setVisible(m_published != nullptr);
    m_fitted = false;
    m_view->setCurrentIndex({});
    rank();
}

void ResultsPane::clear()
{
    setSnapshot(nullptr);
    m_filter->clear();
    m_scenario->setCurrentIndex(0);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_fitted = false;
}

void ResultsPane::rank()
{
    const QModelIndex current = m_view->currentIndex();
    const Entrant selected = current.isValid() ? *m_model->rowAt(current.row()).entrant : Entrant();
    const auto outline = outlineOf(m_snapshot);
    std::vector<Entrant> standing =
        outline ? standingOf(m_snapshot->report, m_published.get()) : std::vector<Entrant>();
    m_group.clear();
    m_model->setRows(resultsRows(standing, outline.get(), m_published != nullptr));
    m_standing = std::move(standing);

    std::set<std::string_view> benchmarks;
    std::ranges::transform(m_standing, std::inserter(benchmarks, benchmarks.end()), &Entrant::benchmark);
    benchmarks.erase("");
    const QString chosen = m_benchmark->currentText();
    while (m_benchmark->count() > 1) {
        m_benchmark->removeItem(1);
    }
    for (const std::string_view benchmark : benchmarks) {
        m_benchmark->addItem(qs(benchmark));
    }
    m_benchmark->setCurrentIndex(std::max(0, m_benchmark->findText(chosen)));
    const auto hideUnless = [this](int column, const auto& isFilled) {
        m_view->setColumnHidden(column, std::ranges::none_of(m_standing, isFilled));
    };
    hideUnless(ResultsColumn::Division,
               [this](const Entrant& each) { return each.division != m_standing[0].division; });
    hideUnless(ResultsColumn::Accelerators, [](const Entrant& each) { return each.accelerators > 0; });
    hideUnless(ResultsColumn::PerAccelerator, [](const Entrant& each) { return each.perAccelerator().has_value(); });
    hideUnless(ResultsColumn::Rank, [](const Entrant& each) { return each.groupSize > 1; });
    hideUnless(ResultsColumn::Power, [](const Entrant& each) { return each.power.has_value(); });
    hideUnless(ResultsColumn::PerWatt, [](const Entrant& each) { return each.perWatt().has_value(); });
    m_chart->setVisible(std::ranges::any_of(m_standing, [](const Entrant& each) { return each.groupSize > 1; }));
    refill();
    select(selected.path, selected.own);
    if (isVisible()) {
        fitColumns();
    }
}

void ResultsPane::showEvent(QShowEvent* /*event*/)
{
    catchUp();
    fitColumns();
}

void ResultsPane::fitColumns()
{
    if (m_fitted || m_model->rowCount() == 0) {
        return;
    }
    m_fitted = true;
    setSampleWidths(m_view->horizontalHeader(),
                    {"SubmitterMM", "Division", "A system with a name", "8 × NVIDIA B300-SXM", "llama2-70b-99.9",
                     "SingleStream", "00,000,000", "Latency (ms)", "Per accelerator", "00 of 00", "MM paperwork",
                     "AccuracyM", "0,000.00 millijoules", "Per wattMM", "AvailabilityM",
                     "A processor with a rather long name"});
    m_view->horizontalHeader()->setStretchLastSection(true);
    for (int index = 0; index < m_model->rowCount() && !m_view->currentIndex().isValid(); ++index) {
        if (const Entrant& entrant = *m_model->rowAt(index).entrant; entrant.own && entrant.groupSize > 1) {
            m_view->setCurrentIndex(m_model->index(index, 0));
        }
    }
}

void ResultsPane::refill()
{
    const QModelIndex current = m_view->currentIndex();
    const Entrant* selected = current.isValid() ? m_model->rowAt(current.row()).entrant : nullptr;
    m_model->setFilter([words = WordFilter(m_filter->text()), all = m_allPublished->isChecked(),
                        benchmark = m_benchmark->currentIndex() > 0 ? m_benchmark->currentText().toStdString() : "",
                        scenario = scenarioNamed(m_scenario->currentText().toStdString())](const ResultsRow& row) {
        const Entrant& entrant = *row.entrant;
        return (all || row.contested) && (benchmark.empty() || entrant.benchmark == benchmark) &&
               (!scenario || entrant.scenario == scenario) && (words.isEmpty() || words.matches(searchTextOf(row)));
    });
    m_view->scrollToTop();
    if (selected != nullptr) {
        select(selected->path, selected->own);
    }
    showRanking();
    const auto shown = static_cast<std::size_t>(m_model->rowCount());
    const QString all = qs(counted(m_standing.size(), "result"));
    m_count->setText(shown == m_standing.size() ? all : tr("%1 of %2").arg(numberText(shown), all));
    setEmptyText(m_view, m_standing.empty() ? tr("There are no results.") : tr("Nothing matches the filter."));
}

void ResultsPane::select(const std::string& path, bool own)
{
    for (int index = 0; index < m_model->rowCount(); ++index) {
        if (const Entrant& entrant = *m_model->rowAt(index).entrant; entrant.own == own && entrant.path == path) {
            return m_view->setCurrentIndex(m_model->index(index, std::max(0, m_view->currentIndex().column())));
        }
    }
}

void ResultsPane::showRanking()
{
    const QModelIndex current = m_view->currentIndex();
    const Entrant* entrant = current.isValid() ? m_model->rowAt(current.row()).entrant : nullptr;
    if (std::ranges::count(m_group, entrant) == 0) {
        m_group = groupOf(m_standing, entrant != nullptr ? entrant->group : 0);
        m_chart->setData(rankingChart(m_group, m_published != nullptr));
        m_chart->resetZoom();
    }
    const auto bar = std::ranges::find(m_group, entrant);
    m_chart->setSelected(bar == m_group.end() ? std::nullopt
                                              : std::optional(static_cast<double>(bar - m_group.begin())));
}

void ResultsPane::requestExport()
{
    std::vector<const Entrant*> entrants;
    std::vector<const ResultRecord*> results;
    for (int index = 0; index < m_model->rowCount(); ++index) {
        const ResultsRow& row = m_model->rowAt(index);
        entrants.push_back(row.entrant);
        results.push_back(row.state != nullptr ? row.state->result : nullptr);
    }
    if (m_published) {
        emit standingExportRequested(standingAsCsv(entrants));
    } else {
        emit exportRequested(results);
    }
}

} // namespace assay::ui::submission
