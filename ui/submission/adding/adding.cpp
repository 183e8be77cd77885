// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/adding/adding.h"

#include "core/example/example_submission.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/preview/fixing.h"
#include "ui/submission/runs/piles.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include "ui/widgets/banner.h"
#include <QDropEvent>
#include <QMimeData>

namespace assay::ui::submission {
namespace {

Delivery deliveryTo(SnapshotPtr tree, const std::vector<fs::path>& folders, Progress& progress)
{
    auto piles = std::make_shared<RunPiles>(orThrow(openPilesFor(tree->submission, folders, progress)));
    return {std::move(tree), std::move(piles)};
}

} // namespace

Adding::Adding(SubmissionWorkspace& workspace, Fixing& fixing, Piles& piles) : m_workspace(workspace), m_fixing(fixing)
{
    const SubmissionDocument& document = workspace.document();
    workspace.addButton(piles.page(),
                        {.text = tr("Add to a submission…"),
                         .icon = "added",
                         .key = "Ctrl+D",
                         .toolTip = tr("Copy the best of these runs into a submission, or start a new one"),
                         .style = ButtonStyle::Primary,
                         .run = [this] { chooseTree(); }});
    workspace.addButton(
        &workspace.overview(),
        {.text = tr("Add runs…"),
         .icon = "added",
         .toolTip = tr("Start a submission here with the runs of a folder"),
         .run = [this] { chooseRuns(); },
         .visible = [&document] { return document.isWritable() && document.snapshot()->report.results.empty(); }});
    addCommand(&workspace.overview(), tr("Add runs…"), "added", "Ctrl+D", [this] { chooseRuns(); });
    connect(&document, &SubmissionDocument::addingRequested, this, &Adding::chooseRuns);
    workspace.installEventFilter(this);
}

bool Adding::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::Drop || m_workspace.state() != Workspace::State::Results ||
        !m_workspace.document().isWritable()) {
        return false;
    }
    auto* drop = static_cast<QDropEvent*>(event);
    std::vector<fs::path> folders;
    for (const QUrl& url : drop->mimeData()->urls()) {
        folders.push_back(toPath(url.toLocalFile()));
    }
    if (folders.empty() || !std::ranges::all_of(folders, mayHoldLooseRuns)) {
        return false;
    }
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    addToOpenTree(folders);
    return true;
}

void Adding::chooseRuns()
{
    if (!m_workspace.document().isWritable()) {
        return;
    }
    const Request request = m_workspace.document().request();
    const fs::path folder = request.example
                                ? request.folder.parent_path() / example::runsFolder
                                : toPath(chooseFolder(&m_workspace, tr("Choose a run, or a folder of runs")));
    if (!folder.empty()) {
        addToOpenTree({folder});
    }
}

void Adding::addToOpenTree(const std::vector<fs::path>& folders)
{
    m_workspace.load(
        tr("Looking for runs"),
        [tree = m_workspace.document().snapshot(), folders](Progress& progress) {
            return deliveryTo(tree, folders, progress);
        },
        [this](const Delivery& delivery) { ask(delivery); });
}

void Adding::chooseTree()
{
    const Request pile = m_workspace.document().request();
    Request tree{.options = {.round = pile.options.round, .rulesFile = pile.options.rulesFile},
                 .example = pile.example};
    tree.folder = pile.example
                      ? pile.folder.parent_path() / example::submissionFolder
                      : toPath(chooseFolder(&m_workspace, tr("Choose a submission, or an empty folder for a new one")));
    if (tree.folder.empty()) {
        return;
    }
    m_workspace.load(
        tr("Checking %1").arg(tree.title()),
        [tree, pile, cache = m_workspace.document().snapshot()->submission.cache](Progress& progress) {
            SnapshotPtr snapshot = takeSnapshot(tree, progress, cache);
            if (snapshot->isPile) {
                throwFailure("{} holds runs, and no submission. Choose a submission, or an empty folder for a new one.",
                             tree.folder.string());
            }
            if (!snapshot->outline) {
                throwFailure("The round of {} cannot be told from its logs. Name it under Options.",
                             tree.folder.string());
            }
            Delivery delivery = deliveryTo(std::move(snapshot), {pile.folder}, progress);
            delivery.model = pile.benchmark;
            delivery.inView = true;
            return delivery;
        },
        [this](const Delivery& delivery) { ask(delivery); });
}

void Adding::ask(const Delivery& delivery)
{
    auto* dialog = new AddDialog(delivery, &m_workspace);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &AddDialog::lookRequested, this, [this, delivery] {
        const fs::path& runs = delivery.piles->front().source.folder;
        const Request& tree = delivery.tree->request;
        m_workspace.check({.folder = runs, .example = tree.example && runs.parent_path() == tree.folder.parent_path()});
    });
    connect(dialog, &QDialog::accepted, this, [this, dialog, delivery] {
        SubmissionDocument& document = m_workspace.document();
        if (document.request().folder != delivery.tree->request.folder) {
            m_workspace.banner().clear();
            m_workspace.showSnapshot(delivery.tree);
        }
        document.setPlanner([piles = delivery.piles, request = dialog->request()](
                                const Submission& submission, const FixOptions& options, Progress& progress) {
            return planAdd(submission, *piles, request, options, progress);
        });
        m_fixing.showPreview();
    });
    dialog->open();
}

} // namespace assay::ui::submission
