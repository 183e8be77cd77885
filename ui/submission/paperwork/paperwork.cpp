// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/paperwork/paperwork.h"

#include "ui/submission/paperwork/form_dialog.h"
#include "ui/submission/submission_workspace.h"

namespace assay::ui::submission {

Paperwork::Paperwork(SubmissionWorkspace& workspace) : m_workspace(workspace)
{
    connect(&workspace.document(), &SubmissionDocument::formRequested, this, &Paperwork::showForm);
}

void Paperwork::showForm(const FormPlace& place)
{
    const SnapshotPtr snapshot = m_workspace.document().snapshot();
    auto form = openForm(snapshot->submission, place.subject);
    if (!form) {
        m_workspace.showFailure(form.error());
        return;
    }
    auto* dialog = new FormDialog(snapshot, std::move(*form), place.item, &m_workspace);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        if (!dialog->news().isEmpty()) {
            m_workspace.check(m_workspace.document().request(), dialog->news());
        }
    });
    dialog->open();
}

} // namespace assay::ui::submission
