// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "app/cli/submission_text.h"
#include "core/regression/gate.h"
#include "core/submission/owed.h"
#include "core/submission/reports/reports.h"
#include "core/submission/warning_policy.h"
#include "core/submission/writeup/writeup.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct CheckArguments {
    SubmissionArguments submission;
    ReportFiles reports;
    std::string thresholds;
    bool privateIds = false;
    bool listResults = false;
    bool noWarnings = false;
    bool listLeftovers = false;
    std::vector<std::string> failOn;
    std::vector<std::string> ignore;
};

void printCheck(const CheckArguments& arguments, const submission::Submission& opened, const submission::Report& report,
                const std::optional<regression::Gate>& gate)
{
    if (arguments.listResults) {
        printResults(report);
    }
    printFindings(report, !arguments.noWarnings, !arguments.listLeftovers);
    if (submission::looksPublished(report)) {
        printLine("No result has its sample images or videos. For a published repository, add "
                  "--skip-extra-accuracy-files-check.");
    }
    if (report.results.empty()) {
        printLine("For runs that are not in a submission yet, use assay-cli runs.");
    } else if (const std::string owed = report.passes() ? "" : owedRunsText(owedBy(opened, report)); !owed.empty()) {
        printLine(owed + ": assay-cli todo lists them.");
    }
    if (gate) {
        printLine(printable(gate->summary(report)));
    }
    printVerdict(report,
                 report.round.empty() ? "" : printable(report.round) + (opened.roundDetected ? " (detected). " : ". "));
}

Result<Outcome> runCheck(const CheckArguments& arguments)
{
    std::optional<regression::Gate> gate;
    std::vector<submission::ExtraCheck> extraChecks;
    if (!arguments.thresholds.empty()) {
        gate = orThrow(regression::Gate::load(arguments.thresholds));
        extraChecks.push_back(gate->check());
        for (const std::string& notice : gate->notices()) {
            printMessage(printable(notice));
        }
    }
    std::optional<ConsoleProgress> progress(std::in_place);
    const auto opened = arguments.submission.openToCheck(
        *progress, std::move(extraChecks),
        {submission::ruleNamesIn(arguments.failOn), submission::ruleNamesIn(arguments.ignore)});
    const auto report = orThrow(submission::check(opened, *progress));
    progress.reset();
    const auto isGate = [](const std::string& name) { return name.starts_with("thresholds"); };
    if (gate && report.passes() && std::ranges::any_of(opened.options.warnings.failOn, isGate) &&
        !gate->comparesAnything(report)) {
        return fail("{} Until then, --fail-on thresholds can never fail.", gate->summary(report));
    }

    const auto ids = arguments.privateIds ? orThrow(submission::assignPrivateIds(opened, report))
                                          : std::map<std::string, std::string>();
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return submission::summaryCsv(opened, report, ids); });
    arguments.reports.write(ReportFiles::Kind::Html,
                            [&] { return submission::reportAsHtml(report, opened.folder.filename().string()); });
    arguments.reports.write(ReportFiles::Kind::Markdown, [&] {
        return submission::reviewAsMarkdown(report, submission::reviewItemsOf(report, {}), false);
    });
    arguments.reports.write(ReportFiles::Kind::Junit, [&] { return submission::reportAsJunit(report); });
    arguments.reports.writeJson([&] { return submission::reportAsJson(report); });
    if (arguments.reports.printsText()) {
        printCheck(arguments, opened, report, gate);
    } else if (gate) {
        printMessage(gate->summary(report));
    }
    return report.passes() ? Outcome::Sound : Outcome::HasErrors;
}

void declareCheck(Command& program)
{
    const auto arguments = std::make_shared<CheckArguments>();
    Command command = program.subcommand("check", "Check an MLPerf Inference submission");
    arguments->submission.declare(command);
    command.option("--thresholds", arguments->thresholds, "Warn of results beyond this file's limits")
        .valueName("FILE");
    command.flag("--list-results", arguments->listResults, "Also print every result with its value");
    command.flag("--no-warnings", arguments->noWarnings, "Print only what fails the check");
    command.flag("--list-leftovers", arguments->listLeftovers,
                 "Print each leftover folder and extra file, not a line for each submitter");
    command
        .option("--fail-on", arguments->failOn,
                "Also fail on the warnings of a rule, of a family such as review, or on any: warning")
        .valueName("RULE");
    command.option("--ignore", arguments->ignore, "Leave out the warnings of a rule").valueName("RULE");
    command.flag("--private-ids", arguments->privateIds,
                 "Give each system an identifier for the CSV, kept in its results/<system>/privateid.json");
    arguments->reports.declare(command, ReportFiles::Kind::Csv, "Write MLCommons' summary.csv");
    arguments->reports.declare(command, ReportFiles::Kind::Html, "Write a report as one HTML page");
    arguments->reports.declare(command, ReportFiles::Kind::Markdown, "Write the findings as Markdown, by submitter");
    arguments->reports.declare(command, ReportFiles::Kind::Junit, "Write a JUnit XML report, for a CI system to show");
    arguments->reports.declare(command);
    command.run([arguments] { return runCheck(*arguments); });
}

const Registration checkRegistration(10, declareCheck);

} // namespace
} // namespace assay::cli
