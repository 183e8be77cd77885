// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/case_browser.h"

#include "core/kneron/folders.h"
#include "core/kneron/inputs_read.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/kneron/case_pane.h"
#include "ui/kneron/suite_columns.h"
#include "ui/kneron/suite_pane.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QDockWidget>
#include <QSplitter>

namespace assay::ui::kneron {
namespace {

using featuremaps::FeatureMapsWorkspace;

std::vector<fs::path> fullPaths(const QStringList& paths)
{
    std::vector<fs::path> full;
    for (const QString& path : paths) {
        full.push_back(assay::kneron::fullPath(toPath(path)));
    }
    return full;
}

} // namespace

CaseBrowser::CaseBrowser(FeatureMapsWorkspace* workspace)
    : QObject(workspace),
      m_workspace(workspace),
      m_suitePane(new SuitePane),
      m_casePane(new CasePane),
      m_dock(workspace->addDock(qs("kneron"), tr("Kneron cases"), "Ctrl+K",
                                splitter(qs("kneron-panes"), Qt::Vertical, {m_suitePane, m_casePane}, {3, 2})))
{
    // Room for a case's name beside its status, and for the six columns of channels.
    constexpr int widthInLines = 20;
    m_dock->widget()->setMinimumWidth(widthInLines * m_dock->fontMetrics().height());
    const auto leave = [this] {
        m_listing.abandon();
        leaveSuite();
        m_casePane->setCase(nullptr);
        m_dock->toggleViewAction()->setEnabled(false);
    };
    leave();
    workspace->addOpener([this](const QStringList& paths) { return open(paths); });
    workspace->addOpenCommand(tr("Open Kneron cases…"), tr("Open a suite or one test case of Kneron's toolchain"),
                              [this] { chooseAndOpen(); });
    workspace->showProgressOf(m_listing);
    connect(workspace, &FeatureMapsWorkspace::sourceLeft, this, leave);
    connect(workspace, &FeatureMapsWorkspace::layerSelected, m_casePane, &CasePane::setLayer);
    connect(workspace, &FeatureMapsWorkspace::reloading, this, [this] {
        if (!m_suite.empty()) {
            listSuite(m_suite, m_reports);
        }
    });
    connect(m_suitePane, &SuitePane::chosen, this, &CaseBrowser::showRow);
    connect(m_suitePane, &SuitePane::reportsRequested, this, &CaseBrowser::chooseReports);
    connect(m_suitePane, &SuitePane::failed, workspace, &FeatureMapsWorkspace::showFailure);
    connect(m_casePane, &CasePane::requested, this,
            [this](const assay::kneron::CaseRequest& request) { showCase(request, Opening::Again); });
}

void CaseBrowser::chooseAndOpen()
{
    const QString folder = chooseFolder(m_workspace, tr("Open a Kneron suite or case"));
    // Opening anything else as a case says what it lacks.
    if (!folder.isEmpty() && !open({folder})) {
        showCase({fullPaths({folder})}, Opening::Alone);
    }
}

bool CaseBrowser::open(const QStringList& paths)
{
    const auto full = fullPaths(paths);
    if (full.size() == 1 && assay::kneron::looksLikeSuite(full[0])) {
        listSuite(full[0], {});
    } else if (assay::kneron::looksLikeCase(full)) {
        m_listing.abandon();
        showCase({full}, Opening::Alone);
    } else {
        return false;
    }
    return true;
}

void CaseBrowser::listSuite(const fs::path& suite, std::vector<fs::path> reports)
{
    const auto work = [suite, reports](Progress& progress) {
        return assay::kneron::openSuite(suite, reports, {}, progress);
    };
    m_listing.start(work, [this, reports = std::move(reports)](Result<assay::kneron::SuiteOverview> overview) {
        if (!overview) {
            return m_workspace->showFailure(overview.error());
        }
        m_reports = reports;
        showSuite(std::move(*overview));
    });
}

void CaseBrowser::showSuite(assay::kneron::SuiteOverview overview)
{
    if (overview.suite != m_suite) {
        m_suitePane->clear();
        m_suite = overview.suite;
        m_workspace->addRecent({fromPath(m_suite)});
        const auto& table = overview.reports.table;
        showInPlaceOfCase(fromPath(m_suite.filename()),
                          tr("Choose a case on the left to compare its fixed-point dumps with float.") + qs("\n\n") +
                              (table ? tr("The status of each is from %1.").arg(fromPath(table->path.filename()))
                                     : tr("No status table was found. “Lists and reports” lets you choose one.")));
    }
    if (!overview.notes.empty()) {
        m_workspace->banner().showMessage(Status::Warning, describeNotes(overview.notes));
    }
    m_suitePane->setSuite(std::move(overview));
    m_suitePane->show();
    showDock();
    m_suitePane->setFocus();
}

void CaseBrowser::chooseReports()
{
    const QStringList files = chooseFiles(m_workspace, tr("Choose a status table, job logs, or both"));
    if (!files.isEmpty() && !m_suite.empty()) {
        m_workspace->banner().clear();
        listSuite(m_suite, fullPaths(files));
    }
}

void CaseBrowser::showRow(const assay::kneron::SuiteRow& row)
{
    if (row.entry.isCase()) {
        showCase({{row.entry.folder}}, Opening::InSuite);
    } else {
        showInPlaceOfCase(qs(row.entry.name), describeRow(row));
    }
}

void CaseBrowser::showCase(const assay::kneron::CaseRequest& request, Opening opening)
{
    const auto shown = [this, opening](ShownCasePtr measured) {
        if (opening == Opening::Alone) {
            leaveSuite();
        }
        m_casePane->setCase(std::move(measured));
        showDock();
    };
    featuremaps::Source source{
        .name = fromPath(request.paths.back().filename()),
        .open = [request, shown](Progress& progress) { return loadCase(request, shown, progress); }};
    source.spared = {request.paths, assay::kneron::isReadWith};
    source.spared.paths.insert(source.spared.paths.end(), {m_suite, request.files.shapes, request.files.radix});
    source.spared.paths.insert(source.spared.paths.end(), m_reports.begin(), m_reports.end());
    std::erase(source.spared.paths, fs::path());
    source.failed = [this, opening, name = source.name] {
        m_casePane->showChoices();
        // The layers of the case before must not pass for those of the selected one.
        if (opening == Opening::InSuite) {
            showInPlaceOfCase(name, m_workspace->banner().text());
        }
    };
    for (const fs::path& path : opening == Opening::Alone ? request.paths : std::vector<fs::path>()) {
        source.paths << fromPath(path);
    }
    if (opening == Opening::Again) {
        m_workspace->replaceSource(source);
    } else {
        m_workspace->openSource(source);
    }
}

void CaseBrowser::showInPlaceOfCase(const QString& title, const QString& text)
{
    m_casePane->setCase(nullptr);
    m_workspace->showDocksOnly(title, text);
}

void CaseBrowser::showDock()
{
    m_dock->toggleViewAction()->setEnabled(true);
    m_dock->show();
}

void CaseBrowser::leaveSuite()
{
    m_suite.clear();
    m_reports.clear();
    m_suitePane->clear();
    m_suitePane->hide();
}

} // namespace assay::ui::kneron
