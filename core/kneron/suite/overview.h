// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/case/measurement.h"
#include "core/kneron/suite/run_reports.h"

/// A suite's cases, or a regression run's, with what is known of each.
namespace assay::kneron {

struct SuiteRow {
    SuiteEntry entry;
    CaseVerdict verdict;
    /// Unset until the case has been measured.
    std::optional<CaseScore> score;

    /// Puts the lowest SNR first, then cases without one, then folders that are not cases.
    double rank() const;
};

struct SuiteOverview {
    fs::path suite;
    std::vector<SuiteRow> rows;
    RunReports reports;
    /// Sentences on reports that could not be read, and on failed jobs that belong to no case.
    std::vector<std::string> notes;

    std::vector<SuiteEntry> entries() const;
};

/// `reports` and `configuration` are as for reportsOfSuite(). It reads no dumps.
Result<SuiteOverview> openSuite(const fs::path& suite, const std::vector<fs::path>& reports,
                                const std::string& configuration, Progress& progress);
/// Throws a Failure when it is stopped.
void scoreAndSort(std::vector<SuiteRow>& rows, Progress& progress);
Json overviewJson(const SuiteOverview& overview);

struct CaseOutcome {
    std::string name;
    CaseVerdict verdict;
};

struct RunStatus {
    RunReports reports;
    /// The table's rows, and the suite's cases that have none, sorted by name.
    std::vector<CaseOutcome> cases;

    std::vector<std::string> notSuccessful() const;
    /// A line or a file that could not be read may hide a failure, so it counts as one.
    bool allSucceeded() const;
};

/// `suite` may be empty.
Result<RunStatus> readStatus(const std::vector<fs::path>& reports, const std::string& configuration,
                             const fs::path& suite, Progress& progress);
Json statusJson(const RunStatus& status);

} // namespace assay::kneron
