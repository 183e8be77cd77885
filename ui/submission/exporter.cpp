// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/exporter.h"

#include "core/submission/reports/reports.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/strings.h"

#include <nlohmann/json.hpp>

namespace assay::ui::submissions {

Exporter::Exporter(const Document& document, QWidget* window) : m_document(document), m_window(window) {}

void Exporter::archive()
{
    const Report& report = m_document.inspection()->report;
    const bool despiteErrors = !report.passes();
    if (despiteErrors && !confirm(m_window, tr("Export the archive"),
                                  tr("%1\n\nMLCommons' checker is likely to refuse this archive. "
                                     "“Preview fixes” shows what can be repaired first.")
                                      .arg(qs(verdictOf(report))),
                                  tr("Export anyway"))) {
        return;
    }
    save(tr("Export the archive"), qs("submission"), {qs(".tar.gz"), tr("Archive")},
         [despiteErrors](const Inspection& inspection, const fs::path& path, Progress& progress) {
             // Listed anew, so that a file which the watcher has not noticed yet is not left out.
             const InspectionPtr latest = inspect(inspection.request, progress, inspection.submission.cache);
             return exportArchive(latest->submission, path, progress, despiteErrors);
         });
}

void Exporter::htmlReport()
{
    saveText(tr("Export the report"), qs("report"), {qs(".html"), tr("Web page")}, [](const Inspection& inspection) {
        return reportAsHtml(inspection.report, inspection.request.title().toStdString());
    });
}

void Exporter::jsonReport()
{
    saveText(tr("Export the report"), qs("report"), {qs(".json"), tr("JSON")},
             [](const Inspection& inspection) { return formatJson(reportAsJson(inspection.report)); });
}

void Exporter::summaryCsv()
{
    saveText(tr("Export the summary"), qs("summary"), {qs(".csv"), tr("Table")}, [](const Inspection& inspection) {
        return submission::summaryCsv(inspection.submission, inspection.report);
    });
}

void Exporter::plan()
{
    saveText(tr("Export the plan"), qs("plan"), {qs(".json"), tr("JSON")},
             [preview = m_document.preview()](const Inspection&) { return formatJson(planAsJson(preview->plan)); });
}

void Exporter::table(std::vector<const ResultRecord*> results)
{
    saveText(tr("Export the table"), qs("results"), {qs(".csv"), tr("Table")},
             [results = std::move(results)](const Inspection&) { return submission::resultsCsv(results); });
}

void Exporter::saveText(const QString& title, const QString& stem, const FileType& type,
                        std::function<std::string(const Inspection&)> text)
{
    save(title, stem, type, [text = std::move(text)](const Inspection& inspection, const fs::path& path, Progress&) {
        return writeFile(path, text(inspection));
    });
}

void Exporter::save(const QString& title, const QString& stem, const FileType& type, Write write)
{
    if (m_writing.running()) {
        emit failed({tr("Another export is still being written. Wait for it, or stop it.").toStdString()});
        return;
    }
    const InspectionPtr inspection = m_document.inspection();
    const QString path = chooseSaveFile(m_window, title, inspection->suggestedPath(stem + type.suffix),
                                        qs("%1 (*%2)").arg(type.name, type.suffix));
    if (path.isEmpty()) {
        return;
    }
    m_writing.start([inspection, path, write = std::move(write)](
                        Progress& progress) { return write(*inspection, toPath(path), progress); },
                    [this, path](const Result<>& outcome) {
                        if (outcome) {
                            emit written(path);
                        } else {
                            emit failed(outcome.error());
                        }
                    });
}

} // namespace assay::ui::submissions
