// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/submission_workspace.h"

#include "core/base/text.h"
#include "core/example/example_submission.h"
#include "ui/shell/headline.h"
#include "ui/submission/fix_options_menu.h"
#include "ui/submission/headlines.h"
#include "ui/submission/notices.h"
#include "ui/submission/options_dialog.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/preview_page.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QDir>
#include <QStackedWidget>

namespace assay::ui::submissions {
namespace {

WorkspaceInfo submissionInfo()
{
    return {qs("submission"),
            QObject::tr("Submission"),
            QObject::tr("Will this MLPerf Inference submission pass, and if not, what is the smallest repair?"),
            QObject::tr("Open a folder…"),
            QObject::tr("Drop a submission folder here"),
            QObject::tr("The folder that holds closed/ or open/, one division, or one submitter's folder")};
}

Request movedTo(Request request, const submission::FixedLocation& location)
{
    request.folder = location.folder;
    request.options = location.options;
    return request;
}

} // namespace

SubmissionWorkspace::SubmissionWorkspace()
    : Workspace(submissionInfo()),
      m_exporter(m_document, this),
      m_notices(new Notices),
      m_overview(new OverviewPage(m_document)),
      m_preview(new PreviewPage(m_document)),
      m_stack(new QStackedWidget)
{
    m_stack->addWidget(m_overview);
    m_stack->addWidget(m_preview);
    QVBoxLayout* layout = column({m_notices});
    layout->addWidget(m_stack, 1);
    QWidget* content = widgetOf(layout);
    content->setFocusProxy(m_stack);
    setResults(content);
    for (Job* job : {&m_document.checking(), &m_document.planning(), &m_exporter.job()}) {
        showProgressOf(*job);
    }
    addOverviewCommands();
    addPreviewCommands();
    connectParts();
    describeKey(tr("Enter"), tr("Go to the cause of a finding, or to the line of a figure"));
    describeKey(tr("Space"), tr("Tick or untick a fix"));
    showPage(m_overview);
}

void SubmissionWorkspace::addOverviewCommands()
{
    m_undo = addCommand(m_overview, tr("Undo"), "undo", "Ctrl+Z", [this] { undo(); });
    m_undo->setToolTip(tr("Put back the files as they were before the last Apply"));
    m_options = addCommand(m_overview, tr("Options…"), "options", "Ctrl+,", [this] { editOptions(); });
    m_options->setToolTip(tr("Choose the round, and what to leave out"));
    m_export = addCommand(m_overview, tr("Export"), "export", {}, {});
    m_export->setToolTip(tr("Write the archive to upload, or a report"));
    m_export->setMenu(makeExportMenu());
    m_showPreview = addCommand(m_overview, tr("Preview fixes"), "fix", "Ctrl+P", [this] { showPage(m_preview); });
    m_showPreview->setToolTip(tr("See what can be repaired. Nothing is changed until you apply it."));
    for (QAction* action : {m_undo, m_options, m_export}) {
        headline().addButton(action);
    }
    headline().addButton(m_showPreview, ButtonStyle::Primary);
}

QMenu* SubmissionWorkspace::makeExportMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Export archive (.tar.gz to upload)…"), &m_exporter, &Exporter::archive);
    menu->addSeparator();
    menu->addAction(tr("Report as a web page…"), &m_exporter, &Exporter::htmlReport);
    menu->addAction(tr("Report as JSON…"), &m_exporter, &Exporter::jsonReport);
    menu->addAction(tr("MLCommons' summary.csv…"), &m_exporter, &Exporter::summaryCsv);
    return menu;
}

void SubmissionWorkspace::addPreviewCommands()
{
    QAction* back = addCommand(m_preview, tr("Back"), "back", "Esc", [this] { showPage(m_overview); });
    back->setToolTip(tr("Leave the preview and change nothing"));
    auto* menu = new FixOptionsMenu(m_document, this);
    m_exportPlan = menu->addAction(tr("Export the plan…"), &m_exporter, &Exporter::plan);
    QAction* options = addCommand(m_preview, tr("Options"), "options", {}, {});
    options->setToolTip(tr("Choose which kinds of fix to plan"));
    options->setMenu(menu);
    m_apply = addCommand(m_preview, tr("Apply"), "tick", "Ctrl+Return", [this] { apply(); });
    m_apply->setToolTip(tr("Make the ticked fixes in this folder. Undo takes them back."));
    m_saveCopy = addCommand(m_preview, tr("Save a copy…"), "save", "Ctrl+S", [this] { saveCopy(); });
    m_saveCopy->setToolTip(tr("Write the fixed tree to a new folder, and open that"));
    headline().addButton(back);
    headline().addButton(options);
    // Apply is not where "Preview fixes" was, so a double click on that changes no file.
    headline().addButton(m_apply, ButtonStyle::Primary);
    headline().addButton(m_saveCopy, ButtonStyle::Plain);
}

void SubmissionWorkspace::connectParts()
{
    connect(this, &Workspace::stateChanged, &m_document, [this] { m_document.setWatching(state() == State::Results); });
    connect(&m_document, &Document::previewChanged, this, &SubmissionWorkspace::updateCommands);
    connect(&m_document, &Document::inspectionChanged, this,
            [this] { m_notices->setInspection(m_document.inspection()); });
    connect(&m_document, &Document::checkedAgain, this, [this](const QString& path) {
        // A refused Apply is often followed by a new check, which must not hide the refusal.
        if (!banner().isHidden() && banner().status() == Status::Error) {
            return;
        }
        banner().showMessage(Status::Info, path.isEmpty() ? tr("Checked again, because the folder has changed.")
                                                          : tr("Checked again, because %1 has changed.").arg(path));
    });
    connect(&m_document, &Document::checkFailed, this, [this](const Error& error) {
        banner().showMessage(Status::Warning,
                             tr("Files have changed, and were not checked again. %1").arg(qs(error.message())),
                             {{tr("Check again"), [this] { reload(); }}});
    });
    connect(&m_document, &Document::planFailed, this, &SubmissionWorkspace::showFailure);
    connect(&m_exporter, &Exporter::failed, this, &SubmissionWorkspace::showFailure);
    connect(&m_exporter, &Exporter::written, this, [this](const QString& path) {
        banner().showMessage(Status::Good, tr("Wrote %1.").arg(displayPath(path)));
    });
    connect(&m_exporter.job(), &Job::runningChanged, this, &SubmissionWorkspace::updateCommands);

    connect(m_notices, &Notices::checkRequested, this, [this](const Request& request) { check(request); });
    connect(m_notices, &Notices::optionsRequested, this, &SubmissionWorkspace::editOptions);
    connect(m_notices, &Notices::discardRequested, this, &SubmissionWorkspace::discardUndoData);
    connect(m_overview, &OverviewPage::tableExportRequested, &m_exporter, &Exporter::table);
    connect(m_overview, &OverviewPage::fixRequested, this, [this](const std::string& actionId) {
        showPage(m_preview);
        m_preview->selectAction(actionId);
    });
    connect(m_preview, &PreviewPage::causeRequested, this, [this](const Finding& finding) {
        showPage(m_overview);
        m_overview->showCause(finding);
    });
}

void SubmissionWorkspace::showPage(QWidget* page)
{
    m_stack->setCurrentWidget(page);
    m_stack->setFocusProxy(page == m_overview ? m_overview->currentWidget() : page);
    if (m_stack->isVisible()) {
        m_stack->setFocus();
    }
    if (page == m_preview) {
        m_document.ensurePreview();
    }
    updateCommands();
}

void SubmissionWorkspace::updateCommands()
{
    const InspectionPtr& inspection = m_document.inspection();
    const bool previewing = m_stack->currentWidget() == m_preview;
    const bool checked = inspection && inspection->outline;
    const bool exporting = m_exporter.job().running();
    for (QAction* action : m_preview->actions()) {
        action->setVisible(previewing);
    }
    for (QAction* action : {m_options, m_export, m_showPreview}) {
        action->setVisible(!previewing);
    }
    m_undo->setVisible(!previewing && inspection && inspection->undo);
    m_undo->setEnabled(!exporting);
    m_export->setEnabled(checked && !m_document.isStale());
    m_showPreview->setEnabled(checked);
    const bool ready = m_document.previewIsCurrent();
    m_exportPlan->setEnabled(ready);
    m_saveCopy->setEnabled(ready);
    m_apply->setEnabled(ready && !exporting && m_document.preview()->plan.changesAnything());
    (previewing ? writePreviewHeadline : writeVerdictHeadline)(headline(), m_document);
}

void SubmissionWorkspace::open(const QStringList& paths)
{
    if (paths.size() != 1) {
        showFailure({tr("Open one folder at a time: the one that holds closed/ or open/.").toStdString()});
        return;
    }
    check({toPath(QDir::cleanPath(QFileInfo(paths.first()).absoluteFilePath()))});
}

void SubmissionWorkspace::openExample()
{
    const Request request{.folder = newExamplePath("submission"), .example = true};
    load(
        tr("Making the example"),
        [request](Progress& progress) {
            orThrow(example::writeSubmission(request.folder));
            return inspect(request, progress);
        },
        [this](InspectionPtr inspection) { showInspection(std::move(inspection)); });
}

void SubmissionWorkspace::chooseAndOpen()
{
    if (const QString folder = chooseFolder(this, tr("Open a submission")); !folder.isEmpty()) {
        open({folder});
    }
}

void SubmissionWorkspace::reload()
{
    check(m_document.request());
}

void SubmissionWorkspace::closed()
{
    m_document.setInspection(nullptr);
}

void SubmissionWorkspace::check(const Request& request, const QString& news)
{
    const InspectionPtr& earlier = m_document.inspection();
    const bool sameTree = earlier && request.folder == m_document.request().folder;
    load(
        tr("Checking %1").arg(request.title()),
        [request, cache = sameTree ? earlier->submission.cache : nullptr](Progress& progress) {
            return inspect(request, progress, cache);
        },
        [this, news](InspectionPtr inspection) {
            showInspection(std::move(inspection));
            if (!news.isEmpty()) {
                banner().showMessage(Status::Good, news);
            }
        });
}

void SubmissionWorkspace::showInspection(InspectionPtr inspection)
{
    const bool stays = inspection->outline && inspection->request.folder == m_document.request().folder;
    if (!inspection->request.example) {
        addRecent({fromPath(inspection->request.folder)});
    }
    m_notices->restore();
    m_document.setInspection(std::move(inspection));
    if (!stays) {
        showPage(m_overview);
    }
}

void SubmissionWorkspace::editOptions()
{
    auto* dialog = new OptionsDialog(m_document.request(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { check(dialog->request()); });
    dialog->open();
}

void SubmissionWorkspace::apply()
{
    load(
        tr("Applying the fixes"),
        [preview = m_document.preview()](Progress& progress) { return applyInPlace(preview->plan, progress); },
        [this](const submission::FixedLocation& location) {
            m_document.treeChanged(movedTo(m_document.request(), location));
            showPage(m_overview);
            reload();
        });
}

void SubmissionWorkspace::saveCopy()
{
    // Taken now, since another plan may arrive while the dialog is open.
    const PreviewPtr preview = m_document.preview();
    const InspectionPtr inspection = m_document.inspection();
    const QString name = fromPath(inspection->submission.tree.location().filename()) + qs("-fixed");
    const QString output = chooseSaveFile(this, tr("Name the new folder"), inspection->suggestedPath(name));
    if (output.isEmpty()) {
        return;
    }
    load(
        tr("Writing the copy"),
        [preview, output](Progress& progress) { return submission::saveCopy(preview->plan, toPath(output), progress); },
        [this, request = inspection->request, output](const submission::FixedLocation& location) {
            Request copy = movedTo(request, location);
            copy.example = false;
            check(copy, tr("This is the fixed copy, %1. The original is unchanged.").arg(displayPath(output)));
        });
}

void SubmissionWorkspace::undo()
{
    load(
        tr("Undoing the fixes"),
        [request = m_document.request()](Progress& progress) {
            return submission::undo(request.folder, progress).map([&] { return request; });
        },
        [this](const Request& request) {
            m_document.treeChanged(request);
            check(request, tr("Undone: the files are as they were before Apply."));
        });
}

void SubmissionWorkspace::discardUndoData()
{
    const Request request = m_document.request();
    const submission::UndoInfo info = *m_document.inspection()->undo;
    QString warning = tr("This deletes, for good, everything that the fixes replaced or removed (%1). "
                         "They can then no longer be undone.")
                          .arg(qs(formatBytes(info.keptBytes)));
    if (info.wholeLogs > 0) {
        warning += tr("\n\nIt holds the only whole copy of %1, which MLCommons may ask for. Copy them from %2 first.")
                       .arg(qs(counted(info.wholeLogs, "accuracy log")), displayPath(fromPath(info.originals)));
    }
    if (confirm(this, tr("Discard undo data"), warning, tr("Delete for good"))) {
        load(
            tr("Discarding the undo data"),
            [request](Progress&) {
                return submission::discardUndoData(request.folder).map([&] { return Request(request); });
            },
            [this](const Request& same) { check(same, tr("The undo data is deleted.")); });
    }
}

} // namespace assay::ui::submissions
