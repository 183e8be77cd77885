// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/kneron.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/kneron/case/case_report.h"
#include "core/kneron/suite/overview.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct KneronSuiteArguments {
    std::string suite;
    kneron::Selection selection;
    std::string allowList;
    std::vector<std::string> runReports;
    std::string configuration;
    bool failed = false;
    bool snr = false;
    ReportFiles reports;

    std::vector<fs::path> reportPaths() const { return {runReports.begin(), runReports.end()}; }
};

kneron::SuiteOverview chosenKneronCases(const KneronSuiteArguments& arguments)
{
    ConsoleProgress progress;
    auto overview =
        orThrow(kneron::openSuite(arguments.suite, arguments.reportPaths(), arguments.configuration, progress));
    if (arguments.failed && overview.reports.empty()) {
        printSentences("Note", overview.notes);
        throwFailure("No status table or job log was found in or beside {}, so nothing says which cases failed. Name "
                     "one with --reports.",
                     arguments.suite);
    }
    kneron::Selection selection = arguments.selection;
    if (!arguments.allowList.empty()) {
        selection.allowList = orThrow(kneron::readAllowList(arguments.allowList));
        std::ranges::move(unusedLines(*selection.allowList, overview.entries()), std::back_inserter(overview.notes));
    }
    std::erase_if(overview.rows, [&](const kneron::SuiteRow& row) {
        return !selection.keeps(row.entry.name) || (arguments.failed && !row.verdict.needsAnotherRun());
    });
    if (arguments.snr) {
        scoreAndSort(overview.rows, progress);
    }
    return overview;
}

/// Without --snr, only the names: a script can run the cases again from them.
void printKneronCases(const kneron::SuiteOverview& overview, bool snr)
{
    std::vector<std::vector<std::string>> rows{{"Case", "Status", "Worst SNR dB", "Layer"}};
    for (const kneron::SuiteRow& row : overview.rows) {
        if (row.entry.isCase() && row.score) {
            rows.push_back({row.entry.name, std::string(stateName(row.verdict.state)),
                            kneron::formatSnr(row.score->snr), row.score->layer});
        } else if (row.entry.isCase()) {
            printLine(printable(row.entry.name));
        }
    }
    if (snr) {
        printColumns(rows, "<<><");
    }
}

Result<Outcome> listKneronCases(const KneronSuiteArguments& arguments)
{
    const auto overview = chosenKneronCases(arguments);
    if (arguments.reports.printsText()) {
        printKneronCases(overview, arguments.snr);
    }
    orThrow(flushOutput());
    for (const kneron::SuiteRow& row : overview.rows) {
        if (!row.entry.isCase()) {
            printSentences("Note", {fmt::format("{} is not a case: {}.", row.entry.name, row.entry.whyNot)});
        } else if (row.score && !row.score->problem.empty()) {
            printSentences(printable(row.entry.name), {row.score->problem});
        }
    }
    printSentences("Note", overview.notes);
    arguments.reports.writeJson([&] { return overviewJson(overview); });
    return Outcome::Sound;
}

void printKneronStatus(const kneron::RunStatus& status)
{
    const auto failure = [](const std::string& text) { printLine(styled(Style::Error, "failed  ") + printable(text)); };
    for (const kneron::CaseOutcome& outcome : status.cases) {
        if (outcome.verdict.needsAnotherRun()) {
            const auto& reasons = outcome.verdict.reasons;
            failure(outcome.name + (reasons.empty() ? "" : ": ") + join(reasons, "; "));
        }
    }
    if (status.reports.table) {
        printLine(printable(fmt::format("{}: {} of {} did not succeed", status.reports.table->path.string(),
                                        status.notSuccessful().size(), counted(status.cases.size(), "case"))));
    }
    for (const kneron::JobLog& log : status.reports.jobLogs) {
        for (const kneron::LoggedJob& job : log.jobs) {
            if (job.failed()) {
                failure(job.describe());
            }
        }
        for (const int line : log.unreadLines) {
            printLine(styled(Style::Warning, "unread  ") + fmt::format("line {} is not a job's row", line));
        }
        printLine(printable(
            fmt::format("{}: {} of {} failed", log.path.string(), log.failures(), counted(log.jobs.size(), "job"))));
    }
}

Result<Outcome> showKneronStatus(const KneronSuiteArguments& arguments)
{
    Progress progress;
    const auto status =
        orThrow(kneron::readStatus(arguments.reportPaths(), arguments.configuration, arguments.suite, progress));
    if (arguments.reports.printsText()) {
        printKneronStatus(status);
    }
    printSentences("Error", status.reports.notes);
    arguments.reports.writeJson([&] { return statusJson(status); });
    return status.allSucceeded() ? Outcome::Sound : Outcome::HasErrors;
}

} // namespace

void declareKneronSuite(Command& group)
{
    const auto arguments = std::make_shared<KneronSuiteArguments>();

    Command list = group.subcommand("list", "List the cases of a suite");
    list.option("SUITE", arguments->suite, "The folder above the categories").required();
    list.option("--include", arguments->selection.include, "Keep cases whose category/case has all such words")
        .valueName("WORD");
    list.option("--exclude", arguments->selection.exclude, "Drop cases that have any such word").valueName("WORD");
    list.option("--allow-list", arguments->allowList, "Keep cases that have all words of some line").valueName("FILE");
    list.flag("--failed", arguments->failed, "Keep cases that failed, crashed or were not run");
    list.option("--reports,--status", arguments->runReports,
                "A status table, a job log or their folder (default: look)")
        .valueName("PATH");
    list.flag("--snr", arguments->snr, "Measure each case, and put the lowest SNR first");
    list.run([arguments] { return listKneronCases(*arguments); });

    Command status = group.subcommand("status", "Say which cases or jobs of a regression run failed");
    status.option("STATUS_CSV_OR_JOB_LOG", arguments->runReports, "A status table, job logs, or their folder")
        .required();
    status.option("--suite", arguments->suite, "Also fail this suite's cases that have no row").valueName("DIR");
    status.run([arguments] { return showKneronStatus(*arguments); });

    for (Command* command : {&list, &status}) {
        command->option("--config", arguments->configuration, "In a folder, take the last run with this configuration")
            .valueName("FILE");
        arguments->reports.declare(*command);
    }
}

} // namespace assay::cli
