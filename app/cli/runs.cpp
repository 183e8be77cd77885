// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_text.h"
#include "core/base/text.h"
#include "core/submission/check_rows.h"
#include "core/submission/reports/reports.h"
#include "core/submission/runs/pile.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using submission::Pile;
using submission::ResultRecord;

struct RunsArguments {
    std::string folder;
    std::string benchmark;
    std::string rules;
    submission::CheckOptions options;
    ReportFiles reports;
    bool headroom = false;
};

void printHeadroom(const Pile& pile, const ResultRecord& record)
{
    for (const submission::CheckRow& row : checkRowsOf(pile.source, pile.report, record)) {
        if (const auto margin = row.marginPercent(); margin && row.min != row.max) {
            const std::string figure(trimmed(fmt::format("{} {}", formatNumber(row.value), row.unit)));
            const std::string place = *margin == 0 ? "at"
                                                   : fmt::format("{}% {}", formatNumber(std::abs(*margin), 2),
                                                                 *margin < 0 ? "outside" : "inside");
            printLine(printable(fmt::format("  {}: {}, {} its limit", row.name, figure, place)));
        }
    }
}

void printRun(const Pile& pile, const ResultRecord& record, bool withHeadroom)
{
    const submission::LooseRun& run = *record.run;
    std::vector<std::string> facts{benchmarkText(record), record.scenario ? std::string(nameOf(*record.scenario)) : "",
                                   run.mode,
                                   record.value ? fmt::format("{} {}", formatNumber(*record.value), record.unit) : ""};
    for (const submission::AccuracyFigure& figure : record.accuracy) {
        facts.push_back(fmt::format("{} {}", figure.metric, figure.text));
    }
    std::erase(facts, "");
    printLine(fmt::format("{} {}  {}{}", run.running ? styled(Style::Muted, "running   ") : stateColumn(record.state),
                          styled(Style::Bold, record.path.empty() ? "." : printable(record.path)),
                          printable(join(facts, ", ")),
                          run.best && pile.report.results.size() > 1 ? styled(Style::Good, " (best)") : ""));
    for (const submission::Finding* finding : pile.report.findingsAt(record.path)) {
        printFinding(*finding);
    }
    if (withHeadroom) {
        printHeadroom(pile, record);
    }
}

/// Once for each reason, since a pile has the same one many times.
void printChecksNotMade(const Pile& pile)
{
    std::map<std::string, std::size_t> runsByText;
    bool anyUnknown = false;
    for (const ResultRecord& record : pile.report.results) {
        if (!record.run->notChecked.empty()) {
            ++runsByText[notCheckedText(*record.run)];
            anyUnknown = anyUnknown || record.benchmark.empty();
        }
    }
    for (const auto& [text, count] : runsByText) {
        printLine(styled(Style::Warning, printable(fmt::format("Not checked in {}: {}", counted(count, "run"), text))));
    }
    if (anyUnknown) {
        printLine("Name the benchmark with --benchmark.");
    }
}

Result<Outcome> runRuns(RunsArguments& arguments)
{
    arguments.options.rulesFile = arguments.rules;
    std::optional<ConsoleProgress> progress(std::in_place);
    const Pile pile =
        orThrow(submission::openPile(arguments.folder, arguments.options, arguments.benchmark, *progress));
    progress.reset();
    const auto& runs = pile.report.results;
    if (runs.empty()) {
        return fail("There is no run in {}. A run is a folder with LoadGen's mlperf_log_detail.txt, or with the "
                    "endpoints benchmark's result_summary.json.",
                    arguments.folder);
    }
    arguments.reports.spare(pile.source.folder.string());
    for (const std::string& notice : pile.source.notices) {
        printMessage(notice + " Name another with --version.");
    }
    arguments.reports.writeJson([&] { return pileAsJson(pile); });
    const bool anyBad = std::ranges::any_of(runs, submission::isBad);
    if (arguments.reports.printsText()) {
        for (const ResultRecord& record : runs) {
            printRun(pile, record, arguments.headroom || runs.size() == 1);
        }
        printLine();
        printChecksNotMade(pile);
        printLine(fmt::format("{}{}. {}", printable(pile.report.round), pile.source.roundDetected ? " (detected)" : "",
                              styled(anyBad ? Style::Error : Style::Good, verdictOfPile(pile.report))));
    }
    return anyBad ? Outcome::HasErrors : Outcome::Sound;
}

void declareRuns(Command& program)
{
    const auto arguments = std::make_shared<RunsArguments>();
    Command command =
        program.subcommand("runs", "Find and judge the runs in any folder of LoadGen or endpoints output");
    command.option("FOLDER", arguments->folder, "One run, or a folder with runs at any depth").required();
    command
        .option("--benchmark", arguments->benchmark,
                "The benchmark of all runs; by default each log tells, where it can")
        .valueName("NAME");
    command
        .option("--version", arguments->options.round,
                "The round, such as v6.0; by default the one whose seeds most logs carry")
        .valueName("ROUND");
    command.option("--rules", arguments->rules, "A JSON file with the figures of a round").valueName("FILE");
    command.flag("--headroom", arguments->headroom, "Print how far each run is from each limit, as for a single run");
    arguments->reports.declare(command);
    command.run([arguments] { return runRuns(*arguments); });
}

const Registration runsRegistration(12, declareRuns);

} // namespace
} // namespace assay::cli
