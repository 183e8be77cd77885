// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/suite/overview.h"
#include "ui/shell/job.h"

class QDockWidget;

namespace assay::ui::featuremaps {
class FeatureMapsWorkspace;
}

namespace assay::ui::kneron {

class CasePane;
class SuitePane;

/// Lets the Feature maps workspace open Kneron suites, cases and runs, and gives it a dock for them. The workspace owns
/// it.
class CaseBrowser : public QObject {
    Q_OBJECT
public:
    explicit CaseBrowser(featuremaps::FeatureMapsWorkspace* workspace);

private:
    enum class Opening {
        Alone,   ///< It replaces the suite, if there is one.
        InSuite, ///< A row of the suite.
        Again    ///< The case that is shown, with other runs or files.
    };

    void chooseAndOpen();
    /// Takes only what is Kneron's.
    bool open(const QStringList& paths);
    void listSuite(const fs::path& suite, std::vector<fs::path> reports);
    void showSuite(assay::kneron::SuiteOverview overview);
    void chooseReports();
    void showRow(const assay::kneron::SuiteRow& row);
    void showCase(const assay::kneron::CaseRequest& request, Opening opening);
    void showInPlaceOfCase(const QString& title, const QString& text);
    void showDock();
    void leaveSuite();

    featuremaps::FeatureMapsWorkspace* m_workspace;
    SuitePane* m_suitePane;
    CasePane* m_casePane;
    QDockWidget* m_dock;
    /// Empty while no suite is open.
    fs::path m_suite;
    std::vector<fs::path> m_reports;
    Job m_listing{Pool::Interactive};
};

} // namespace assay::ui::kneron
