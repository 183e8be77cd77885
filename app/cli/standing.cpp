// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/standing/standing.h"

#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using namespace submission;

struct StandingArguments {
    SubmissionArguments submission;
    std::string published;
    ReportFiles reports;
};

void printStanding(const std::vector<const Entrant*>& entrants, bool markOwn)
{
    const Entrant* previous = nullptr;
    for (const Entrant* each : entrants) {
        if (previous == nullptr || previous->group != each->group) {
            const std::string title = each->group == 0
                                          ? "Not ranked: the run has failed, or has no value or no known benchmark"
                                          : fmt::format("{}, in {}", groupTitle(*each), scoreUnit(*each));
            printLine((previous == nullptr ? "" : "\n") + styled(Style::Bold, printable(title)));
        }
        previous = each;
        const auto perWatt = each->perWatt();
        const std::string line = printable(fmt::format(
            "{} {:>3} {:>12}  {}{}{}{}", markOwn && each->own ? '*' : ' ',
            each->rank == 0 ? "" : std::to_string(each->rank), each->rank == 0 ? "" : formatNumber(each->score),
            each->path, each->accelerators > 0 ? fmt::format("  ×{}", each->accelerators) : "",
            perWatt ? fmt::format("  {} per watt", formatNumber(*perWatt, 4)) : "",
            each->own && each->state != ResultState::Valid ? fmt::format("  ({})", nameOf(each->state)) : ""));
        printLine(markOwn && each->own ? styled(Style::Good, line) : line);
    }
}

Result<Outcome> runStanding(const StandingArguments& arguments)
{
    std::optional<ConsoleProgress> progress(std::in_place);
    const auto published = arguments.published.empty()
                               ? std::nullopt
                               : std::optional(orThrow(loadPublished(arguments.published, *progress)));
    const Report report = orThrow(check(arguments.submission.openToCheck(*progress, {}), *progress));
    progress.reset();
    if (report.results.empty()) {
        return fail("The submission has no results to rank.");
    }
    for (const std::string& notice : published ? published->notices : std::vector<std::string>()) {
        printMessage(notice);
    }
    const std::vector<Entrant> standing = standingOf(report, published ? &*published : nullptr);
    const std::vector<const Entrant*> contested = contestedOf(standing);
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return standingAsCsv(contested); });
    arguments.reports.writeJson([&] { return standingAsJson(contested); });
    if (arguments.reports.printsText()) {
        printStanding(contested, published.has_value());
        if (published) {
            printLine(fmt::format("\n* marks your {}. Of {}, {} can be compared with them.",
                                  counted(report.results.size(), "result"),
                                  counted(standing.size() - report.results.size(), "other published result"),
                                  contested.size() - report.results.size()));
        }
    }
    return Outcome::Sound;
}

void declareStanding(Command& program)
{
    const auto arguments = std::make_shared<StandingArguments>();
    Command command =
        program.subcommand("standing", "Rank results among those of the same benchmark, scenario and accelerator");
    arguments->submission.declare(command);
    command
        .option("--published", arguments->published, "A round to rank against: a tree, an archive or its summary.csv")
        .valueName("PATH");
    arguments->reports.declare(command, ReportFiles::Kind::Csv, "Write a row for each ranked result");
    arguments->reports.declare(command);
    command.run([arguments] { return runStanding(*arguments); });
}

const Registration standingRegistration(17, declareStanding);

} // namespace
} // namespace assay::cli
