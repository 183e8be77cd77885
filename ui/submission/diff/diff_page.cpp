// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/diff/diff_page.h"

#include "core/submission/diff/diff_reports.h"
#include "ui/submission/diff/diff_views.h"
#include "ui/submission/finding_lines.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QComboBox>
#include <QHeaderView>
#include <QSplitter>
#include <QTabWidget>
#include <QTableView>

namespace assay::ui::submission {
namespace {

QTableView* sortableTable(TableModel* model, const QString& name, std::initializer_list<const char*> samples)
{
    auto* view = new QTableView;
    setUpTable(view, name);
    view->setModel(model);
    view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    view->setSortingEnabled(true);
    setSampleWidths(view->horizontalHeader(), samples);
    return view;
}

/// A filtered table beside the card of its current row.
template <typename Row, typename TextOf, typename LinesOf>
QWidget* listTab(const QString& name, ColumnModel<Row>* model, QTableView* view, TextOf textOf, LinesOf lines)
{
    auto* filter = new FilterEdit(QObject::tr("Filter the %1").arg(name), view);
    auto* card = new TextCard(QObject::tr("Details of the %1").arg(name));
    setEmptyText(view, QObject::tr("Nothing matches the filter."));
    QObject::connect(filter, &FilterEdit::filterChanged, model, [=](const QString& typed) {
        model->setFilter(
            [textOf, words = WordFilter(typed)](const Row& row) { return words.matches(searchable(textOf(row))); });
        view->setCurrentIndex(model->index(0, 0));
    });
    QObject::connect(model, &QAbstractItemModel::modelReset, card, [card] { card->setLines({}); });
    QObject::connect(
        view->selectionModel(), &QItemSelectionModel::currentRowChanged, card, [=](const QModelIndex& index) {
            card->setLines(index.isValid() ? lines(model->rowAt(index.row())) : std::vector<TextCard::Line>());
        });
    QWidget* tab = splitter(qs("diff-") + name, Qt::Horizontal, {widgetOf(column({filter, view})), card}, {5, 2});
    tab->setFocusProxy(view);
    return tab;
}

} // namespace

DiffPage::DiffPage()
    : m_summary(paragraphLabel()),
      m_tabs(new QTabWidget),
      m_results(new ColumnModel<const ResultDiff*>(this, resultChangeColumns())),
      m_systems(new ColumnModel<const SystemDiff*>(this, systemChangeColumns())),
      m_findings(new ColumnModel<Moved>(this, movedFindingColumns())),
      m_resultsView(sortableTable(m_results, tr("Changed results"),
                                  {"MM re-run, now failed", "A long submitter", "", "llama2-70b-99.9 MM",
                                   "SingleStream", "00,000,000", "00,000,000", "Latency (ms)", "+0,000.0%"})),
      m_systemsView(sortableTable(m_systems, tr("Paired systems"),
                                  {"by accelerator and count", "SubmitterMM", "", "", "FieldsM"})),
      m_findingsView(sortableTable(m_findings, tr("Findings that came or went"),
                                   {"MM warning came", "", "Submitter/system/model/Scenario"})),
      m_filter(new FilterEdit(tr("Filter the results"), m_resultsView)),
      m_kind(choiceBox(tr("Kind of change"), tr("Show the results that changed in one way"),
                       {tr("All differences"), tr("Changed"), tr("Removed"), tr("Added"), tr("Unchanged")})),
      m_chart(new Chart),
      m_card(new TextCard(tr("Selected change")))
{
    m_tabs->setAccessibleName(tr("Views of the comparison"));
    m_tabs->addTab(makeResultsTab(), {});
    m_tabs->addTab(makeSystemsTab(), {});
    m_tabs->addTab(makeFindingsTab(), {});
    addCommand(this, tr("Go to the next tab"), {}, "Ctrl+T", [this] {
        int next = m_tabs->currentIndex();
        do {
            next = (next + 1) % m_tabs->count();
        } while (!m_tabs->isTabVisible(next));
        m_tabs->setCurrentIndex(next);
        m_tabs->currentWidget()->setFocus();
    });
    QVBoxLayout* layout = column({m_summary});
    layout->addWidget(m_tabs, 1);
    setLayout(layout);
    setFocusProxy(m_resultsView);
}

QWidget* DiffPage::makeResultsTab()
{
    m_chart->setAccessibleName(tr("Gains and losses"));
    setElideMode(m_resultsView, 2, Qt::ElideMiddle);
    connect(m_filter, &FilterEdit::filterChanged, this, &DiffPage::filterResults);
    connect(m_kind, &QComboBox::activated, this, &DiffPage::filterResults);
    connect(m_resultsView->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &DiffPage::showResult);
    connect(m_resultsView, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit resultActivated(*m_results->rowAt(index.row())); });
    connect(m_chart, &Chart::picked, this, [this](double place) {
        const auto& rows = m_results->rows();
        const auto item = std::ranges::find(rows, m_bars.at(static_cast<std::size_t>(place))) - rows.begin();
        m_resultsView->setCurrentIndex(m_results->indexOf(static_cast<std::size_t>(item)));
    });
    QVBoxLayout* table = column();
    table->addLayout(row({m_filter, m_kind}));
    table->addWidget(m_resultsView);
    QWidget* below = splitter(qs("diff-details"), Qt::Horizontal, {m_chart, m_card}, {5, 4});
    QWidget* tab = splitter(qs("diff-results"), Qt::Vertical, {widgetOf(table), below}, {3, 2});
    tab->setFocusProxy(m_resultsView);
    return tab;
}

QWidget* DiffPage::makeSystemsTab()
{
    setElideMode(m_systemsView, 3, Qt::ElideMiddle);
    setElideMode(m_systemsView, 2, Qt::ElideMiddle);
    return listTab(
        qs("systems"), m_systems, m_systemsView,
        [](const SystemDiff* system) { return system->before + " " + system->after + " " + pairingText(*system); },
        [](const SystemDiff* system) { return linesOf(*system); });
}

QWidget* DiffPage::makeFindingsTab()
{
    setElideMode(m_findingsView, 2, Qt::ElideMiddle);
    connect(m_findingsView, &QTableView::activated, this, [this](const QModelIndex& index) {
        const Moved& moved = m_findings->rowAt(index.row());
        emit findingActivated(*moved.finding, moved.came);
    });
    return listTab(
        qs("findings"), m_findings, m_findingsView,
        [](const Moved& moved) { return (moved.came ? "came " : "went ") + findingAsText(*moved.finding); },
        [](const Moved& moved) { return linesOf(*moved.finding); });
}

void DiffPage::setDiff(std::shared_ptr<const TreeDiff> diff)
{
    std::vector<const ResultDiff*> results;
    std::vector<const SystemDiff*> systems;
    std::vector<Moved> findings;
    if (diff) {
        results = changesByGain(*diff);
        for (const ResultDiff& result : diff->results) {
            if (result.change == ChangeKind::Same) {
                results.push_back(&result);
            }
        }
        for (const SystemDiff& system : diff->systems) {
            if (isWorthShowing(*diff, system) || system.pairedBy == SystemDiff::PairedBy::Nothing) {
                systems.push_back(&system);
            }
        }
        std::ranges::stable_partition(systems,
                                      [&](const SystemDiff* system) { return isWorthShowing(*diff, *system); });
        std::ranges::transform(diff->newFindings, std::back_inserter(findings),
                               [](auto* each) { return Moved{each, true}; });
        std::ranges::transform(diff->goneFindings, std::back_inserter(findings),
                               [](auto* each) { return Moved{each, false}; });
        std::ranges::stable_partition(findings, [](const Moved& moved) { return moved.finding->isError(); });
    }
    const auto name = [this](int tab, const QString& title, std::size_t count) {
        m_tabs->setTabText(tab, qs("%1 (%2)").arg(title, numberText(count)));
        m_tabs->setTabVisible(tab, tab == 0 || count > 0);
    };
    name(0, tr("Results"), diff ? results.size() - diff->count(ChangeKind::Same) : 0);
    name(1, tr("Systems"), systems.size());
    name(2, tr("Findings"), findings.size());
    m_summary->setText(diff ? qs(summaryOf(*diff)) : QString());
    m_chart->setVisible(
        std::ranges::any_of(results, [](const ResultDiff* each) { return each->gainPercent.value_or(0) != 0; }));
    // The old rows point into the old diff until they are replaced.
    std::swap(m_diff, diff);
    m_results->setRows(std::move(results));
    m_systems->setRows(std::move(systems));
    m_findings->setRows(std::move(findings));
    m_systemsView->setCurrentIndex(m_systems->index(0, 0));
    m_findingsView->setCurrentIndex(m_findings->index(0, 0));
    filterResults();
}

void DiffPage::clearFilters()
{
    for (FilterEdit* filter : findChildren<FilterEdit*>()) {
        filter->clear();
        filter->flush();
    }
    m_kind->setCurrentIndex(0);
    m_tabs->setCurrentIndex(0);
}

void DiffPage::filterResults()
{
    m_results->setFilter([words = WordFilter(m_filter->text()),
                          kind = m_kind->currentIndex()](const ResultDiff* result) {
        return (kind == 0 ? result->change != ChangeKind::Same : result->change == static_cast<ChangeKind>(kind - 1)) &&
               (words.isEmpty() || words.matches(searchable(result->record().path + " " + changeText(*result))));
    });
    m_bars.clear();
    for (int index = 0; index < m_results->rowCount(); ++index) {
        if (m_results->rowAt(index)->gainPercent.value_or(0) != 0) {
            m_bars.push_back(m_results->rowAt(index));
        }
    }
    std::ranges::stable_sort(m_bars, {}, &ResultDiff::gainPercent);
    m_chart->setData(gainsChart(m_bars));
    m_chart->resetZoom();
    const bool unfiltered = m_filter->text().isEmpty() && m_kind->currentIndex() == 0;
    setEmptyText(m_resultsView, unfiltered ? tr("No result differs.") : tr("Nothing matches the filter."));
    m_resultsView->setCurrentIndex(m_results->index(0, 0));
    showResult();
}

void DiffPage::showResult()
{
    const QModelIndex current = m_resultsView->currentIndex();
    const ResultDiff* result = current.isValid() ? m_results->rowAt(current.row()) : nullptr;
    m_card->setLines(result != nullptr ? linesOf(*m_diff, *result) : std::vector<TextCard::Line>());
    const auto bar = std::ranges::find(m_bars, result);
    m_chart->setSelected(bar == m_bars.end() ? std::nullopt : std::optional(static_cast<double>(bar - m_bars.begin())));
}

} // namespace assay::ui::submission
