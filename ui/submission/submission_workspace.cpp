// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/submission_workspace.h"

#include "core/example/example_submission.h"
#include "core/submission/inputs_read.h"
#include "core/submission/tree/archive_reader.h"
#include "ui/shell/headline.h"
#include "ui/shell/start_page.h"
#include "ui/submission/adding/adding.h"
#include "ui/submission/diff/comparing.h"
#include "ui/submission/exporter.h"
#include "ui/submission/headlines.h"
#include "ui/submission/notices.h"
#include "ui/submission/options_dialog.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/paperwork/paperwork.h"
#include "ui/submission/preview/fixing.h"
#include "ui/submission/preview/undoing.h"
#include "ui/submission/runs/piles.h"
#include "ui/submission/standing/ranking.h"
#include "ui/submission/standing/results_pane.h"
#include "ui/submission/writeup/reviewing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QDir>
#include <QMenu>
#include <QStackedWidget>

namespace assay::ui::submission {
namespace {

WorkspaceInfo submissionInfo()
{
    return {
        qs("submission"),
        QObject::tr("Submission"),
        QObject::tr("Will this MLPerf Inference submission pass, and if not, what is the smallest repair?"),
        QObject::tr("Open a folder…"),
        QObject::tr("Drop a submission, an archive, or a folder of runs"),
        QObject::tr(
            "The folder that holds closed/ or open/, any folder inside it, or a .tar.gz, .tar.zst, .tar.xz or .zip")};
}

} // namespace

SubmissionWorkspace::SubmissionWorkspace()
    : Workspace(submissionInfo()),
      m_notices(new Notices),
      m_overview(new OverviewPage(m_document)),
      m_stack(new QStackedWidget)
{
    QVBoxLayout* layout = column({m_notices});
    layout->addWidget(m_stack, 1);
    QWidget* content = widgetOf(layout);
    content->setFocusProxy(m_stack);
    setResults(content);
    addPage({m_overview, [this](Headline& bar) { writeVerdictHeadline(bar, m_document); }});
    followDocument();
    connect(&exporting(), &Job::runningChanged, this, &SubmissionWorkspace::refresh);
    describeKey(tr("Enter"), tr("Go to the cause of a finding, or to the line of a figure"));

    const auto openArchive = [this] { chooseAndOpenArchive(); };
    addCommand(this, tr("Open an archive…"), "open", "Ctrl+Shift+O", openArchive);
    startPage().addButton(
        button(tr("Open an archive…"), tr("Read it without unpacking it (Ctrl+Shift+O)"), openArchive));

    // In the order of their buttons.
    add<Undoing>(*this);
    offerOptions(*this);
    Piles& piles = add<Piles>(*this);
    Exporter& exporter = add<Exporter>(*this);
    Fixing& fixing = add<Fixing>(*this);
    add<Adding>(*this, fixing, piles);
    add<Paperwork>(*this);

    add<Comparing>(*this);
    add<Ranking>(*this);
    add<Reviewing>(*this);
    fixing.addButtons(exporter);

    showOverview();
}

SubmissionWorkspace::~SubmissionWorkspace() = default;

void SubmissionWorkspace::followDocument()
{
    showProgressOf(m_document.checking());
    connect(this, &Workspace::stateChanged, &m_document, [this] { m_document.setWatching(state() == State::Results); });
    connect(&m_document, &SubmissionDocument::previewChanged, this, &SubmissionWorkspace::refresh);
    connect(&m_document, &SubmissionDocument::snapshotChanged, this,
            [this] { m_notices->setSnapshot(m_document.snapshot()); });
    connect(&m_document, &SubmissionDocument::checkedAgain, this, [this](const QString& path) {
        // A refused Apply is often followed by a new check, which must not hide the refusal.
        if (!banner().isHidden() && banner().status() == Status::Error) {
            return;
        }
        if (m_document.snapshot()->isPile) {
            return; // Runs arrive all day, and the list shows them.
        }
        banner().showMessage(Status::Info, path.isEmpty() ? tr("Checked again, because the folder has changed.")
                                                          : tr("Checked again, because %1 has changed.").arg(path));
    });
    connect(&m_document, &SubmissionDocument::checkFailed, this, [this](const Error& error) {
        banner().showMessage(Status::Warning,
                             tr("Files have changed, and were not checked again. %1").arg(qs(error.message())),
                             {{tr("Check again"), [this] { reload(); }}});
    });
    connect(m_notices, &Notices::checkRequested, this, [this](const Request& request) { check(request); });
}

void SubmissionWorkspace::addOpener(Opener opener)
{
    m_openers.push_back(std::move(opener));
}

void SubmissionWorkspace::addPage(WorkspacePage page)
{
    m_stack->addWidget(page.widget);
    m_pages.push_back(std::move(page));
}

QAction* SubmissionWorkspace::addButton(QWidget* page, PageButton button)
{
    QAction* action = addCommand(page, button.text, button.icon, button.key, button.run);
    action->setToolTip(button.toolTip);
    action->setMenu(button.menu);
    headline().addButton(action, button.style);
    m_buttons.push_back({page, action, std::move(button)});
    return action;
}

const WorkspacePage& SubmissionWorkspace::currentPage() const
{
    return m_pages.at(m_stack->currentIndex());
}

bool SubmissionWorkspace::isShowing(const QWidget* page) const
{
    return m_stack->currentWidget() == page;
}

void SubmissionWorkspace::showPage(QWidget* page)
{
    m_stack->setCurrentWidget(page);
    m_stack->setFocusProxy(page == m_overview ? m_overview->currentWidget() : page);
    if (m_stack->isVisible()) {
        m_stack->setFocus();
    }
    refresh();
}

void SubmissionWorkspace::showOverview()
{
    const auto other =
        std::ranges::find_if(m_pages, [](const WorkspacePage& page) { return page.isOverview && page.isOverview(); });
    showPage(other == m_pages.end() ? m_overview : other->widget);
}

void SubmissionWorkspace::refresh()
{
    // The buttons of two pages at once would widen the window.
    for (const auto& [page, action, button] : m_buttons) {
        action->setVisible(action->isVisible() && isShowing(page));
    }
    headline().setFigures({});
    for (const auto& [page, action, button] : m_buttons) {
        action->setVisible(isShowing(page) && (!button.visible || button.visible()));
        action->setEnabled(!button.enabled || button.enabled());
    }
    currentPage().writeHeadline(headline());
}

void SubmissionWorkspace::open(const QStringList& paths)
{
    if (std::ranges::any_of(m_openers, [&](const Opener& opener) { return opener(paths); })) {
        return;
    }
    if (paths.size() != 1) {
        showFailure(
            {tr("Open one at a time: the folder that holds closed/ or open/, or an archive of it.").toStdString()});
        return;
    }
    check({toPath(QDir::cleanPath(QFileInfo(paths.first()).absoluteFilePath()))});
}

void SubmissionWorkspace::openExample()
{
    const Request request{.folder = newExamplePath("example") / example::submissionFolder, .example = true};
    load(
        tr("Making the example"),
        [request](Progress& progress) {
            orThrow(example::writeSubmission(request.folder));
            orThrow(example::writeRuns(request.folder.parent_path() / example::runsFolder));
            return takeSnapshot(request, progress);
        },
        [this](SnapshotPtr snapshot) { showSnapshot(std::move(snapshot)); });
}

void SubmissionWorkspace::chooseAndOpen()
{
    if (const QString folder = chooseFolder(this, tr("Open a submission")); !folder.isEmpty()) {
        open({folder});
    }
}

void SubmissionWorkspace::chooseAndOpenArchive()
{
    if (state() == State::Loading) {
        return;
    }
    QStringList patterns;
    for (const std::string_view ending : archiveEndings) {
        patterns.append(qs("*") + qs(ending));
    }
    const QString filter = tr("Archives (%1);;All files (*)").arg(patterns.join(u' '));
    if (const QString file = chooseFile(this, tr("Open an archive"), filter); !file.isEmpty()) {
        open({file});
    }
}

void SubmissionWorkspace::reload()
{
    if (const WorkspacePage& page = currentPage(); page.reload) {
        page.reload();
    } else {
        check(m_document.request());
    }
}

void SubmissionWorkspace::closed()
{
    m_document.setSnapshot(nullptr);
    emit emptied();
}

ReportSources SubmissionWorkspace::sources() const
{
    const Request& request = m_document.request();
    std::vector<fs::path> paths = currentPage().sources ? currentPage().sources() : std::vector<fs::path>();
    paths.insert(paths.end(), {request.folder, request.options.rulesFile, request.thresholdsFile});
    if (const PublishedRound* published = m_overview->table().published()) {
        paths.push_back(published->source);
    }
    if (const SnapshotPtr& snapshot = m_document.snapshot()) {
        paths.push_back(snapshot->submission.folder); // That of a run, where one of its logs was opened.
    }
    std::erase(paths, fs::path());
    return {std::move(paths), isReadWith};
}

void SubmissionWorkspace::check(const Request& request, const QString& news)
{
    const SnapshotPtr& earlier = m_document.snapshot();
    const bool sameTree = earlier && request.folder == m_document.request().folder;
    load(
        tr("Checking %1").arg(request.title()),
        [request, cache = sameTree ? earlier->submission.cache : nullptr](Progress& progress) {
            return takeSnapshot(request, progress, cache);
        },
        [this, news](SnapshotPtr snapshot) {
            showSnapshot(std::move(snapshot));
            if (!news.isEmpty()) {
                banner().showMessage(Status::Good, news);
            }
        });
}

void SubmissionWorkspace::showSnapshot(SnapshotPtr snapshot)
{
    const bool stays = snapshot->outline && snapshot->request.folder == m_document.request().folder;
    if (!snapshot->request.example) {
        addRecent({fromPath(snapshot->request.folder)});
    }
    m_notices->restore();
    m_document.setSnapshot(std::move(snapshot));
    if (!stays) {
        showOverview();
    }
}

} // namespace assay::ui::submission
