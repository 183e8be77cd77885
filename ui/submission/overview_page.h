// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"

#include <QTabWidget>

namespace assay::ui::submission {

class DetailPane;
class OutlinePane;
class ResultsPane;

/// A checked submission: the tree beside the page of its selected row, and on another tab the table of results.
class OverviewPage : public QTabWidget {
    Q_OBJECT

public:
    explicit OverviewPage(const SubmissionDocument& document);

    /// Adds a tab, which Ctrl+T reaches while it is visible.
    void addView(QWidget* view, const QString& title, const QString& toolTip);
    /// Adds a button to the right of the tabs.
    void addCornerButton(QAction* action);
    ResultsPane& table() { return *m_table; }
    /// Goes to the tree, and selects the row of a path.
    void showPath(const std::string& path);
    /// Selects what a finding concerns, and opens its file at its line.
    void showCause(const Finding& finding);

signals:
    void fixRequested(const std::string& actionId);
    void tableExportRequested(const std::vector<const assay::submission::ResultRecord*>& results);

private:
    void addOwedView(const SubmissionDocument& document);
    void showNextView();

    OutlinePane* m_tree;
    DetailPane* m_detail;
    ResultsPane* m_table;
};

} // namespace assay::ui::submission
