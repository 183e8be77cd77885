// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/verdicts/verdict_model.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QTreeView;

namespace assay::ui {
class FilterEdit;
}

namespace assay::ui::submission {

/// The tree of results under its filter. The selection and what the user has folded are kept by path, so they outlast
/// a filter and a new check.
class OutlinePane : public QWidget {
    Q_OBJECT

public:
    OutlinePane();

    void setOutline(std::shared_ptr<const Outline> outline);
    /// Forgets the filter, the selection and the folds.
    void clear();
    /// Lifts the filter if it hides the row.
    void select(std::string_view path);
    /// Null without an outline.
    const OutlineRow* selected() const;
    QTreeView* view() const { return m_view; }

signals:
    void selectionChanged();

private:
    bool isFiltered() const;
    void refill();
    void followFilter();
    void restoreFolds();
    void noteFold(const QModelIndex& index, bool open);
    void stepToProblem(int direction);

    std::shared_ptr<const Outline> m_outline;
    VerdictModel* m_model;
    QTreeView* m_view;
    FilterEdit* m_filter;
    QComboBox* m_state;
    QCheckBox* m_problemsOnly;
    std::string m_selectedPath;
    std::map<std::string, bool> m_opened;
    bool m_refilling = false;
};

} // namespace assay::ui::submission
