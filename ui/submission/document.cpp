// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/document.h"
#include "ui/submission/preview/unticked.h"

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
    m_fixOptions.skip = m_snapshot ? untickedIn(m_snapshot->submission.tree.location()) : std::set<std::string>();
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
    if (m_detour && options.onlySelected) {
        m_detour->options = std::move(options);
    } else {
        m_detour.reset();
        m_fixOptions = std::move(options);
        rememberTicks();
    }
    plan();
}

void SubmissionDocument::setTicked(const std::vector<std::string>& actionIds, bool ticked)
{
    FixOptions& options = m_detour ? m_detour->options : m_fixOptions;
    for (const std::string& id : actionIds) {
        (ticked ? options.skip : options.select).erase(id);
        (ticked ? options.select : options.skip).insert(id);
        if (ticked) {
            m_fixOptions.skip.erase(id);
        } else if (!hasOtherPlanner()) {
            m_fixOptions.skip.insert(id);
        }
    }
    rememberTicks();
    plan();
}

void SubmissionDocument::tickOnly(const std::string& actionId)
{
    if (!m_preview) {
        return;
    }
    const std::vector<Action>& actions = m_preview->plan.actions;
    if (const auto action = std::ranges::find(actions, actionId, &Action::id); action != actions.end()) {
        m_detour = Detour{.options = m_fixOptions, .only = *action};
        plan();
    }
}

void SubmissionDocument::setPlanner(Planner planner)
{
    m_detour = Detour{.planner = std::move(planner)};
    m_preview = nullptr;
    plan();
}

void SubmissionDocument::endDetour()
{
    if (m_detour) {
        m_preview = hasOtherPlanner() ? nullptr : m_preview;
        m_detour.reset();
        plan();
    }
}

void SubmissionDocument::rememberTicks() const
{
    if (m_snapshot) {
        rememberUnticked(m_snapshot->submission.tree.location(), m_fixOptions.skip);
    }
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
        m_planning.start(
            [snapshot = m_snapshot, way = m_detour.value_or(Detour{m_fixOptions})](Progress& progress) mutable {
                way.options.waitForOwedRuns = true;
                if (way.only) {
                    way.options = orThrow(optionsForOnly(snapshot->submission, way.options, *way.only, progress));
                }
                const Planner planner = way.planner ? way.planner : planFixes;
                return std::pair(previewOf(*snapshot, orThrow(planner(snapshot->submission, way.options, progress))),
                                 way.options);
            },
            [this](const Result<std::pair<PreviewPtr, FixOptions>>& planned) {
                m_preview = planned ? planned->first : nullptr;
                if (!planned) {
                    emit planFailed(planned.error());
                } else if (m_detour && m_detour->only) {
                    m_detour = Detour{planned->second};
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
    m_detour.reset();
    emit previewChanged();
}

} // namespace assay::ui::submission
