// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/kneron/suite_columns.h"
#include "ui/shell/job.h"

#include <QWidget>

class QAction;
class QCheckBox;
class QLabel;
class QTreeView;

namespace assay::ui {
class Chip;
class FilterEdit;
} // namespace assay::ui

namespace assay::ui::kneron {

/// The cases of a suite under their filters. It measures one case after another, and the worst rise to the top.
class SuitePane : public QWidget {
    Q_OBJECT
public:
    SuitePane();

    /// The selected case stays selected if it is still there, without being chosen anew.
    void setSuite(assay::kneron::SuiteOverview overview);
    /// Also forgets the filters.
    void clear();

signals:
    void chosen(const assay::kneron::SuiteRow& row);
    /// The user wants other reports than those that were found.
    void reportsRequested();
    void failed(const assay::Error& error);

private:
    QWidget* makeMenuButton();
    void chooseAllowList();
    void applyFilters();
    /// Runs `change`, after which the same folder is selected if it still shows.
    void keepingSelection(const std::function<void()>& change);
    void scoreFrom(std::size_t row);
    void showSummary();
    const assay::kneron::SuiteRow* current() const;

    SuiteModel* m_model;
    QTreeView* m_view;
    FilterEdit* m_include;
    FilterEdit* m_exclude;
    QCheckBox* m_failedOnly;
    QAction* m_dropAllowList = nullptr;
    QAction* m_measure = nullptr;
    QLabel* m_summary;
    Chip* m_notes;
    QLabel* m_detail;
    std::optional<std::vector<assay::kneron::Words>> m_allowList;
    QString m_allowListName;
    /// Set while the rows change under the selection, which is then not the user's choice.
    bool m_rearranging = false;
    Job m_scoring{Pool::Bulk};
};

} // namespace assay::ui::kneron
