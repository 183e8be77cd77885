// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/writeup/writeup.h"
#include "ui/shell/job.h"
#include "ui/submission/snapshot.h"

class QAction;

namespace assay::ui {
class Headline;
}

namespace assay::ui::submission {

class ReviewPage;
class SubmissionWorkspace;

/// "Write it up": keeps a reviewer's marks and notes in their file, and exports them.
class Reviewing : public QObject {
    Q_OBJECT

public:
    explicit Reviewing(SubmissionWorkspace& workspace);
    ~Reviewing() override;

private:
    void addButtons();
    void enter();
    void followSnapshot();
    void showNotes();
    bool edit(const std::vector<ReviewItem*>& items, const NoteEdit& edit);
    void useFile(const QString& path, bool copyNotes);
    void copyWriteUp();
    void saveAll();
    void saveEach();
    void writeHeadline(Headline& headline) const;

    SubmissionWorkspace& m_workspace;
    ReviewPage* m_page;
    QAction* m_onlyRaised = nullptr;
    /// That of the page's items.
    SnapshotPtr m_snapshot;
    fs::path m_file;
    Job m_saving{Pool::Bulk};
};

} // namespace assay::ui::submission
