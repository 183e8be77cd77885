// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/diff/comparing.h"

#include "core/base/text.h"
#include "core/submission/diff/diff_reports.h"
#include "ui/shell/headline.h"
#include "ui/submission/diff/diff_page.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <nlohmann/json.hpp>

#include <QMenu>

namespace assay::ui::submission {
namespace {

/// With the open tree's options, but by its own round if its seeds tell one.
CheckedTree checkOtherTree(const fs::path& folder, const Snapshot& open, Progress& progress)
{
    CheckOptions options = open.submission.options;
    options.round.clear();
    options.rulesFile.clear();
    auto other = checkOnce(folder, options, progress);
    const CheckOptions& given = open.submission.options;
    const bool hasOwnRules = !given.round.empty() || !given.rulesFile.empty();
    if (hasOwnRules && (!other || other->report->round == open.report.round)) {
        other = checkOnce(folder, given, progress);
    }
    if (other && other->report->results.empty()) {
        throwFailure("{} has no results, so there is nothing to compare with.", folder.string());
    }
    return orThrow(std::move(other));
}

std::shared_ptr<const TreeDiff> diffWith(const SnapshotPtr& snapshot, const CheckedTree& other, bool openIsNew,
                                         Progress& progress)
{
    const CheckedTree open{snapshot->submission, {snapshot, &snapshot->report}};
    return std::make_shared<const TreeDiff>(
        orThrow(openIsNew ? diffTrees(other, open, progress) : diffTrees(open, other, progress)));
}

} // namespace

Comparing::Comparing(SubmissionWorkspace& workspace) : m_workspace(workspace), m_page(new DiffPage)
{
    workspace.addPage({.widget = m_page,
                       .writeHeadline = [this](Headline& headline) { writeHeadline(headline); },
                       .reload = [this] { compareWith(fromPath(m_shown.other->submission.folder), m_shown.openIsNew); },
                       .sources = [this] { return std::vector{m_shown.other->submission.folder}; }});
    workspace.showProgressOf(m_job);
    addButtons();

    const SubmissionDocument& document = workspace.document();
    connect(&document, &SubmissionDocument::replaced, this, &Comparing::close);
    connect(&document, &SubmissionDocument::snapshotChanged, this, [this] { compareAgain(m_shown.openIsNew); });
    connect(m_page, &DiffPage::resultActivated, this, [this](const ResultDiff& result) {
        if (const ResultRecord* own = m_shown.openIsNew ? result.after : result.before) {
            m_workspace.showOverview();
            m_workspace.overview().showPath(own->path);
        }
    });
    connect(m_page, &DiffPage::findingActivated, this, [this](const Finding& finding, bool came) {
        if (came == m_shown.openIsNew) {
            m_workspace.showOverview();
            m_workspace.overview().showCause(finding);
        }
    });
}

void Comparing::addButtons()
{
    auto* sources = new QMenu(&m_workspace);
    QAction* again = sources->addAction(QString(), this, [this] { m_workspace.showPage(m_page); });
    again->setVisible(false);
    connect(sources, &QMenu::aboutToShow, this, [this, again] {
        again->setVisible(m_shown.other != nullptr);
        again->setText(
            m_shown.other ? plainCaption(tr("%1, as before").arg(fromPath(m_shown.other->submission.folder.filename())))
                          : QString());
    });
    sources->addAction(tr("Another folder…"), this,
                       [this] { compareWith(chooseFolder(&m_workspace, tr("Compare with another submission"))); });
    sources->addAction(tr("An archive…"), this,
                       [this] { compareWith(chooseFile(&m_workspace, tr("Compare with an archive"))); });
    QAction* compare = addCommand(&m_workspace.overview(), tr("Compare with…"), "swap", {}, [] {});
    compare->setToolTip(tr("See what has changed since an earlier tree, also one of another round"));
    compare->setMenu(sources);
    m_workspace.overview().addCornerButton(compare);
    compare->setVisible(false);
    connect(&m_workspace.document(), &SubmissionDocument::snapshotChanged, this,
            [this, compare] { compare->setVisible(m_workspace.document().isChecked()); });

    auto* exports = new QMenu(&m_workspace);
    const auto offer = [&](const QString& title, const char* ending, std::string (*write)(const TreeDiff&)) {
        exports->addAction(title, this, [this, ending, write] {
            m_workspace.exportText(m_workspace.document().snapshot()->suggestedPath(qs("changes") + qs(ending)),
                                   qs("(*%1)").arg(qs(ending)),
                                   [diff = m_shown.diff, write](Progress&) { return write(*diff); });
        });
    };
    offer(tr("Changes as a web page…"), ".html", diffAsHtml);
    offer(tr("Changes as Markdown…"), ".md", diffAsMarkdown);
    offer(tr("Changes as a table…"), ".csv", diffAsCsv);
    offer(tr("Changes as JSON…"), ".json", [](const TreeDiff& diff) { return formatJson(diffAsJson(diff, {})); });
    m_workspace.addButton(
        m_page,
        {.text = tr("Back"), .icon = "back", .key = "Esc", .toolTip = tr("Go back to the verdicts"), .run = [this] {
             m_workspace.showOverview();
         }});
    m_workspace.addButton(
        m_page, {.text = tr("Swap"), .icon = "swap", .toolTip = tr("Exchange the old tree and the new"), .run = [this] {
                     compareAgain(!m_shown.openIsNew);
                 }});
    m_workspace.addButton(m_page,
                          {.text = tr("Export"), .icon = "export", .toolTip = tr("Save the changes"), .menu = exports});
}

void Comparing::compareWith(const QString& path, std::optional<bool> openIsNew)
{
    if (path.isEmpty()) {
        return;
    }
    const SnapshotPtr snapshot = m_workspace.document().snapshot();
    m_job.abandon();
    m_workspace.load(
        tr("Checking %1").arg(displayPath(path)),
        [folder = toPath(path), snapshot, openIsNew](Progress& progress) {
            Outcome outcome{std::make_shared<const CheckedTree>(checkOtherTree(folder, *snapshot, progress))};
            outcome.openIsNew = openIsNew.value_or(!naturalLess(snapshot->report.round, outcome.other->report->round));
            outcome.diff = diffWith(snapshot, *outcome.other, outcome.openIsNew, progress);
            return outcome;
        },
        [this, snapshot, isFresh = !openIsNew](Outcome outcome) {
            if (isFresh) {
                m_page->clearFilters();
            }
            adopt(std::move(outcome));
            m_workspace.showPage(m_page);
            if (snapshot != m_workspace.document().snapshot()) {
                compareAgain(m_shown.openIsNew);
            }
        });
}

void Comparing::compareAgain(bool openIsNew)
{
    if (!m_shown.other || !m_workspace.document().isChecked()) {
        return close();
    }
    m_job.start(
        [snapshot = m_workspace.document().snapshot(), other = m_shown.other, openIsNew](Progress& progress) {
            // Checks that are skipped on one side only would seem to have come or gone.
            const CheckOptions& then = other->submission.options;
            const CheckOptions& now = snapshot->submission.options;
            const bool alike = skippedBy(then) == skippedBy(now) && then.submitter == now.submitter &&
                               then.extraChecks.size() == now.extraChecks.size();
            const auto tree = alike ? other
                                    : std::make_shared<const CheckedTree>(
                                          checkOtherTree(other->submission.folder, *snapshot, progress));
            return Outcome{tree, diffWith(snapshot, *tree, openIsNew, progress), openIsNew};
        },
        [this](Result<Outcome> outcome) {
            if (outcome) {
                adopt(std::move(*outcome));
            } else {
                close();
                m_workspace.showFailure(outcome.error());
            }
        });
}

void Comparing::adopt(Outcome outcome)
{
    m_shown = std::move(outcome);
    m_page->setDiff(m_shown.diff);
    m_workspace.refresh();
}

void Comparing::close()
{
    m_job.abandon();
    if (m_workspace.isShowing(m_page)) {
        m_workspace.showPage(&m_workspace.overview());
    }
    if (m_shown.other) {
        adopt({});
    }
}

void Comparing::writeHeadline(Headline& headline) const
{
    const TreeDiff& diff = *m_shown.diff;
    headline.setTitle(tr("What changed"), qs(titleOf(diff)));
    std::vector<Headline::Figure> figures;
    const auto add = [&](Status status, const QString& word, const auto& holds) {
        if (const auto count = std::ranges::count_if(diff.results, holds); count > 0) {
            figures.push_back({status, qs("%1 %2").arg(numberText(static_cast<double>(count)), word)});
        }
    };
    add(Status::Good, tr("better"), [](const ResultDiff& result) { return result.gainPercent > 0; });
    add(Status::Error, tr("worse"), [](const ResultDiff& result) { return result.gainPercent.value_or(0) < 0; });
    add(Status::Error, tr("no longer valid"), &ResultDiff::turnedInvalid);
    add(Status::Info, tr("added"), [](const ResultDiff& result) { return result.change == ChangeKind::Added; });
    add(Status::Warning, tr("removed"), [](const ResultDiff& result) { return result.change == ChangeKind::Removed; });
    if (diff.isEmpty()) {
        figures.push_back({Status::Good, tr("no change")});
    }
    headline.setFigures(figures);
}

} // namespace assay::ui::submission
