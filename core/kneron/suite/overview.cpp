// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/suite/overview.h"

#include "core/kneron/names.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assay::kneron {
namespace {

Json verdictJson(const std::string& name, const CaseVerdict& verdict)
{
    const std::string_view caseName = std::string_view(name).substr(name.find('/') + 1);
    Json json;
    json["case"] = name;
    json["clean_name"] = cleanCaseName(caseName);
    json["model_id"] = modelId(caseName);
    json["status"] = stateName(verdict.state);
    json["reasons"] = verdict.reasons;
    return json;
}

Json jobLogJson(const JobLog& log)
{
    Json failed = Json::array();
    std::set<std::int64_t> exitValues;
    std::set<std::int64_t> signalNumbers;
    for (const LoggedJob& job : log.jobs) {
        exitValues.insert(job.exitValue);
        signalNumbers.insert(job.signal);
        if (job.failed()) {
            Json& entry = failed.emplace_back();
            entry["seq"] = job.sequence;
            entry["line"] = job.line;
            entry["exit_value"] = job.exitValue;
            entry["signal"] = job.signal;
            entry["command"] = job.command;
        }
    }
    exitValues.erase(0);
    signalNumbers.erase(0);
    Json json;
    json["file"] = log.path.string();
    json["jobs"] = log.jobs.size();
    json["nonzero_exit_values"] = exitValues;
    json["nonzero_signals"] = signalNumbers;
    json["failed"] = std::move(failed);
    json["unread_lines"] = log.unreadLines;
    return json;
}

Json tablePathJson(const RunReports& reports)
{
    return reports.table ? Json(reports.table->path.string()) : Json();
}

} // namespace

double SuiteRow::rank() const
{
    // No SNR of float32 values comes near this many dB.
    constexpr double beyond = 10'000;
    return !entry.isCase() ? 3 * beyond : score && score->snr ? std::clamp(*score->snr, -beyond, beyond) : 2 * beyond;
}

std::vector<SuiteEntry> SuiteOverview::entries() const
{
    std::vector<SuiteEntry> all(rows.size());
    std::ranges::transform(rows, all.begin(), &SuiteRow::entry);
    return all;
}

Result<SuiteOverview> openSuite(const fs::path& suite, const std::vector<fs::path>& reports,
                                const std::string& configuration, Progress& progress)
{
    return guarded([&] {
        const auto entries = orThrow(listSuite(suite, progress));
        SuiteOverview overview{.suite = suite,
                               .reports = orThrow(reportsOfSuite(suite, entries, reports, configuration))};
        for (const SuiteEntry& entry : entries) {
            progress.stopIfCancelled();
            overview.rows.push_back({entry, entry.isCase() ? verdictOf(entry, overview.reports) : CaseVerdict()});
        }
        overview.notes = overview.reports.notes;
        std::ranges::move(strayFailures(entries, overview.reports), std::back_inserter(overview.notes));
        if (entries.empty()) {
            overview.notes.push_back(
                fmt::format("{} has no folders two levels down, where cases lie.", suite.string()));
        }
        return overview;
    });
}

void scoreAndSort(std::vector<SuiteRow>& rows, Progress& progress)
{
    progress.begin("Measuring cases", rows.size());
    for (SuiteRow& row : rows) {
        if (row.entry.isCase()) {
            row.score = scoreCase(row.entry.folder, progress);
        }
        progress.advance();
    }
    std::ranges::stable_sort(rows, {}, &SuiteRow::rank);
}

Json overviewJson(const SuiteOverview& overview)
{
    std::vector<std::string> names;
    Json details = Json::array();
    Json others = Json::array();
    for (const SuiteRow& row : overview.rows) {
        if (!row.entry.isCase()) {
            Json& other = others.emplace_back();
            other["folder"] = row.entry.name;
            other["reason"] = row.entry.whyNot;
            continue;
        }
        names.push_back(row.entry.name);
        Json& detail = details.emplace_back(verdictJson(row.entry.name, row.verdict));
        if (row.score) {
            detail["worst_snr_db"] = jsonNumber(row.score->snr);
            detail["worst_layer"] = row.score->snr ? Json(row.score->layer) : Json();
            detail["worst_mode"] = row.score->snr ? Json(row.score->mode) : Json();
            detail["problem"] = row.score->problem.empty() ? Json() : Json(row.score->problem);
        }
    }
    Json json;
    json["cases"] = names;
    json["details"] = std::move(details);
    json["not_cases"] = std::move(others);
    json["status_table"] = tablePathJson(overview.reports);
    json["notes"] = overview.notes;
    return json;
}

std::vector<std::string> RunStatus::notSuccessful() const
{
    std::vector<std::string> names;
    for (const CaseOutcome& outcome : cases) {
        if (outcome.verdict.needsAnotherRun()) {
            names.push_back(outcome.name);
        }
    }
    return names;
}

bool RunStatus::allSucceeded() const
{
    const auto isClean = [](const JobLog& log) { return log.failures() == 0 && log.unreadLines.empty(); };
    return notSuccessful().empty() && reports.notes.empty() && std::ranges::all_of(reports.jobLogs, isClean);
}

Result<RunStatus> readStatus(const std::vector<fs::path>& reports, const std::string& configuration,
                             const fs::path& suite, Progress& progress)
{
    using Verdict = CaseVerdict::State;
    return guarded([&] {
        RunStatus status{orThrow(readReports(reports, configuration))};
        for (const JobLog& log : status.reports.jobLogs) {
            if (log.jobs.empty()) {
                status.reports.notes.push_back(fmt::format("{} has no jobs, so none finished.", log.path.string()));
            }
        }
        const auto& table = status.reports.table;
        if (!table) {
            return status;
        }
        for (const CaseStatus& row : table->rows) {
            status.cases.push_back({row.name, {row.succeeded ? Verdict::Succeeded : Verdict::Failed, row.failedSteps}});
        }
        for (const SuiteEntry& entry :
             suite.empty() ? std::vector<SuiteEntry>() : orThrow(listSuite(suite, progress))) {
            if (entry.isCase() && !table->find(entry.name)) {
                status.cases.push_back({entry.name, verdictOf(entry, status.reports)});
            }
        }
        if (status.cases.empty()) {
            status.reports.notes.push_back(fmt::format("{} has no rows, so no case succeeded.", table->path.string()));
        }
        std::ranges::stable_sort(status.cases, {}, &CaseOutcome::name);
        return status;
    });
}

Json statusJson(const RunStatus& status)
{
    Json json;
    json["status_table"] = tablePathJson(status.reports);
    json["not_successful"] = status.notSuccessful();
    json["cases"] = Json::array();
    for (const CaseOutcome& outcome : status.cases) {
        json["cases"].push_back(verdictJson(outcome.name, outcome.verdict));
    }
    json["job_logs"] = Json::array();
    for (const JobLog& log : status.reports.jobLogs) {
        json["job_logs"].push_back(jobLogJson(log));
    }
    json["problems"] = status.reports.notes;
    return json;
}

} // namespace assay::kneron
