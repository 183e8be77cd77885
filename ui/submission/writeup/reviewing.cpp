// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/writeup/reviewing.h"

#include "core/base/text.h"
#include "ui/shell/headline.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/submission/writeup/review_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QSettings>
#include <QStandardPaths>
#include <QTimer>
#include <QUrl>

namespace assay::ui::submission {
namespace {

QString roundName(const Snapshot& snapshot)
{
    return snapshot.report.round.empty() ? qs("no-round")
                                         : QString::fromLatin1(QUrl::toPercentEncoding(qs(snapshot.report.round)));
}

QString notesSetting(const Snapshot& snapshot)
{
    return qs("submission/notes/") + roundName(snapshot);
}

/// One file for each round, so that an updated tree finds its notes wherever it is unpacked.
fs::path usualNotesFile(const Snapshot& snapshot)
{
    if (snapshot.request.example) {
        return snapshot.submission.tree.location().parent_path() / "notes.json";
    }
    const QString own = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                        qs("/assay/reviews/%1.json").arg(roundName(snapshot));
    return toPath(QSettings().value(notesSetting(snapshot), own).toString());
}

} // namespace

Reviewing::Reviewing(SubmissionWorkspace& workspace)
    : m_workspace(workspace),
      m_page(new ReviewPage([this](const auto& items, const NoteEdit& change) { return edit(items, change); }))
{
    workspace.addPage({.widget = m_page,
                       .writeHeadline = [this](Headline& headline) { writeHeadline(headline); },
                       .sources = [this] { return std::vector{m_file}; }});
    workspace.showProgressOf(m_saving);
    addButtons();
    connect(&workspace.document(), &SubmissionDocument::replaced, this, [this] {
        m_page->flush();
        if (m_workspace.isShowing(m_page)) {
            m_workspace.showPage(&m_workspace.overview());
        }
        m_page->clearFilters();
    });
    connect(&workspace.document(), &SubmissionDocument::snapshotChanged, this, &Reviewing::followSnapshot);
    connect(m_page, &ReviewPage::currentChanged, &workspace, &SubmissionWorkspace::refresh);
    connect(m_page, &ReviewPage::causeRequested, this, [this](const Finding& finding) {
        m_workspace.showOverview();
        m_workspace.overview().showCause(finding);
    });
}

Reviewing::~Reviewing()
{
    // The page outlives this, and would else store its note through it when it is hidden.
    disconnect(m_page, &ReviewPage::currentChanged, &m_workspace, nullptr);
    m_page->setItems({});
}

void Reviewing::addButtons()
{
    QAction* start = addCommand(&m_workspace.overview(), tr("Write it up"), "edit", "Ctrl+R", [this] { enter(); });
    start->setToolTip(tr("Mark findings, add notes, and export Markdown for each submitter"));
    m_workspace.overview().addCornerButton(start);
    start->setVisible(false);
    connect(&m_workspace.document(), &SubmissionDocument::snapshotChanged, this, [this, start] {
        const SubmissionDocument& document = m_workspace.document();
        std::error_code ignored;
        start->setVisible(document.isChecked() && (!document.snapshot()->report.findings.empty() ||
                                                   fs::exists(usualNotesFile(*document.snapshot()), ignored)));
    });

    auto* files = new QMenu(&m_workspace);
    const QString filter = tr("Review notes (*.json)");
    files->addAction(tr("Open other notes…"), this,
                     [this, filter] { useFile(chooseFile(&m_workspace, tr("Open review notes"), filter), false); });
    files->addAction(tr("Keep these notes in another file…"), this, [this, filter] {
        useFile(
            chooseSaveFile(&m_workspace, tr("Keep the notes in"), m_snapshot->suggestedPath(qs("notes.json")), filter),
            true);
    });
    auto* exports = new QMenu(&m_workspace);
    exports->addAction(tr("A Markdown file for each submitter…"), this, &Reviewing::saveEach);
    exports->addAction(tr("All in one Markdown file…"), this, &Reviewing::saveAll);
    exports->addSeparator();
    m_onlyRaised = exports->addAction(tr("Only raised findings"));
    m_onlyRaised->setCheckable(true);

    m_workspace.addButton(m_page, {.text = tr("Back"),
                                   .icon = "back",
                                   .key = "Esc",
                                   .toolTip = tr("Go back to the verdicts. Marks and notes are saved already."),
                                   .run = [this] { m_workspace.showOverview(); }});
    m_workspace.addButton(m_page, {.text = tr("Notes"),
                                   .icon = "file",
                                   .toolTip = tr("Choose the file that keeps marks and notes"),
                                   .menu = files});
    m_workspace.addButton(
        m_page, {.text = tr("Export"), .icon = "export", .toolTip = tr("Save the write-ups"), .menu = exports});
    m_workspace.addButton(
        m_page, {.text = tr("Copy write-up"),
                 .icon = "copy",
                 .key = "Ctrl+Shift+C",
                 .toolTip = tr("Copy the Markdown for the selected finding's submitter, to paste into an issue"),
                 .style = ButtonStyle::Primary,
                 .run = [this] { copyWriteUp(); },
                 .enabled = [this] { return m_page->current() != nullptr; }});
}

void Reviewing::enter()
{
    showNotes();
    m_workspace.showPage(m_page);
}

void Reviewing::followSnapshot()
{
    if (m_workspace.isShowing(m_page) && m_workspace.document().isChecked()) {
        return showNotes();
    }
    m_page->setItems({});
    m_snapshot.reset();
    if (m_workspace.isShowing(m_page)) {
        m_workspace.showOverview();
    }
}

void Reviewing::showNotes()
{
    m_page->flush();
    const SnapshotPtr old = std::exchange(m_snapshot, m_workspace.document().snapshot());
    if (!m_snapshot->request.example || !old) {
        m_file = usualNotesFile(*m_snapshot);
    }
    const Result<Notes> notes = loadNotes(m_file);
    m_page->setItems(reviewItemsOf(m_snapshot->report, notes.value_or(Notes())));
    if (!notes) {
        m_workspace.showFailure(notes.error());
    }
    m_workspace.refresh();
}

bool Reviewing::edit(const std::vector<ReviewItem*>& items, const NoteEdit& edit)
{
    const Result<> saved = guarded([&] {
        orThrow(checkNotesPlace(m_file, m_snapshot->submission));
        std::error_code ignored; // Writing the file says what is wrong.
        fs::create_directories(m_file.parent_path(), ignored);
        orThrow(editNotesFile(m_file, items, edit));
    });
    // Later, since a note is also stored while the window is being destroyed.
    QTimer::singleShot(0, this, [this, saved, text = edit.text] {
        if (!saved) {
            Error error = saved.error();
            error.advice += tr(" Nothing was saved. Choose another file under “Notes”.").toStdString();
            error.advice += text ? tr(" Your note was: %1").arg(qs(*text)).toStdString() : "";
            m_workspace.showFailure(error);
        }
        m_workspace.refresh();
    });
    return saved.has_value();
}

void Reviewing::useFile(const QString& path, bool copyNotes)
{
    if (path.isEmpty()) {
        return;
    }
    m_page->flush();
    const fs::path file = toPath(path);
    const Result<> usable = guarded([&] {
        orThrow(checkNotesPlace(file, m_snapshot->submission));
        const Notes there = orThrow(loadNotes(file));
        if (copyNotes && file != m_file) {
            if (!there.empty()) {
                throwFailure("{} holds other notes, which would be lost. Open it, or name a new file.", file.string());
            }
            orThrow(saveNotes(file, loadNotes(m_file).value_or(Notes())));
        }
    });
    if (!usable) {
        return m_workspace.showFailure(usable.error());
    }
    m_file = file;
    if (!m_snapshot->request.example) {
        QSettings().setValue(notesSetting(*m_snapshot), path);
    }
    m_workspace.banner().clear();
    showNotes();
}

void Reviewing::copyWriteUp()
{
    m_page->flush();
    const std::string submitter = m_page->current()->submitter();
    const QString name = submitter.empty() ? tr("the whole tree") : qs(submitter);
    const std::vector<WriteUp> writeUps = writeUpsOf(m_snapshot->report, m_page->items(), m_onlyRaised->isChecked());
    const auto found = std::ranges::find(writeUps, submitter, &WriteUp::submitter);
    if (found == writeUps.end()) {
        return m_workspace.banner().showMessage(Status::Info, tr("The marks leave nothing to say about %1.").arg(name));
    }
    QApplication::clipboard()->setText(qs(found->markdown));
    m_workspace.banner().showMessage(Status::Good, tr("Copied the write-up for %1.").arg(name));
}

void Reviewing::saveAll()
{
    m_page->flush();
    m_workspace.exportText(m_snapshot->suggestedPath(qs("review.md")), tr("Markdown (*.md)"),
                           [snapshot = m_snapshot, items = m_page->items(), onlyRaised = m_onlyRaised->isChecked()](
                               Progress&) { return reviewAsMarkdown(snapshot->report, items, onlyRaised); });
}

void Reviewing::saveEach()
{
    m_page->flush();
    auto write = [snapshot = m_snapshot, items = m_page->items(),
                  onlyRaised = m_onlyRaised->isChecked()](const fs::path& folder) {
        const std::vector<WriteUp> writeUps = writeUpsOf(snapshot->report, items, onlyRaised);
        orThrow(saveWriteUps(folder, writeUps, snapshot->report, snapshot->submission));
        return writeUps.size();
    };
    const QString folder = chooseFolder(&m_workspace, tr("Choose a folder for the write-ups"));
    if (folder.isEmpty()) {
        return;
    }
    m_saving.start([write = std::move(write), target = toPath(folder)](Progress&) { return write(target); },
                   [this, folder](const Result<std::size_t>& count) {
                       if (!count) {
                           return m_workspace.showFailure(count.error());
                       }
                       m_workspace.banner().showMessage(
                           Status::Good,
                           tr("Saved %1 in %2.").arg(qs(counted(*count, "write-up")), displayPath(folder)));
                   });
}

void Reviewing::writeHeadline(Headline& headline) const
{
    headline.setTitle(tr("Write it up"), tr("Notes in %1").arg(displayPath(fromPath(m_file))));
    headline.setFigures({{Status::Info, qs(reviewCountsOf(m_page->items()))}});
}

} // namespace assay::ui::submission
