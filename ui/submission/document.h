// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/paperwork/form.h"
#include "ui/submission/change_watcher.h"

namespace assay::ui::submission {

/// The state of the workspace: the open submission and the plan for it. It keeps both up to date as files change, and
/// the views follow its signals.
class SubmissionDocument : public QObject {
    Q_OBJECT

public:
    using Planner = std::function<Result<Plan>(const Submission&, const FixOptions&, Progress&)>;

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
    /// Whether the open tree is a folder, whose files can be edited.
    bool isWritable() const { return isChecked() && fs::is_directory(m_snapshot->submission.tree.location()); }
    /// Whether the plan is that of setPlanner(), and not the fixes.
    bool hasOtherPlanner() const { return m_detour && m_detour->planner; }
    const FixOptions& fixOptions() const { return m_detour ? m_detour->options : m_fixOptions; }

    /// Null closes the document.
    void setSnapshot(SnapshotPtr snapshot);
    /// We have changed the tree ourselves, and `request` is where to find it now.
    void treeChanged(Request request);
    void setFixOptions(FixOptions options);
    /// A fix that is unticked stays so for this tree, also after a restart.
    void setTicked(const std::vector<std::string>& actionIds, bool ticked);
    /// Both hold until endDetour(). The first ticks one action of the preview, and only what that needs.
    void tickOnly(const std::string& actionId);
    void setPlanner(Planner planner);
    /// Goes back to the fixes, with the ticks that they had.
    void endDetour();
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
    /// Any view may emit these.
    void addingRequested() const;
    void formRequested(const assay::submission::FormPlace& place) const;

private:
    /// Another plan than the usual one, for a while.
    struct Detour {
        FixOptions options;
        Planner planner;
        std::optional<Action> only; ///< Until `options` have been narrowed to it.
    };

    void rememberTicks() const;
    void checkAgain(const QString& changedPath);
    void plan();
    void dropPlan();

    Request m_request;
    SnapshotPtr m_snapshot;
    PreviewPtr m_preview;
    FixOptions m_fixOptions;
    std::optional<Detour> m_detour;
    bool m_watching = false;
    bool m_stale = false;
    ChangeWatcher m_watcher;
    Job m_checking{Pool::Bulk};
    Job m_planning{Pool::Interactive};
};

} // namespace assay::ui::submission
