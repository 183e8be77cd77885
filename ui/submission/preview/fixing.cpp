// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/fixing.h"

#include "core/submission/tree/archive_reader.h"
#include "ui/submission/exporter.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/preview/fix_options_menu.h"
#include "ui/submission/preview/preview_headline.h"
#include "ui/submission/preview/preview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

Request movedTo(Request request, const FixedLocation& location)
{
    request.folder = location.folder;
    request.options = location.options;
    return request;
}

} // namespace

Fixing::Fixing(SubmissionWorkspace& workspace)
    : m_workspace(workspace), m_document(workspace.document()), m_page(new PreviewPage(m_document))
{
    workspace.addPage({m_page, [this](Headline& bar) { writePreviewHeadline(bar, m_document); }});
    workspace.showProgressOf(m_document.planning());
    workspace.describeKey(tr("Space"), tr("Tick or untick a fix"));

    connect(&m_document, &SubmissionDocument::planFailed, &workspace, &SubmissionWorkspace::showFailure);
    connect(&workspace.overview(), &OverviewPage::fixRequested, this, [this](const std::string& actionId) {
        m_document.tickOnly(actionId);
        showPreview();
        m_page->selectAction(actionId);
    });
    connect(m_page, &PreviewPage::causeRequested, this, [this](const Finding& finding) {
        leave();
        m_workspace.overview().showCause(finding);
    });
}

void Fixing::addButtons(Exporter& exporter)
{
    m_workspace.addButton(&m_workspace.overview(),
                          {.text = tr("Preview fixes"),
                           .icon = "fix",
                           .key = "Ctrl+P",
                           .toolTip = tr("See what can be repaired. Nothing is changed until you apply it."),
                           .style = ButtonStyle::Primary,
                           .run = [this] { showPreview(); },
                           .enabled = [this] { return m_document.isChecked(); }});

    m_workspace.addButton(m_page, {.text = tr("Back"),
                                   .icon = "back",
                                   .key = "Esc",
                                   .toolTip = tr("Leave the preview and change nothing"),
                                   .run = [this] { leave(); }});
    auto* menu = new FixOptionsMenu(m_document, &m_workspace);
    QAction* exportPlan = menu->addAction(tr("Export the plan…"), &exporter, &Exporter::plan);
    connect(&m_document, &SubmissionDocument::previewChanged, exportPlan,
            [this, exportPlan] { exportPlan->setEnabled(m_document.previewIsCurrent()); });
    m_workspace.addButton(m_page, {.text = tr("Options"),
                                   .icon = "options",
                                   .toolTip = tr("Choose which kinds of fix to plan"),
                                   .menu = menu,
                                   .visible = [this] { return !m_document.hasOtherPlanner(); }});
    // Apply is not where "Preview fixes" was, so a double click on that changes no file.
    m_workspace.addButton(
        m_page, {.text = tr("Apply"),
                 .icon = "tick",
                 .key = "Ctrl+Return",
                 .toolTip = tr("Make the ticked fixes in this folder. Undo takes them back."),
                 .style = ButtonStyle::Primary,
                 .run = [this] { apply(); },
                 .enabled =
                     [this] {
                         return m_document.previewIsCurrent() && !m_workspace.isExporting() &&
                                m_document.preview()->plan.changesAnything();
                     },
                 .visible = [this] { return !m_document.snapshot() || !m_document.snapshot()->submission.archive; }});
    m_workspace.addButton(m_page, {.text = tr("Save a copy…"),
                                   .icon = "save",
                                   .key = "Ctrl+S",
                                   .toolTip = tr("Write the fixed tree to a new folder, and open that"),
                                   .style = ButtonStyle::Plain,
                                   .run = [this] { saveCopy(); },
                                   .enabled = [this] { return m_document.previewIsCurrent(); }});
}

void Fixing::showPreview()
{
    m_workspace.banner().clear();
    m_document.ensurePreview();
    m_workspace.showPage(m_page);
}

void Fixing::leave()
{
    m_document.endDetour();
    m_workspace.showOverview();
}

void Fixing::apply()
{
    m_workspace.load(
        m_document.hasOtherPlanner() ? tr("Adding the runs") : tr("Applying the fixes"),
        [preview = m_document.preview()](Progress& progress) { return applyInPlace(preview->plan, progress); },
        [this](const FixedLocation& location) {
            m_document.treeChanged(movedTo(m_document.request(), location));
            m_workspace.showOverview();
            m_workspace.check(m_document.request());
        });
}

void Fixing::saveCopy()
{
    // Taken now, since another plan may arrive while the dialog is open.
    const PreviewPtr preview = m_document.preview();
    const SnapshotPtr snapshot = m_document.snapshot();
    const QString name = qs(withoutArchiveEnding(snapshot->submission.tree.location().filename().string()) + "-fixed");
    const QString output = chooseSaveFile(&m_workspace, tr("Name the new folder"), snapshot->suggestedPath(name));
    if (output.isEmpty()) {
        return;
    }
    m_workspace.load(
        tr("Writing the copy"),
        [preview, output](Progress& progress) {
            return assay::submission::saveCopy(preview->plan, toPath(output), progress);
        },
        [this, request = snapshot->request, output](const FixedLocation& location) {
            Request copy = movedTo(request, location);
            copy.example = false;
            m_workspace.check(copy,
                              tr("This is the fixed copy, %1. The original is unchanged.").arg(displayPath(output)));
        });
}

} // namespace assay::ui::submission
