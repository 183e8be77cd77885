// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/standing/ranking.h"

#include "core/base/text.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/standing/results_pane.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QMenu>

namespace assay::ui::submission {

Ranking::Ranking(SubmissionWorkspace& workspace) : m_workspace(workspace)
{
    ResultsPane& table = workspace.overview().table();
    auto* menu = new QMenu(&workspace);
    menu->addAction(tr("A published round's folder…"), this,
                    [this] { rankAgainst(chooseFolder(&m_workspace, tr("Rank against a published round"))); });
    menu->addAction(tr("Its summary.csv or archive…"), this,
                    [this] { rankAgainst(chooseFile(&m_workspace, tr("Rank against a published round"))); });
    m_takeAway = menu->addAction(tr("Take the published round away"), this, &Ranking::takeAway);
    m_takeAway->setVisible(false);
    QAction* offer = addCommand(&table, tr("Rank against…"), "chart", {}, [] {});
    offer->setToolTip(tr("Lay a published round behind your results, and see where they stand"));
    offer->setMenu(menu);
    table.addButton(offer);

    connect(&workspace, &SubmissionWorkspace::emptied, this, &Ranking::takeAway);
    connect(&table, &ResultsPane::standingExportRequested, this, [this](const std::string& csv) {
        m_workspace.exportText(m_workspace.document().snapshot()->suggestedPath(qs("standing.csv")),
                               tr("Table (*.csv)"), [csv](Progress&) { return csv; });
    });
}

void Ranking::rankAgainst(const QString& path)
{
    if (path.isEmpty()) {
        return;
    }
    m_workspace.load(
        tr("Reading %1").arg(displayPath(path)),
        [source = toPath(path)](Progress& progress) {
            return std::make_shared<const PublishedRound>(orThrow(loadPublished(source, progress)));
        },
        [this](const std::shared_ptr<const PublishedRound>& published) {
            m_workspace.overview().table().setPublished(published);
            m_takeAway->setVisible(true);
            m_workspace.banner().showMessage(published->notices.empty() ? Status::Info : Status::Warning,
                                             tr("Ranked against %1 of %2. Yours are marked with a flag. %3")
                                                 .arg(qs(counted(published->entrants.size(), "result")),
                                                      fromPath(published->source.filename()),
                                                      qs(join(published->notices, " ")))
                                                 .trimmed());
        });
}

void Ranking::takeAway()
{
    m_workspace.overview().table().setPublished(nullptr);
    m_workspace.banner().clear();
    m_takeAway->setVisible(false);
}

} // namespace assay::ui::submission
