// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/exporter.h"

#include "core/submission/reports/reports.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <QMenu>
#include <nlohmann/json.hpp>

namespace assay::ui::submission {

Exporter::Exporter(SubmissionWorkspace& workspace) : m_document(workspace.document()), m_workspace(workspace)
{
    auto* menu = new QMenu(&workspace);
    menu->addAction(tr("Export archive (.tar.gz to upload)…"), this, &Exporter::archive);
    menu->addSeparator();
    menu->addAction(tr("Report as a web page…"), this, &Exporter::htmlReport);
    menu->addAction(tr("Report as JSON…"), this, &Exporter::jsonReport);
    menu->addAction(tr("Report as JUnit XML…"), this, [this] {
        save("junit.xml", tr("XML"), [](const Snapshot& snapshot) { return reportAsJunit(snapshot.report); });
    });
    menu->addAction(tr("MLCommons' summary.csv…"), this, &Exporter::summaryCsv);
    workspace.addButton(&workspace.overview(),
                        {.text = tr("Export"),
                         .icon = "export",
                         .toolTip = tr("Write the archive to upload, or a report"),
                         .menu = menu,
                         .enabled = [this] { return m_document.isChecked() && !m_document.isStale(); }});
    connect(&workspace.overview(), &OverviewPage::tableExportRequested, this, &Exporter::table);
}

void Exporter::archive()
{
    const Report& report = m_document.snapshot()->report;
    const bool despiteErrors = report.tally().errors + report.errorsElsewhere > 0;
    if (despiteErrors && !confirm(&m_workspace, tr("Export the archive"),
                                  tr("%1\n\nMLCommons' checker is likely to refuse this archive. "
                                     "“Preview fixes” shows what can be repaired first.")
                                      .arg(qs(verdictOf(report))),
                                  tr("Export anyway"))) {
        return;
    }
    const SnapshotPtr snapshot = m_document.snapshot();
    m_workspace.exportAs(
        snapshot->suggestedPath(qs("submission.tar.gz")), tr("Archive (*.tar.gz)"),
        [snapshot, despiteErrors](const fs::path& path, Progress& progress) {
            // Listed anew, so that a file which the watcher has not noticed yet is not left out.
            const SnapshotPtr latest = takeSnapshot(snapshot->request, progress, snapshot->submission.cache);
            return exportArchive(latest->submission, path, progress, despiteErrors);
        },
        ".gz");
}

void Exporter::htmlReport()
{
    save("report.html", tr("Web page"), [](const Snapshot& snapshot) {
        return reportAsHtml(snapshot.report, snapshot.request.title().toStdString());
    });
}

void Exporter::jsonReport()
{
    save("report.json", tr("JSON"), [](const Snapshot& snapshot) { return formatJson(reportAsJson(snapshot.report)); });
}

void Exporter::summaryCsv()
{
    save("summary.csv", tr("Table"),
         [](const Snapshot& snapshot) { return assay::submission::summaryCsv(snapshot.submission, snapshot.report); });
}

void Exporter::plan()
{
    save("plan.json", tr("JSON"),
         [preview = m_document.preview()](const Snapshot&) { return formatJson(planAsJson(preview->plan)); });
}

void Exporter::table(std::vector<const ResultRecord*> results)
{
    save("results.csv", tr("Table"), [results = std::move(results)](const Snapshot&) { return resultsCsv(results); });
}

void Exporter::save(const fs::path& name, const QString& typeName, std::function<std::string(const Snapshot&)> text)
{
    const SnapshotPtr snapshot = m_document.snapshot();
    m_workspace.exportText(snapshot->suggestedPath(fromPath(name)),
                           qs("%1 (*%2)").arg(typeName, fromPath(name.extension())),
                           [snapshot, text = std::move(text)](Progress&) { return text(*snapshot); });
}

} // namespace assay::ui::submission
