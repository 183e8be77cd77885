// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/document.h"

namespace assay::ui::submission {

SubmissionDocument::SubmissionDocument()
{
    connect(&m_watcher, &ChangeWatcher::changed, this, &SubmissionDocument::checkAgain);
}

bool SubmissionDocument::previewIsCurrent() const
{
    return m_preview && !m_planning.running() && !m_stale;
}

void SubmissionDocument::setSnapshot(SnapshotPtr snapshot)
{
    m_checking.abandon();
    if (!snapshot || !m_snapshot || snapshot->request.folder != m_snapshot->request.folder) {
        dropPlan();
        emit replaced();
    }
    m_snapshot = std::move(snapshot);
    m_request = m_snapshot ? m_snapshot->request : Request();
    m_stale = false;
    m_watcher.watch(m_watching ? m_snapshot : nullptr);
    plan();
    emit snapshotChanged();
}

void SubmissionDocument::treeChanged(Request request)
{
    m_request = std::move(request);
    m_stale = true;
    dropPlan();
}

void SubmissionDocument::setFixOptions(FixOptions options)
{
    m_fixOptions = std::move(options);
    plan();
}

void SubmissionDocument::setTicked(const std::vector<std::string>& actionIds, bool ticked)
{
    for (const std::string& id : actionIds) {
        (ticked ? m_fixOptions.skip : m_fixOptions.select).erase(id);
        (ticked ? m_fixOptions.select : m_fixOptions.skip).insert(id);
    }
    plan();
}

void SubmissionDocument::ensurePreview()
{
    if (!m_preview && !m_planning.running()) {
        plan();
    }
}

void SubmissionDocument::setWatching(bool watching)
{
    if (watching == m_watching) {
        return;
    }
    m_watching = watching;
    m_checking.abandon();
    m_watcher.watch(watching ? m_snapshot : nullptr);
}

void SubmissionDocument::checkAgain(const QString& changedPath)
{
    m_stale = true;
    emit previewChanged();
    m_checking.start([request = m_request, cache = m_snapshot->submission.cache](
                         Progress& progress) { return takeSnapshot(request, progress, cache); },
                     [this, changedPath](const Result<SnapshotPtr>& snapshot) {
                         if (snapshot) {
                             setSnapshot(*snapshot);
                             emit checkedAgain(changedPath);
                         } else {
                             emit checkFailed(snapshot.error());
                         }
                     });
}

void SubmissionDocument::plan()
{
    if (isChecked()) {
        m_planning.start([snapshot = m_snapshot, options = m_fixOptions](
                             Progress& progress) { return previewFixes(*snapshot, options, progress); },
                         [this](const Result<PreviewPtr>& preview) {
                             m_preview = preview.value_or(nullptr);
                             if (!preview) {
                                 emit planFailed(preview.error());
                             }
                             emit previewChanged();
                         });
    } else {
        m_planning.abandon();
        m_preview = nullptr;
    }
    emit previewChanged();
}

void SubmissionDocument::dropPlan()
{
    m_planning.abandon();
    m_preview = nullptr;
    m_fixOptions = {};
    emit previewChanged();
}

} // namespace assay::ui::submission
