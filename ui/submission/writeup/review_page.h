// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/writeup/notes.h"
#include "ui/submission/wording.h"
#include "ui/widgets/column_model.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QTableView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::submission {

class TextCard;

/// The findings with their marks, beside the selected one with its note.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    /// Stores an edit and changes the items. Returns whether that worked.
    using Editor = std::function<bool(const std::vector<ReviewItem*>& items, const NoteEdit& edit)>;

    explicit ReviewPage(Editor editor);

    /// Keeps the filters and the selection. The items' findings must live until the next call.
    void setItems(std::vector<ReviewItem> items);
    const std::vector<ReviewItem>& items() const { return m_model->rows(); }
    /// Null if there is none.
    const ReviewItem* current() const;
    /// Stores a note that is still being typed.
    void flush();
    void clearFilters();

signals:
    void currentChanged();
    void causeRequested(const assay::submission::Finding& finding);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeDetails();
    void mark(Mark mark);
    void refilter();
    void showCurrent();
    void showCard();
    void requestCause();

    Editor m_editor;
    ColumnModel<ReviewItem>* m_model;
    QTableView* m_view;
    FilterEdit* m_filter;
    QComboBox* m_submitter;
    QComboBox* m_mark;
    TextCard* m_card;
    QPlainTextEdit* m_note;
    QWidget* m_details = nullptr;
    /// The item whose note is in the editor.
    std::optional<std::size_t> m_noted;
    QTimer m_pause;
};

} // namespace assay::ui::submission
