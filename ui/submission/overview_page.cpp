// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/overview_page.h"

#include "ui/submission/standing/results_pane.h"
#include "ui/submission/verdicts/detail_pane.h"
#include "ui/submission/verdicts/findings_pane.h"
#include "ui/submission/verdicts/outline_pane.h"
#include "ui/submission/verdicts/owed_pane.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"

#include "ui/submission/paperwork/row_menu.h"
#include <QSplitter>
#include <QTreeView>

namespace assay::ui::submission {

OverviewPage::OverviewPage(const SubmissionDocument& document)
    : m_tree(new OutlinePane), m_detail(new DetailPane(document)), m_table(new ResultsPane)
{
    setAccessibleName(tr("Views of the submission"));
    addView(splitter(qs("overview"), Qt::Horizontal, {m_tree, m_detail}, {4, 3}), tr("Verdicts"),
            tr("The tree of results, with their findings"));
    addView(m_table, tr("Results table"), tr("All results in one table, to sort and export"));
    addOwedView(document);
    setCornerWidget(widgetOf(row()));
    widget(0)->setFocusProxy(m_tree);
    addCommand(this, tr("Go to the next tab"), {}, "Ctrl+T", [this] { showNextView(); });

    connect(&document, &SubmissionDocument::replaced, this, [this] {
        m_tree->clear();
        m_table->clear();
        setCurrentIndex(0);
    });
    connect(&document, &SubmissionDocument::snapshotChanged, this, [this, &document] {
        m_tree->setOutline(outlineOf(document.snapshot()));
        m_table->setSnapshot(document.snapshot());
    });
    addRowMenu(m_tree->view(), document, [this] {
        return m_tree->selected() ? std::optional(rowTargetOf(m_tree->selected()->path)) : std::nullopt;
    });
    connect(m_tree, &OutlinePane::selectionChanged, this, [this] { m_detail->showRow(m_tree->selected()); });
    connect(&m_detail->findings(), &FindingsPane::causeRequested, this, &OverviewPage::showCause);
    connect(&m_detail->findings(), &FindingsPane::fixRequested, this, &OverviewPage::fixRequested);
    connect(m_table, &ResultsPane::resultActivated, this, &OverviewPage::showPath);
    connect(m_table, &ResultsPane::exportRequested, this, &OverviewPage::tableExportRequested);
}

void OverviewPage::addOwedView(const SubmissionDocument& document)
{
    auto* owed = new OwedPane(document);
    addView(owed, tr("Still owed"), tr("The runs and documents that each result still needs"));
    connect(&document, &SubmissionDocument::snapshotChanged, this, [this, owed, &document] {
        const SnapshotPtr& snapshot = document.snapshot();
        setTabVisible(indexOf(owed), snapshot && !snapshot->owed.rows.empty() && !snapshot->owed.items.empty());
    });
    connect(owed, &OwedPane::pathActivated, this, &OverviewPage::showPath);
    connect(&owed->findings(), &FindingsPane::causeRequested, this, &OverviewPage::showCause);
    connect(&owed->findings(), &FindingsPane::fixRequested, this, &OverviewPage::fixRequested);
}

void OverviewPage::addView(QWidget* view, const QString& title, const QString& toolTip)
{
    setTabToolTip(addTab(view, title), tr("%1 (Ctrl+T)").arg(toolTip));
}

void OverviewPage::addCornerButton(QAction* action)
{
    cornerWidget()->layout()->addWidget(actionButton(action, ButtonStyle::Flat));
}

void OverviewPage::showNextView()
{
    int next = (currentIndex() + 1) % count();
    while (!isTabVisible(next)) {
        next = (next + 1) % count();
    }
    setCurrentIndex(next);
    currentWidget()->setFocus();
}

void OverviewPage::showPath(const std::string& path)
{
    setCurrentIndex(0);
    m_tree->select(path);
    m_tree->setFocus();
}

void OverviewPage::showCause(const Finding& finding)
{
    showPath(finding.path);
    m_detail->showCause(finding);
}

} // namespace assay::ui::submission
