// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

#include <QWidget>

namespace assay::ui::submission {

class ActionsPane;
class ChangesPane;
class FindingsPane;

/// The plan of a document: its fixes, the tree before and after, and what is left for the user.
class PreviewPage : public QWidget {
    Q_OBJECT

public:
    explicit PreviewPage(SubmissionDocument& document);

    void selectAction(const std::string& actionId);

signals:
    void causeRequested(const assay::submission::Finding& finding);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void follow();
    void showRemaining();

    SubmissionDocument& m_document;
    PreviewPtr m_preview;
    ActionsPane* m_actions;
    ChangesPane* m_changes;
    FindingsPane* m_remaining;
    QWidget* m_remainingSection;
};

} // namespace assay::ui::submission
