// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/document.h"

namespace assay::ui::submissions {

Document::Document()
{
    connect(&m_watcher, &ChangeWatcher::changed, this, &Document::checkAgain);
}

bool Document::previewIsCurrent() const
{
    return m_preview && !m_planning.running() && !m_stale;
}

void Document::setInspection(InspectionPtr inspection)
{
    m_checking.abandon();
    if (!inspection || !m_inspection || inspection->request.folder != m_inspection->request.folder) {
        dropPlan();
        emit replaced();
    }
    m_inspection = std::move(inspection);
    m_request = m_inspection ? m_inspection->request : Request();
    m_stale = false;
    m_watcher.watch(m_watching ? m_inspection : nullptr);
    plan();
    emit inspectionChanged();
}

void Document::treeChanged(Request request)
{
    m_request = std::move(request);
    m_stale = true;
    dropPlan();
}

void Document::setFixOptions(submission::FixOptions options)
{
    m_fixOptions = std::move(options);
    plan();
}

void Document::setTicked(const std::vector<std::string>& actionIds, bool ticked)
{
    for (const std::string& id : actionIds) {
        (ticked ? m_fixOptions.skip : m_fixOptions.select).erase(id);
        (ticked ? m_fixOptions.select : m_fixOptions.skip).insert(id);
    }
    plan();
}

void Document::ensurePreview()
{
    if (!m_preview && !m_planning.running()) {
        plan();
    }
}

void Document::setWatching(bool watching)
{
    if (watching == m_watching) {
        return;
    }
    m_watching = watching;
    m_checking.abandon();
    m_watcher.watch(watching ? m_inspection : nullptr);
}

void Document::checkAgain(const QString& changedPath)
{
    m_stale = true;
    emit previewChanged();
    m_checking.start([request = m_request, cache = m_inspection->submission.cache](
                         Progress& progress) { return inspect(request, progress, cache); },
                     [this, changedPath](const Result<InspectionPtr>& inspection) {
                         if (inspection) {
                             setInspection(*inspection);
                             emit checkedAgain(changedPath);
                         } else {
                             emit checkFailed(inspection.error());
                         }
                     });
}

void Document::plan()
{
    if (m_inspection && m_inspection->outline) {
        m_planning.start([inspection = m_inspection, options = m_fixOptions](
                             Progress& progress) { return previewFixes(*inspection, options, progress); },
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

void Document::dropPlan()
{
    m_planning.abandon();
    m_preview = nullptr;
    m_fixOptions = {};
    emit previewChanged();
}

} // namespace assay::ui::submissions
