// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/baseline.h"

#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "core/base/text.h"
#include "core/regression/baseline.h"
#include "core/thresholds/table_file.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct BaselineArguments {
    SubmissionArguments submission;
    regression::BaselineOptions options;
    std::optional<double> margin;
    ReportFiles reports;
};

Result<Outcome> writeBaseline(const BaselineArguments& arguments)
{
    const auto report = [&] {
        ConsoleProgress progress;
        return orThrow(submission::check(arguments.submission.open(progress), progress));
    }();
    auto options = arguments.options;
    options.marginPercent = arguments.margin.value_or(options.marginPercent);
    const auto baseline = orThrow(baselineOf(report, options));
    arguments.reports.writeJson([&] { return thresholds::toJson(baseline.tables); });

    std::vector<std::string> names;
    std::ranges::transform(baseline.tables, std::back_inserter(names), &thresholds::Table::name);
    printMessage(
        printable(fmt::format("Limits from {}, with a margin of {}%: {}.", counted(baseline.results, "valid result"),
                              formatNumber(options.marginPercent), join(names, ", "))));
    if (const auto invalid = report.tally().invalid; invalid > 0) {
        printMessage(fmt::format("Left out: {}. \"assay-cli check\" shows why.", counted(invalid, "invalid result")));
    }
    return Outcome::Sound;
}

} // namespace

void declareFromSubmission(Command& thresholds)
{
    const auto arguments = std::make_shared<BaselineArguments>();
    Command command =
        thresholds.subcommand("from-submission", "Write limits for check --thresholds from a known-good submission");
    command.option("--margin", arguments->margin, "How much worse a result may get (default 5)").valueName("PERCENT");
    command.option("--framework", arguments->options.framework, "Only the systems that name this framework")
        .valueName("NAME");
    command.flag("--any-system", arguments->options.anySystem, "Leave the system out of the keys");
    arguments->reports.printByDefault(ReportFiles::Kind::Json);
    arguments->reports.declare(command, ReportFiles::Kind::Json, "The file to write (default -, standard output)",
                               "--output,--json");
    arguments->submission.declare(command);
    command.run([arguments] { return writeBaseline(*arguments); });
}

} // namespace assay::cli
