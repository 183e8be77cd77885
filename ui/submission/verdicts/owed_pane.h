// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/document.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QTableView;

namespace assay::ui::submission {

class FindingsPane;

/// What is still owed: a grid of results against their parts, beside the findings of the current cell.
class OwedPane : public QWidget {
    Q_OBJECT

public:
    explicit OwedPane(const SubmissionDocument& document);

    FindingsPane& findings() { return *m_findings; }

signals:
    /// The user wants to see this row's result or model in the tree.
    void pathActivated(const std::string& path);

private:
    void refill();
    void showCell();
    /// Null where the current row has no such part.
    const OwedCell* currentCell() const;

    const SubmissionDocument& m_document;
    SnapshotPtr m_snapshot;
    ColumnModel<OwedRow>* m_model;
    QTableView* m_view;
    QLabel* m_summary;
    QCheckBox* m_showDone;
    QLabel* m_cellTitle;
    FindingsPane* m_findings;
};

} // namespace assay::ui::submission
