// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/runs/pile_page.h"

#include "ui/submission/runs/run_columns.h"
#include "ui/submission/verdicts/detail_pane.h"
#include "ui/submission/verdicts/findings_pane.h"
#include "ui/submission/verdicts/plots.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QHeaderView>
#include <QScrollBar>
#include <QSplitter>
#include <QTableView>

namespace assay::ui::submission {

PilePage::PilePage(const SubmissionDocument& document)
    : m_document(document),
      m_model(new ColumnModel<OutlineRow>(this, runColumns())),
      m_view(new QTableView),
      m_filter(new FilterEdit(tr("Filter the runs"), m_view)),
      m_benchmark(choiceBox(tr("Benchmark of the runs"), tr("Judge all runs as this benchmark (--benchmark)"))),
      m_charts(new ChartStack(Qt::Horizontal)),
      m_detail(new DetailPane(document))
{
    setUpTable(m_view, tr("Runs"));
    m_view->setModel(m_model);
    m_view->horizontalHeader()->setSortIndicator(0, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    shortenNames(m_view, 0);
    setSampleWidths(m_view->horizontalHeader(),
                    {"", "valid, 1 warning", "llama2-70b-99.9", "SingleStream", "performance", "00,000.0 Samples/sM"});
    setElideMode(m_view, m_model->columnCount() - 1, Qt::ElideLeft);
    setEmptyText(m_view, tr("Nothing matches the filter."));
    m_benchmark->setMaxVisibleItems(24);

    QVBoxLayout* list = column();
    list->addLayout(row({m_filter, m_benchmark}));
    list->addWidget(splitter(qs("sweep"), Qt::Vertical, {m_view, m_charts}, {3, 2}));
    setLayout(column({splitter(qs("pile"), Qt::Horizontal, {widgetOf(list), m_detail}, {62, 38})}));
    setFocusProxy(m_view);

    connect(&document, &SubmissionDocument::replaced, this, [this] {
        m_selectedPath.clear();
        m_filter->clear();
    });
    connect(&document, &SubmissionDocument::snapshotChanged, this, &PilePage::refill);
    connect(m_filter, &FilterEdit::filterChanged, this, &PilePage::applyFilter);
    connect(m_benchmark, &QComboBox::activated, this,
            [this] { emit benchmarkChosen(m_benchmark->currentData().toString().toStdString()); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PilePage::showSelected);
    connect(&m_detail->findings(), &FindingsPane::causeRequested, m_detail, &DetailPane::showCause);
    connect(m_charts, &ChartStack::picked, this, [this](double throughput) {
        const auto& points = m_sweeps.front().points;
        const auto point =
            std::ranges::find(points, throughput, [](const Sweep::Point& each) { return *each.run->value; });
        if (point != points.end()) {
            const std::string path = point->run->path;
            m_filter->clear();
            m_filter->flush();
            select(path);
        }
    });
}

void PilePage::refill()
{
    const SnapshotPtr& now = m_document.snapshot();
    const SnapshotPtr earlier = std::exchange(m_snapshot, now && now->isPile ? now : nullptr);
    std::vector<OutlineRow> rows;
    if (m_snapshot) {
        const Report& report = m_snapshot->report;
        std::ranges::transform(report.results, std::back_inserter(rows),
                               [&](const ResultRecord& run) { return rowOfRun(report, run); });
        offerBenchmarks();
    }
    // A new pile opens at the end of its sweep, or else at what went wrong.
    if (m_selectedPath.empty()) {
        auto first = std::ranges::find_if(rows, [](const OutlineRow& row) {
            return row.state().result->run->best && row.state().result->scenario >= Scenario::Server;
        });
        first = first != rows.end()
                    ? first
                    : std::ranges::find(rows, Status::Error, [](const OutlineRow& row) { return row.state().status; });
        m_selectedPath = first != rows.end() ? first->path : "";
    }
    const int scrolled = m_view->verticalScrollBar()->value();
    m_model->setRows(std::move(rows));
    select(m_selectedPath);
    if (earlier && m_snapshot && earlier->request.folder == m_snapshot->request.folder) {
        m_view->verticalScrollBar()->setValue(scrolled);
    }
}

void PilePage::offerBenchmarks()
{
    QStringList names{QString()};
    for (const auto& [name, benchmark] : m_snapshot->submission.round->benchmarks) {
        names.append(qs(name));
    }
    // The box may be open while runs arrive.
    if (m_benchmark->count() != names.size() || m_benchmark->itemText(m_benchmark->count() - 1) != names.last()) {
        m_benchmark->clear();
        for (const QString& name : names) {
            m_benchmark->addItem(name.isEmpty() ? tr("Benchmark from each log") : name, name);
        }
    }
    m_benchmark->setCurrentIndex(std::max(0, m_benchmark->findData(qs(m_snapshot->request.benchmark))));
}

void PilePage::applyFilter()
{
    m_model->setFilter([words = WordFilter(m_filter->text()), columns = runColumns()](const OutlineRow& row) {
        QString text;
        for (const Column<OutlineRow>& each : columns) {
            text += each.text(row) + u' ';
        }
        return words.matches(searchable(text.toStdString()));
    });
    select(m_selectedPath);
}

void PilePage::select(const std::string& path)
{
    const auto& rows = m_model->rows();
    const auto found = std::ranges::find(rows, path, &OutlineRow::path);
    const QModelIndex index = found == rows.end() ? QModelIndex() : m_model->indexOf(found - rows.begin());
    if (m_model->rowCount() == 0) {
        showSelected();
    }
    m_view->setCurrentIndex(index.isValid() ? index : m_model->index(0, 0));
}

void PilePage::showSelected()
{
    const QModelIndex index = m_view->currentIndex();
    const OutlineRow* row = index.isValid() ? &m_model->rowAt(index.row()) : nullptr;
    m_detail->showRow(row);
    m_sweeps.clear();
    if (row != nullptr) {
        const ResultRecord& run = *row->state().result;
        m_selectedPath = row->path;
        m_sweeps = sweepsOf(m_snapshot->submission, m_snapshot->report, run);
        std::vector<ChartData> charts;
        std::ranges::transform(m_sweeps, std::back_inserter(charts), sweepChart);
        m_charts->showCharts(std::move(charts), run.value);
    }
    m_charts->setVisible(!m_sweeps.empty());
}

} // namespace assay::ui::submission
