// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/suite_pane.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QTreeView>

namespace assay::ui::kneron {

SuitePane::SuitePane()
    : m_model(new SuiteModel(this, suiteColumns())),
      m_view(new QTreeView),
      m_include(new FilterEdit(tr("Include"), m_view)),
      m_exclude(new FilterEdit(tr("Exclude"), m_view)),
      m_failedOnly(new QCheckBox(tr("Failed only"))),
      m_summary(new ElidedLabel(TextStyle::Muted)),
      m_notes(new Chip),
      m_detail(paragraphLabel())
{
    m_include->setToolTip(tr("Keep the cases that have all of these words"));
    m_exclude->setToolTip(tr("Drop the cases that have any of these words"));
    m_failedOnly->setToolTip(tr("Keep the cases that failed, crashed or were not run"));
    setUpTable(m_view, tr("Cases"));
    setEmptyText(m_view, tr("No case passes the filters."));
    shortenNames(m_view, 0);
    m_view->setModel(m_model);
    m_view->setSortingEnabled(true);
    m_view->sortByColumn(m_model->columnCount() - 1, Qt::AscendingOrder);
    setSampleWidths(m_view->header(), {"", "00 no dumps", "000.0"});
    m_detail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(column({widgetOf(row({m_include, m_exclude})), widgetOf(row({m_failedOnly, nullptr, makeMenuButton()})),
                      m_view, widgetOf(row({m_summary, m_notes})), m_detail}));
    setFocusProxy(m_view);

    for (FilterEdit* filter : {m_include, m_exclude}) {
        connect(filter, &FilterEdit::filterChanged, this, &SuitePane::applyFilters);
    }
    connect(m_failedOnly, &QCheckBox::toggled, this, &SuitePane::applyFilters);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        showSummary();
        if (const assay::kneron::SuiteRow* selected = current(); selected && !m_rearranging) {
            emit chosen(*selected);
        }
    });
}

QWidget* SuitePane::makeMenuButton()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Use an allow list…"), this, &SuitePane::chooseAllowList);
    m_dropAllowList = menu->addAction(tr("Stop using the allow list"), this, [this] {
        m_allowList.reset();
        applyFilters();
    });
    menu->addSeparator();
    menu->addAction(tr("Choose the status table and job logs…"), this, &SuitePane::reportsRequested);
    menu->addSeparator();
    m_measure = menu->addAction(tr("Measure all cases in the background"), this, [this] { scoreFrom(0); });
    m_measure->setCheckable(true);
    m_measure->setChecked(true);
    QAction* more = addCommand(this, tr("Lists and reports"), "options", {}, {});
    more->setToolTip(tr("Use an allow list, or choose the reports that say which cases failed"));
    more->setMenu(menu);
    return actionButton(more, ButtonStyle::Flat);
}

void SuitePane::keepingSelection(const std::function<void()>& change)
{
    const QScopedValueRollback rearranging(m_rearranging, true);
    const fs::path selected = current() ? current()->entry.folder : fs::path();
    change();
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_model->rowAt(row).entry.folder == selected) {
            m_view->setCurrentIndex(m_model->index(row, 0));
        }
    }
}

void SuitePane::setSuite(assay::kneron::SuiteOverview overview)
{
    m_notes->set(Status::Warning, qs(counted(overview.notes.size(), "warning")));
    m_notes->setToolTip(plainToolTip(describeNotes(overview.notes)));
    m_notes->setVisible(!overview.notes.empty());
    m_failedOnly->setEnabled(!overview.reports.empty());
    m_failedOnly->setChecked(m_failedOnly->isChecked() && m_failedOnly->isEnabled());
    keepingSelection([&] { m_model->setRows(std::move(overview.rows)); });
    applyFilters();
    scoreFrom(0);
}

void SuitePane::clear()
{
    m_allowList.reset();
    m_include->clear();
    m_exclude->clear();
    setSuite({});
}

void SuitePane::chooseAllowList()
{
    const QString path = chooseFile(this, tr("Choose an allow list: words to look for, a case on each line"));
    if (path.isEmpty()) {
        return;
    }
    auto lines = assay::kneron::readAllowList(toPath(path));
    if (!lines) {
        emit failed(lines.error());
        return;
    }
    m_allowList = std::move(*lines);
    m_allowListName = fromPath(toPath(path).filename());
    applyFilters();
}

void SuitePane::applyFilters()
{
    const assay::kneron::Selection selection{assay::kneron::wordsOf(m_include->text().toStdString()),
                                             assay::kneron::wordsOf(m_exclude->text().toStdString()), m_allowList,
                                             true};
    const auto keeps = [selection, failedOnly = m_failedOnly->isChecked()](const assay::kneron::SuiteRow& row) {
        return selection.keeps(row.entry.name) && (!failedOnly || row.verdict.needsAnotherRun());
    };
    keepingSelection([&] { m_model->setFilter(keeps); });
    m_dropAllowList->setEnabled(m_allowList.has_value());
    showSummary();
}

void SuitePane::scoreFrom(std::size_t row)
{
    const auto& rows = m_model->rows();
    m_scoring.abandon();
    while (row < rows.size() && (!rows[row].entry.isCase() || rows[row].score)) {
        ++row;
    }
    if (row < rows.size() && m_measure->isChecked()) {
        m_scoring.start([folder = rows[row].entry.folder](
                            Progress& progress) { return assay::kneron::scoreCase(folder, progress); },
                        [this, row](Result<assay::kneron::CaseScore> score) {
                            m_model->rows()[row].score =
                                score ? *score : assay::kneron::CaseScore{.problem = score.error().message()};
                            m_model->refresh();
                            scoreFrom(row + 1);
                        });
    }
    showSummary();
}

void SuitePane::showSummary()
{
    std::size_t cases = 0;
    std::size_t shown = 0;
    std::size_t waiting = 0;
    for (const assay::kneron::SuiteRow& row : m_model->rows()) {
        cases += row.entry.isCase() ? 1 : 0;
        waiting += row.entry.isCase() && !row.score ? 1 : 0;
    }
    for (int row = 0; row < m_model->rowCount(); ++row) {
        shown += m_model->rowAt(row).entry.isCase() ? 1 : 0;
    }
    const QString all = qs(counted(cases, "case"));
    QStringList phrases{shown == cases ? all : tr("%1 of %2").arg(shown).arg(all)};
    if (m_allowList) {
        phrases << tr("by %1").arg(m_allowListName);
    }
    if (waiting > 0) {
        phrases << tr("%1 still to measure").arg(waiting);
    }
    m_summary->setText(phrases.join(qs(", ")));
    m_detail->setText(current() ? describeRow(*current()) : QString());
    m_detail->setVisible(!m_detail->text().isEmpty());
}

const assay::kneron::SuiteRow* SuitePane::current() const
{
    const QModelIndexList selected = m_view->selectionModel()->selectedRows();
    return selected.isEmpty() ? nullptr : &m_model->rowAt(selected.first().row());
}

} // namespace assay::ui::kneron
