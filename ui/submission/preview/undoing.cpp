// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/undoing.h"

#include "core/base/text.h"
#include "ui/submission/notices.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {

Undoing::Undoing(SubmissionWorkspace& workspace) : m_workspace(workspace), m_document(workspace.document())
{
    workspace.addButton(&workspace.overview(),
                        {.text = tr("Undo"),
                         .icon = "undo",
                         .key = "Ctrl+Z",
                         .toolTip = tr("Put back the files as they were before the last Apply or Save"),
                         .run = [this] { undo(); },
                         .enabled = [this] { return !m_workspace.isExporting(); },
                         .visible = [this] { return m_document.snapshot() && m_document.snapshot()->undo; }});
    connect(&workspace.notices(), &Notices::discardRequested, this, &Undoing::discard);
}

void Undoing::undo()
{
    m_workspace.load(
        tr("Undoing the fixes"),
        [request = m_document.request()](Progress& progress) {
            const auto last = undoInfo(request.folder).value_or(std::nullopt);
            return assay::submission::undo(request.folder, progress).map([&] {
                return last ? last->rescueNotice : "";
            });
        },
        [this, request = m_document.request()](const std::string& notice) {
            m_document.treeChanged(request);
            m_workspace.check(request, tr("Undone: the files are as they were before. %1").arg(qs(notice)).trimmed());
        });
}

void Undoing::discard()
{
    const Request request = m_document.request();
    const UndoInfo info = *m_document.snapshot()->undo;
    QString warning = tr("This deletes, for good, everything that the fixes replaced or removed (%1). "
                         "They can then no longer be undone.")
                          .arg(qs(formatBytes(info.keptBytes)));
    if (info.wholeLogs > 0) {
        warning += tr("\n\nIt holds the only whole copy of %1, which MLCommons may ask for. Copy them from %2 first.")
                       .arg(qs(counted(info.wholeLogs, "accuracy log")), displayPath(fromPath(info.originals)));
    }
    if (confirm(&m_workspace, tr("Discard undo data"), warning, tr("Delete for good"))) {
        m_workspace.load(
            tr("Discarding the undo data"),
            [request](Progress&) { return discardUndoData(request.folder).map([&] { return Request(request); }); },
            [this](const Request& same) { m_workspace.check(same, tr("The undo data is deleted.")); });
    }
}

} // namespace assay::ui::submission
