// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/submission/diff/diff_reports.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::cli {
namespace {

using namespace submission;

struct DiffArguments {
    std::array<std::string, 2> trees;
    std::string oldRound;
    std::string oldRules;
    SubmissionArguments check;
    std::optional<double> maxRegression;
    bool all = false;
    ReportFiles reports;
};

/// Prints a heading and its entries, of which it leaves out all but the first unless told otherwise.
class DiffSection {
public:
    DiffSection(std::string title, bool all) : m_title(std::move(title)), m_all(all) {}

    void add(const std::string& line, const std::vector<FieldChange>& details = {})
    {
        if (m_count == 0) {
            printLine(styled(Style::Bold, m_title));
        }
        if (++m_count > mostEntries && !m_all) {
            return;
        }
        printLine("  " + line);
        for (const FieldChange& field : details) {
            printLine("      " + styled(Style::Muted, printable(changeText(field))));
        }
    }

    void finish() const
    {
        if (m_count > mostEntries && !m_all) {
            printLine(fmt::format("  and {} more, which --all lists", m_count - mostEntries));
        }
        if (m_count > 0) {
            printLine();
        }
    }

private:
    static constexpr std::size_t mostEntries = 25;

    std::string m_title;
    bool m_all;
    std::size_t m_count = 0;
};

std::string changedLine(const ResultDiff& result)
{
    const double gain = result.gainPercent.value_or(0);
    const Style style = gain < 0 || result.turnedInvalid() ? Style::Error : gain > 0 ? Style::Good : Style::Muted;
    return styled(style, fmt::format("{:>7}", signedPercent(result.gainPercent))) +
           printable(fmt::format(
               "  {}  {}", result.record().path,
               changeText(FieldChange{changeText(result), valueText(*result.before), valueText(*result.after)})));
}

void printChanges(const TreeDiff& diff, bool all)
{
    const std::vector<const ResultDiff*> changes = changesByGain(diff);
    for (const auto& [change, title] : {std::pair{ChangeKind::Changed, "Changed results, the worst first"},
                                        {ChangeKind::Removed, "Removed results"},
                                        {ChangeKind::Added, "Added results"}}) {
        DiffSection section(title, all);
        for (const ResultDiff* result : changes) {
            if (result->change == change) {
                section.add(change == ChangeKind::Changed
                                ? changedLine(*result)
                                : printable(result->record().path + "  " + valueText(result->record())),
                            detailsOf(*result));
            }
        }
        section.finish();
    }
    DiffSection systems("Paired systems", all);
    for (const SystemDiff& system : diff.systems) {
        if (isWorthShowing(diff, system)) {
            systems.add(printable(fmt::format("{}{}  {}", system.before == system.after ? "" : system.before + " → ",
                                              system.after, pairingText(system))),
                        system.fields);
        }
    }
    systems.finish();
    for (const auto& [findings, title] :
         {std::pair{&diff.newFindings, "Findings that came"}, {&diff.goneFindings, "Findings that went"}}) {
        DiffSection section(title, all);
        for (const Finding* finding : *findings) {
            section.add(fmt::format(
                "{} {} {}", finding->isError() ? styled(Style::Error, "error") : styled(Style::Warning, "warning"),
                printable(finding->message),
                styled(Style::Muted, printable(fmt::format("[{}] {}", finding->rule->id, placeOf(*finding))))));
        }
        section.finish();
    }
}

std::string regressionVerdict(std::size_t count, double limit)
{
    return count == 0
               ? styled(Style::Good, fmt::format("No result is more than {}% worse, gone or no longer valid.", limit))
               : styled(Style::Error, fmt::format("{} more than {}% worse, gone or no longer valid.",
                                                  counted(count, "result is", "results are"), limit));
}

TreeDiff diffOfArguments(const DiffArguments& arguments)
{
    std::array options{arguments.check.options(), arguments.check.options()};
    if (!arguments.oldRound.empty() || !arguments.oldRules.empty()) {
        options[0].round = arguments.oldRound;
        options[0].rulesFile = arguments.oldRules;
    }
    ConsoleProgress progress;
    std::array<Result<CheckedTree>, 2> sides;
    // Side by side, so that one tree keeps the cores busy while the other is listed.
    parallelFor(sides.size(), [&](std::size_t side) {
        sides.at(side) = checkOnce(arguments.trees.at(side), options.at(side), progress);
    });
    const CheckedTree before = orThrow(std::move(sides[0]));
    const CheckedTree after = orThrow(std::move(sides[1]));
    for (const CheckedTree* side : {&before, &after}) {
        for (const std::string& notice : side->submission.notices) {
            printMessage(notice);
        }
    }
    // A mistyped folder would else pass any limit.
    if (before.report->results.empty() && (arguments.maxRegression || after.report->results.empty())) {
        throwFailure("{} has no results, so there is nothing to compare with.", arguments.trees[0]);
    }
    return orThrow(diffTrees(before, after, progress));
}

Result<Outcome> runDiff(const DiffArguments& arguments)
{
    const std::optional<double> limit = arguments.maxRegression;
    if (limit && !(std::isfinite(*limit) && *limit >= 0)) {
        return fail("--max-regression takes a percentage of 0 or more, such as 5.");
    }
    const TreeDiff diff = diffOfArguments(arguments);
    const auto regressions = static_cast<std::size_t>(std::ranges::count_if(
        diff.results, [&](const ResultDiff& result) { return limit && result.regresses(*limit); }));
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return diffAsCsv(diff); });
    arguments.reports.write(ReportFiles::Kind::Html, [&] { return diffAsHtml(diff); });
    arguments.reports.write(ReportFiles::Kind::Markdown, [&] { return diffAsMarkdown(diff); });
    arguments.reports.writeJson([&] { return diffAsJson(diff, limit); });
    if (arguments.reports.printsText()) {
        printChanges(diff, arguments.all);
        printLine(
            printable(trimmed(fmt::format("{}: {} {}", titleOf(diff), summaryOf(diff), skippedText(*diff.after)))));
        if (limit) {
            printLine(regressionVerdict(regressions, *limit));
        }
    }
    return regressions == 0 ? Outcome::Sound : Outcome::HasErrors;
}

void declareDiff(Command& program)
{
    const auto arguments = std::make_shared<DiffArguments>();
    Command command = program.subcommand("diff", "Show what changed between two submissions, also of different rounds");
    command.option("OLD", arguments->trees[0], "The earlier tree or archive").required();
    command.option("NEW", arguments->trees[1], "The later one").required();
    command
        .option("--max-regression", arguments->maxRegression,
                "Exit 1 if a result is worse by more than this, has gone, or is no longer valid")
        .valueName("PERCENT");
    command.flag("--all", arguments->all, "Print long lists in full");
    arguments->check.declareOptions(command);
    command.option("--old-version", arguments->oldRound, "The round of OLD, if it is not that of --version")
        .valueName("ROUND");
    command.option("--old-rules", arguments->oldRules, "The figures of OLD's round, if they are not those of --rules")
        .valueName("FILE");
    arguments->reports.declare(command, ReportFiles::Kind::Csv, "Write a row for each result");
    arguments->reports.declare(command, ReportFiles::Kind::Html,
                               "Write one HTML page, with a chart of gains and losses");
    arguments->reports.declare(command, ReportFiles::Kind::Markdown, "Write the changes as Markdown tables");
    arguments->reports.declare(command);
    command.run([arguments] { return runDiff(*arguments); });
}

const Registration diffRegistration(16, declareDiff);

} // namespace
} // namespace assay::cli
