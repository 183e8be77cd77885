// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"
#include "ui/submission/verdicts/findings_model.h"

#include <QWidget>

class QTreeView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::submission {

class TextCard;

/// A list of findings above a card that spells out the selected one, with its fix if it has one.
class FindingsPane : public QWidget {
    Q_OBJECT

public:
    enum class Form {
        Full,    ///< With a filter; the list takes all the room.
        Compact, ///< As high as a few rows and the card.
    };

    FindingsPane(const QString& name, const SubmissionDocument& document);

    /// The selected finding stays selected if it is among them.
    void setFindings(FindingList list, Form form);
    void select(const Finding& finding);
    /// Null if there is none.
    const Finding* selected() const;

signals:
    void selectionChanged();
    void causeRequested(const assay::submission::Finding& finding);
    void fixRequested(const std::string& actionId);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeButtons();
    const Action* offeredFix() const;
    std::optional<FormPlace> formPlace() const;
    void requestForm();
    void refill();
    void fitList();
    void showSelected();
    void requestCause();
    void copySelected();

    const SubmissionDocument& m_document;
    FindingList m_list;
    Form m_form = Form::Full;
    FindingsModel* m_model;
    QTreeView* m_view;
    FilterEdit* m_filter;
    TextCard* m_card;
    QAction* m_unfold = nullptr;
    QAction* m_cause = nullptr;
    QAction* m_fix = nullptr;
    QAction* m_editForm = nullptr;
    QWidget* m_buttons;
};

} // namespace assay::ui::submission
