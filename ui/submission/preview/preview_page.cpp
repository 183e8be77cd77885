// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/preview_page.h"

#include "ui/submission/preview/actions_pane.h"
#include "ui/submission/preview/changes_pane.h"
#include "ui/submission/verdicts/findings_pane.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QSplitter>

namespace assay::ui::submission {

PreviewPage::PreviewPage(SubmissionDocument& document)
    : m_document(document),
      m_actions(new ActionsPane),
      m_changes(new ChangesPane),
      m_remaining(new FindingsPane(tr("Needs you"), document)),
      m_remainingSection(new QWidget)
{
    QVBoxLayout* remaining = column();
    remaining->addLayout(row({plainLabel(tr("Needs you"), TextStyle::Heading),
                              plainLabel(tr("What would still be wrong"), TextStyle::Muted), nullptr}));
    remaining->addWidget(m_remaining, 1);
    m_remainingSection->setLayout(remaining);
    m_remainingSection->hide();
    QSplitter* outcome = splitter(qs("outcome"), Qt::Vertical, {m_changes, m_remainingSection}, {4, 5});
    setLayout(column({splitter(qs("preview"), Qt::Horizontal, {m_actions, outcome}, {8, 11})}));
    setFocusProxy(m_actions);

    connect(&document, &SubmissionDocument::previewChanged, this, &PreviewPage::follow);
    connect(m_actions, &ActionsPane::ticked, &document, &SubmissionDocument::setTicked);
    connect(m_actions, &ActionsPane::chosen, m_changes, &ChangesPane::reveal);
    connect(m_changes, &ChangesPane::chosen, m_actions, &ActionsPane::select);
    connect(m_remaining, &FindingsPane::fixRequested, this, &PreviewPage::selectAction);
    connect(m_remaining, &FindingsPane::causeRequested, this, &PreviewPage::causeRequested);
}

void PreviewPage::selectAction(const std::string& actionId)
{
    m_actions->select(actionId);
    m_changes->reveal(actionId, {});
    m_actions->setFocus();
}

void PreviewPage::showEvent(QShowEvent* /*event*/)
{
    follow();
}

void PreviewPage::follow()
{
    // Out of sight, the page only lets go of a plan that is gone.
    if (!isVisible() && m_document.preview()) {
        return;
    }
    m_actions->setAdding(m_document.hasOtherPlanner());
    m_actions->setPreview(m_document.preview(), m_document.planning().running()
                                                    ? tr("Planning…")
                                                    : tr("There is no plan. Reload (F5) makes a new one."));
    if (m_preview != m_document.preview()) {
        m_preview = m_document.preview();
        m_changes->setPreview(m_preview);
        showRemaining();
    }
}

void PreviewPage::showRemaining()
{
    FindingList list{m_preview};
    if (m_preview) {
        for (const Finding& finding : m_preview->plan.after.findings) {
            if (finding.isError()) {
                list.findings.push_back(&finding);
            }
        }
        for (const Finding& note : m_preview->notes) {
            list.findings.push_back(&note);
        }
    }
    m_remainingSection->setVisible(!list.findings.empty());
    m_remaining->setFindings(std::move(list), FindingsPane::Form::Full);
}

} // namespace assay::ui::submission
