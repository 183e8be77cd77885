// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/suite/job_log.h"
#include "core/kneron/suite/status_table.h"
#include "core/kneron/suite/suite.h"

namespace assay::kneron {

/// What a regression run has said about the cases of a suite.
struct RunReports {
    std::optional<StatusTable> table;
    std::vector<JobLog> jobLogs;
    /// Sentences on reports that were found but could not be read.
    std::vector<std::string> notes;

    bool empty() const { return !table && jobLogs.empty(); }
};

/// Each path is a status table, a job log, or a folder of them, in which findStatusTable() chooses the table.
Result<RunReports> readReports(const std::vector<fs::path>& paths, const std::string& configuration);

/// The reports in `paths` as above. Without any, those in the suite's folder or in a folder `reports` within or beside
/// it. Job logs in the cases' output folders are always added.
Result<RunReports> reportsOfSuite(const fs::path& suite, const std::vector<SuiteEntry>& entries,
                                  const std::vector<fs::path>& paths, const std::string& configuration);

/// What the reports say of one case.
struct CaseVerdict {
    enum class State {
        Unknown,   ///< There is no table.
        Succeeded, ///< By the table, and no job of its own has failed.
        NotRun,    ///< The table has no row for it.
        Failed,    ///< By the table.
        Crashed,   ///< A job of its own has failed.
    };

    State state = State::Unknown;
    /// Phrases: the steps and the jobs that failed.
    std::vector<std::string> reasons;

    bool needsAnotherRun() const { return state != State::Unknown && state != State::Succeeded; }
};

/// As in JSON: "unknown", "succeeded", "not-run", "failed", "crashed".
std::string_view stateName(CaseVerdict::State state);

/// A job is a case's own if its log lies in the case's folder, or its command names "category/case".
CaseVerdict verdictOf(const SuiteEntry& entry, const RunReports& reports);

/// Sentences on failed jobs that belong to none of the entries, and on lines of job logs that could not be read.
std::vector<std::string> strayFailures(const std::vector<SuiteEntry>& entries, const RunReports& reports);

} // namespace assay::kneron
