// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/diff/diff.h"
#include "ui/shell/job.h"
#include "ui/submission/snapshot.h"

class QAction;

namespace assay::ui {
class Headline;
}

namespace assay::ui::submission {

class DiffPage;
class SubmissionWorkspace;

/// "Compare with…": checks another tree, and keeps its diff with the open one up to date.
class Comparing : public QObject {
    Q_OBJECT

public:
    explicit Comparing(SubmissionWorkspace& workspace);

private:
    struct Outcome {
        std::shared_ptr<const CheckedTree> other;
        std::shared_ptr<const TreeDiff> diff;
        bool openIsNew = true;
    };

    void addButtons();
    void compareWith(const QString& path, std::optional<bool> openIsNew = {});
    void compareAgain(bool openIsNew);
    void adopt(Outcome outcome);
    void close();
    void writeHeadline(Headline& headline) const;

    SubmissionWorkspace& m_workspace;
    DiffPage* m_page;
    Outcome m_shown;
    Job m_job{Pool::Bulk};
};

} // namespace assay::ui::submission
