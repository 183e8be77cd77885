// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/change_watcher.h"

namespace assay::ui::submission {

/// The state of the workspace: the open submission and the plan for it. It keeps both up to date as files change, and
/// the views follow its signals.
class SubmissionDocument : public QObject {
    Q_OBJECT

public:
    SubmissionDocument();

    /// What a reload checks.
    const Request& request() const { return m_request; }
    /// Null while nothing is open.
    const SnapshotPtr& snapshot() const { return m_snapshot; }
    /// Whether there is a verdict: something is open, and its round is known.
    bool isChecked() const { return m_snapshot && m_snapshot->outline; }
    /// Null until the first plan is made. While another is being made, it is the last one.
    const PreviewPtr& preview() const { return m_preview; }
    /// Whether the preview answers to the latest check and the latest ticks, and so may be carried out.
    bool previewIsCurrent() const;
    /// Whether the disk is known to differ from the snapshot.
    bool isStale() const { return m_stale; }
    const FixOptions& fixOptions() const { return m_fixOptions; }

    /// Null closes the document.
    void setSnapshot(SnapshotPtr snapshot);
    /// We have changed the tree ourselves, and `request` is where to find it now.
    void treeChanged(Request request);
    void setFixOptions(FixOptions options);
    void setTicked(const std::vector<std::string>& actionIds, bool ticked);
    /// Plans again if the last planning was stopped or has failed.
    void ensurePreview();

    /// Files are watched only while the results are in view.
    void setWatching(bool watching);
    void lookForChanges() { m_watcher.lookNow(); }

    Job& checking() { return m_checking; }
    Job& planning() { return m_planning; }

signals:
    /// Another folder, or none, is about to be shown.
    void replaced();
    void snapshotChanged();
    /// There is a new preview or none, or it has become current or out of date.
    void previewChanged();
    void checkedAgain(const QString& changedPath);
    void checkFailed(const assay::Error& error);
    void planFailed(const assay::Error& error);

private:
    void checkAgain(const QString& changedPath);
    void plan();
    void dropPlan();

    Request m_request;
    SnapshotPtr m_snapshot;
    PreviewPtr m_preview;
    FixOptions m_fixOptions;
    bool m_watching = false;
    bool m_stale = false;
    ChangeWatcher m_watcher;
    Job m_checking{Pool::Bulk};
    Job m_planning{Pool::Interactive};
};

} // namespace assay::ui::submission
