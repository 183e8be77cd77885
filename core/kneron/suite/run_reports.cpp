// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/suite/run_reports.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kneron/folders.h"
#include "core/kneron/names.h"

#include <algorithm>

namespace assay::kneron {
namespace {

bool startsAsJobLog(const fs::path& path)
{
    std::string start(4096, '\0');
    const auto size = InputFile::open(path).and_then(
        [&](const InputFile& file) { return file.readSome(0, start.data(), start.size()); });
    start.resize(size.value_or(0));
    return isJobLog(decodeText(std::move(start)).text);
}

Result<> addReportFile(const fs::path& path, RunReports& reports)
{
    const auto text = readTextFile(path);
    if (!text) {
        return fail(text.error());
    }
    if (isJobLog(*text)) {
        auto log = parseJobLog(*text);
        if (!log) {
            return fail(log.error().in(path));
        }
        log->path = path;
        const auto isSame = [&](const JobLog& other) { return fullPath(other.path) == fullPath(path); };
        if (std::ranges::none_of(reports.jobLogs, isSame)) {
            reports.jobLogs.push_back(std::move(*log));
        }
        return {};
    }
    auto table = parseStatusTable(*text);
    if (!table) {
        Error error = table.error().in(path);
        error.advice = "Choose a status table or a job log.";
        return fail(std::move(error));
    }
    if (reports.table) {
        return fail("{} and {} are both status tables. Choose one.", reports.table->path.string(), path.string());
    }
    table->path = path;
    reports.table = std::move(*table);
    return {};
}

void addFoundFile(const fs::path& path, RunReports& reports)
{
    if (const auto added = addReportFile(path, reports); !added) {
        reports.notes.push_back(added.error().message());
    }
}

/// Job logs have no fixed name, so they are told by their header.
void addJobLogsIn(const fs::path& folder, RunReports& reports)
{
    for (const fs::path& file : listIfPossible(folder).files) {
        if (isFile(file) && startsAsJobLog(file)) {
            addFoundFile(file, reports);
        }
    }
}

Result<> addReportFolder(const fs::path& folder, const std::string& configuration, RunReports& reports)
{
    const std::size_t logsBefore = reports.jobLogs.size();
    addJobLogsIn(folder, reports);
    const auto table = findStatusTable(folder, configuration);
    if (table) {
        return addReportFile(*table, reports);
    }
    if (!configuration.empty() || reports.jobLogs.size() == logsBefore) {
        return fail(table.error());
    }
    return {};
}

Result<RunReports> reportsNear(const fs::path& suite, const std::vector<SuiteEntry>& entries,
                               const std::string& configuration)
{
    RunReports reports;
    for (const fs::path& folder : {suite, suite / "reports"}) {
        if (const auto table = findStatusTable(folder, configuration); table && !reports.table) {
            addFoundFile(*table, reports);
        }
        addJobLogsIn(folder, reports);
    }
    // Reports beside a suite may be those of another suite.
    auto beside = readReports({fullPath(suite).parent_path() / "reports"}, configuration);
    const auto hasRow = [&](const SuiteEntry& entry) { return beside->table->find(entry.name) != nullptr; };
    if (reports.empty() && reports.notes.empty() && beside && beside->table && std::ranges::any_of(entries, hasRow)) {
        return beside;
    }
    if (!configuration.empty() && !reports.table) {
        return fail("No table of a run with {} was found in or beside {}. Name the folder that holds the reports.",
                    configuration, suite.string());
    }
    return reports;
}

bool isOwnJob(const SuiteEntry& entry, const JobLog& log, const LoggedJob& job)
{
    return mentions(job.command, entry.name) ||
           fullPath(log.path).native().starts_with(fullPath(entry.folder).native() + '/');
}

} // namespace

Result<RunReports> readReports(const std::vector<fs::path>& paths, const std::string& configuration)
{
    RunReports reports;
    for (const fs::path& path : paths) {
        const auto added =
            isFolder(path) ? addReportFolder(path, configuration, reports) : addReportFile(path, reports);
        if (!added) {
            return fail(added.error());
        }
    }
    return reports;
}

Result<RunReports> reportsOfSuite(const fs::path& suite, const std::vector<SuiteEntry>& entries,
                                  const std::vector<fs::path>& paths, const std::string& configuration)
{
    auto reports = paths.empty() ? reportsNear(suite, entries, configuration) : readReports(paths, configuration);
    for (const SuiteEntry& entry : entries) {
        if (reports && entry.isCase()) {
            addJobLogsIn(entry.folder / "output", *reports);
        }
    }
    return reports;
}

std::string_view stateName(CaseVerdict::State state)
{
    switch (state) {
    case CaseVerdict::State::Succeeded:
        return "succeeded";
    case CaseVerdict::State::NotRun:
        return "not-run";
    case CaseVerdict::State::Failed:
        return "failed";
    case CaseVerdict::State::Crashed:
        return "crashed";
    case CaseVerdict::State::Unknown:
        break;
    }
    return "unknown";
}

CaseVerdict verdictOf(const SuiteEntry& entry, const RunReports& reports)
{
    using State = CaseVerdict::State;
    CaseVerdict verdict;
    if (const CaseStatus* row = reports.table ? reports.table->find(entry.name) : nullptr) {
        verdict = {row->succeeded ? State::Succeeded : State::Failed, row->failedSteps};
    } else if (reports.table) {
        verdict = {State::NotRun, {"the status table has no row for it"}};
    }
    for (const JobLog& log : reports.jobLogs) {
        for (const LoggedJob& job : log.jobs) {
            if (job.failed() && isOwnJob(entry, log, job)) {
                verdict.state = State::Crashed;
                verdict.reasons.push_back(job.describe());
            }
        }
    }
    return verdict;
}

std::vector<std::string> strayFailures(const std::vector<SuiteEntry>& entries, const RunReports& reports)
{
    std::vector<std::string> sentences;
    for (const JobLog& log : reports.jobLogs) {
        const std::string file = log.path.filename().string();
        for (const LoggedJob& job : log.jobs) {
            const auto owns = [&](const SuiteEntry& entry) { return isOwnJob(entry, log, job); };
            if (job.failed() && std::ranges::none_of(entries, owns)) {
                sentences.push_back(fmt::format("In {}, {}", file, job.describe()));
            }
        }
        for (const int line : log.unreadLines) {
            sentences.push_back(fmt::format("In {}, line {} is not a job's row.", file, line));
        }
    }
    return sentences;
}

} // namespace assay::kneron
