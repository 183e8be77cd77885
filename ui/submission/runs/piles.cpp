// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/runs/piles.h"

#include "core/example/example_submission.h"
#include "core/submission/reports/reports.h"
#include "ui/submission/headlines.h"
#include "ui/submission/notices.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/runs/pile_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/strings.h"

#include <nlohmann/json.hpp>

namespace assay::ui::submission {

Piles::Piles(SubmissionWorkspace& workspace) : m_workspace(workspace), m_page(new PilePage(workspace.document()))
{
    SubmissionDocument& document = workspace.document();
    workspace.addPage({.widget = m_page,
                       .writeHeadline = [&document](Headline& bar) { writePileHeadline(bar, document); },
                       .isOverview = [&document] { return document.snapshot() && document.snapshot()->isPile; }});
    workspace.addButton(m_page, {.text = tr("Options…"),
                                 .icon = "options",
                                 .key = "Ctrl+,",
                                 .toolTip = tr("Choose the round"),
                                 .run = [&workspace] { emit workspace.notices().optionsRequested(); }});
    workspace.addButton(m_page, {.text = tr("Export…"),
                                 .icon = "export",
                                 .toolTip = tr("Write the runs and their verdicts as JSON"),
                                 .run = [&workspace, &document] {
                                     const SnapshotPtr snapshot = document.snapshot();
                                     workspace.exportText(snapshot->suggestedPath(qs("runs.json")), tr("JSON (*.json)"),
                                                          [snapshot](Progress&) {
                                                              return formatJson(
                                                                  pileAsJson({snapshot->submission, snapshot->report}));
                                                          });
                                 }});

    connect(&document, &SubmissionDocument::replaced, this, [this] { m_isNew = true; });
    connect(&document, &SubmissionDocument::snapshotChanged, this, &Piles::followSnapshot);
    connect(m_page, &PilePage::benchmarkChosen, this, [&workspace, &document](const std::string& name) {
        Request request = document.request();
        request.benchmark = name;
        workspace.check(request);
    });
}

QWidget* Piles::page() const
{
    return m_page;
}

void Piles::followSnapshot()
{
    // A folder becomes a pile with its first run.
    if (m_workspace.isShowing(m_page) || m_workspace.isShowing(&m_workspace.overview())) {
        if (const SnapshotPtr& now = m_workspace.document().snapshot();
            m_workspace.isShowing(m_page) != (now && now->isPile)) {
            m_workspace.showOverview();
        }
        m_workspace.refresh();
    }
    const SnapshotPtr& snapshot = m_workspace.document().snapshot();
    if (std::exchange(m_isNew, false) && snapshot && snapshot->request.example) {
        const Request other{.folder = snapshot->request.folder.parent_path() /
                                      (snapshot->isPile ? example::submissionFolder : example::runsFolder),
                            .example = true};
        m_workspace.banner().showMessage(
            Status::Info,
            snapshot->isPile
                ? tr("These made-up runs are what the example's submission still owes, with a sweep to find the best.")
                : tr("This submission is made up. The runs that it still owes lie in a folder beside it."),
            {{snapshot->isPile ? tr("Open the submission") : tr("Open the runs"),
              [this, other] { m_workspace.check(other); }}});
    }
}

} // namespace assay::ui::submission
