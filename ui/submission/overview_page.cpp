// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/overview_page.h"

#include "ui/submission/detail_pane.h"
#include "ui/submission/findings_pane.h"
#include "ui/submission/outline_pane.h"
#include "ui/submission/results_pane.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"

#include <QSplitter>

namespace assay::ui::submissions {

OverviewPage::OverviewPage(const Document& document)
    : m_tree(new OutlinePane), m_detail(new DetailPane(document)), m_table(new ResultsPane)
{
    setAccessibleName(tr("Views of the submission"));
    addTab(splitter(qs("overview"), Qt::Horizontal, {m_tree, m_detail}, {4, 3}), tr("Verdicts"));
    addTab(m_table, tr("Results table"));
    widget(0)->setFocusProxy(m_tree);
    setTabToolTip(0, tr("The tree of results, with their findings (Ctrl+T)"));
    setTabToolTip(1, tr("All results in one table, to sort and export (Ctrl+T)"));
    addCommand(this, tr("Switch between the tree and the table"), {}, "Ctrl+T", [this] {
        setCurrentIndex(1 - currentIndex());
        currentWidget()->setFocus();
    });

    connect(&document, &Document::replaced, this, [this] {
        m_tree->clear();
        m_table->clear();
        setCurrentIndex(0);
    });
    connect(&document, &Document::inspectionChanged, this, [this, &document] {
        m_tree->setOutline(outlineOf(document.inspection()));
        m_table->setInspection(document.inspection());
    });
    connect(m_tree, &OutlinePane::selectionChanged, this, [this] { m_detail->showRow(m_tree->selected()); });
    connect(&m_detail->findings(), &FindingsPane::causeRequested, this, &OverviewPage::showCause);
    connect(&m_detail->findings(), &FindingsPane::fixRequested, this, &OverviewPage::fixRequested);
    connect(m_table, &ResultsPane::resultActivated, this, &OverviewPage::showPath);
    connect(m_table, &ResultsPane::exportRequested, this, &OverviewPage::tableExportRequested);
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

} // namespace assay::ui::submissions
