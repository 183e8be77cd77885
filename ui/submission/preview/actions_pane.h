// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/preview/actions_model.h"

#include <QWidget>

class QLabel;
class QTreeView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::submission {

class TextCard;

/// The actions of a plan above a card with the selected one's reason, file operations and diffs.
class ActionsPane : public QWidget {
    Q_OBJECT

public:
    ActionsPane();

    /// Keeps the selection, the folds and the scroll position. `absence` is what to say if it is null.
    void setPreview(PreviewPtr preview, const QString& absence);
    /// Whether the actions add runs, and so are not called fixes.
    void setAdding(bool adding);
    /// Lifts the filter if it hides the action.
    void select(const std::string& actionId);

signals:
    void ticked(const std::vector<std::string>& actionIds, bool on);
    /// The user has selected the action for this path.
    void chosen(const std::string& actionId, const std::string& path);

private:
    void refill();
    void showSelected();

    PreviewPtr m_preview;
    QLabel* m_title;
    ActionsModel* m_model;
    QTreeView* m_view;
    FilterEdit* m_filter;
    TextCard* m_card;
    bool m_adding = false;
    bool m_selecting = false;
};

} // namespace assay::ui::submission
