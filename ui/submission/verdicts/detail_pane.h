// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"
#include "ui/submission/verdicts/check_columns.h"
#include "ui/submission/viewer/file_viewer.h"

class QTabWidget;
class QTreeView;

namespace assay::ui {
class Chip;
}

namespace assay::ui::submission {

class FindingsPane;
class PlotsPage;

/// The page of the row that is selected in the tree: its findings and, for a result, its checks, plots and files.
/// A tab reads what it needs when it comes to the front.
class DetailPane : public QWidget {
    Q_OBJECT

public:
    explicit DetailPane(const SubmissionDocument& document);

    /// `row` is about the document's snapshot, or null.
    void showRow(const OutlineRow* row);
    /// Selects a finding of this row, and opens its file at its line if the file exists.
    void showCause(const Finding& finding);
    FindingsPane& findings() { return *m_findings; }

private:
    enum Tab { Checks, Latency, Power, Files };

    QWidget* makeChecksTab();
    void showHeading();
    void fillTab();
    void listFiles();
    void openFile(const FileViewer::Place& place);

    const SubmissionDocument& m_document;
    SnapshotPtr m_snapshot;
    std::optional<OutlineRow> m_row;
    std::optional<FileViewer::Place> m_wantedPlace;
    QLabel* m_title;
    Chip* m_verdict;
    QLabel* m_place;
    QLabel* m_facts;
    QLabel* m_remark;
    FindingsPane* m_findings;
    ColumnModel<CheckRow>* m_measures;
    QTreeView* m_measuresView;
    PlotsPage* m_latency;
    PlotsPage* m_power;
    FileViewer* m_files;
    QTabWidget* m_tabs;
    Job m_listing{Pool::Interactive};
};

} // namespace assay::ui::submission
