// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/exporter.h"

#include "core/submission/reports/reports.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/banner.h"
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
    menu->addAction(tr("MLCommons' summary.csv…"), this, &Exporter::summaryCsv);
    workspace.addButton(&workspace.overview(),
                        {.text = tr("Export"),
                         .icon = "export",
                         .toolTip = tr("Write the archive to upload, or a report"),
                         .menu = menu,
                         .enabled = [this] { return m_document.isChecked() && !m_document.isStale(); }});
    workspace.showProgressOf(workspace.exporting());
    connect(&workspace.exporting(), &Job::runningChanged, &workspace, &SubmissionWorkspace::refresh);
    connect(&workspace.overview(), &OverviewPage::tableExportRequested, this, &Exporter::table);
}

void Exporter::archive()
{
    const Report& report = m_document.snapshot()->report;
    const bool despiteErrors = !report.passes();
    if (despiteErrors && !confirm(&m_workspace, tr("Export the archive"),
                                  tr("%1\n\nMLCommons' checker is likely to refuse this archive. "
                                     "“Preview fixes” shows what can be repaired first.")
                                      .arg(qs(verdictOf(report))),
                                  tr("Export anyway"))) {
        return;
    }
    save(tr("Export the archive"), qs("submission"), {qs(".tar.gz"), tr("Archive")},
         [despiteErrors](const Snapshot& snapshot, const fs::path& path, Progress& progress) {
             // Listed anew, so that a file which the watcher has not noticed yet is not left out.
             const SnapshotPtr latest = takeSnapshot(snapshot.request, progress, snapshot.submission.cache);
             return exportArchive(latest->submission, path, progress, despiteErrors);
         });
}

void Exporter::htmlReport()
{
    saveText(tr("Export the report"), qs("report"), {qs(".html"), tr("Web page")}, [](const Snapshot& snapshot) {
        return reportAsHtml(snapshot.report, snapshot.request.title().toStdString());
    });
}

void Exporter::jsonReport()
{
    saveText(tr("Export the report"), qs("report"), {qs(".json"), tr("JSON")},
             [](const Snapshot& snapshot) { return formatJson(reportAsJson(snapshot.report)); });
}

void Exporter::summaryCsv()
{
    saveText(tr("Export the summary"), qs("summary"), {qs(".csv"), tr("Table")}, [](const Snapshot& snapshot) {
        return assay::submission::summaryCsv(snapshot.submission, snapshot.report);
    });
}

void Exporter::plan()
{
    saveText(tr("Export the plan"), qs("plan"), {qs(".json"), tr("JSON")},
             [preview = m_document.preview()](const Snapshot&) { return formatJson(planAsJson(preview->plan)); });
}

void Exporter::table(std::vector<const ResultRecord*> results)
{
    saveText(tr("Export the table"), qs("results"), {qs(".csv"), tr("Table")},
             [results = std::move(results)](const Snapshot&) { return resultsCsv(results); });
}

void Exporter::saveText(const QString& title, const QString& stem, const FileType& type,
                        std::function<std::string(const Snapshot&)> text)
{
    save(title, stem, type, [text = std::move(text)](const Snapshot& snapshot, const fs::path& path, Progress&) {
        return writeFile(path, text(snapshot));
    });
}

void Exporter::save(const QString& title, const QString& stem, const FileType& type, Write write)
{
    if (m_workspace.exporting().running()) {
        m_workspace.showFailure({tr("Another export is still being written. Wait for it, or stop it.").toStdString()});
        return;
    }
    const SnapshotPtr snapshot = m_document.snapshot();
    const QString path = chooseSaveFile(&m_workspace, title, snapshot->suggestedPath(stem + type.suffix),
                                        qs("%1 (*%2)").arg(type.name, type.suffix));
    if (path.isEmpty()) {
        return;
    }
    m_workspace.exporting().start([snapshot, path, write = std::move(write)](
                                      Progress& progress) { return write(*snapshot, toPath(path), progress); },
                                  [this, path](const Result<>& outcome) {
                                      if (outcome) {
                                          m_workspace.banner().showMessage(Status::Good,
                                                                           tr("Wrote %1.").arg(displayPath(path)));
                                      } else {
                                          m_workspace.showFailure(outcome.error());
                                      }
                                  });
}

} // namespace assay::ui::submission
