// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/coverage_run.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/coverage/report.h"
#include "core/coverage/run.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

struct CoverageArguments {
    std::vector<std::string> paths;
    std::optional<std::int64_t> openSize;
    std::optional<std::int64_t> limit;
    std::optional<std::int64_t> seed;
    std::optional<std::string> trend;
    std::string output;
    ReportFiles reports;
    bool verbose = false;
};

void printOperatorScores(const coverage::Summary& summary)
{
    printLine(styled(Style::Bold,
                     fmt::format("{:14} {:>10} {:>9} {:>6} {:>7}", "Operator", "Calls", "Distinct", "Space", "Score")));
    for (const auto& info : coverage::operators()) {
        const auto line = fmt::format("{:14} {:10} {:9} {:6} {:7.4f}", info.name, summary.calls[info.op],
                                      summary.vertices[info.op], info.space, summary.score(info.op));
        printLine(summary.calls[info.op] == 0 ? styled(Style::Muted, line) : line);
    }
    printLine();
}

void printUnseenPairs(const coverage::Summary& summary)
{
    std::map<coverage::Operator, std::vector<std::string>> consumers;
    for (const auto& [producer, consumer] : summary.unseenPairs()) {
        consumers[producer].emplace_back(infoOf(consumer).name);
    }
    for (const auto& [producer, names] : consumers) {
        printLine(fmt::format("{} never feeds {}", infoOf(producer).name,
                              names.size() == coverage::operatorCount ? "any operator" : join(names, ", ")));
    }
    printLine();
}

void printCoverage(const coverage::Summary& summary, bool verbose)
{
    printOperatorScores(summary);
    if (verbose) {
        printUnseenPairs(summary);
    }
    if (summary.uncountedTotal() > 0) {
        printLine(counted(summary.uncountedTotal(), "node") + " not counted:");
        for (const auto& group : uncountedGroups(summary)) {
            std::vector<std::string> names;
            for (const auto& [count, name] : group.operators) {
                names.push_back(fmt::format("{} ({})", name, formatNumber(double(count))));
            }
            printLine(fmt::format("  {}, {}: {}", formatNumber(double(group.count)), reasonText(group.reason),
                                  printable(join(names, ", "))));
        }
        printLine();
    }
    const auto total = summary.total();
    printLine(fmt::format("{} in {}{}", counted(total.operators, "operator"), counted(summary.trend.size(), "model"),
                          summary.skipped.empty() ? "" : "; " + counted(summary.skipped.size(), "file") + " skipped"));
    printLine(styled(Style::Bold, "They cover " + coverageText(summary) + '.'));
    printLine(styled(
        Style::Muted,
        "A pair is one operator feeding another. A score is the distinct calls over the space, which is\n"
        "the number that counts as enough. Vertex diversity is the mean score, edge diversity the share of pairs."));
    printLine(fmt::format("Vertex diversity: {:.4f}", total.vertex));
    printLine(fmt::format("Edge diversity:   {:.4f} ({} of {} pairs)", total.edge, summary.coveredPairs(),
                          coverage::pairCount));
}

Result<Outcome> reportCoverage(const coverage::Summary& summary, const CoverageArguments& arguments)
{
    if (arguments.reports.printsText()) {
        printCoverage(summary, arguments.verbose);
    }
    arguments.reports.writeJson([&] { return toJson(summary); });
    return summary.skipped.empty() ? Outcome::Sound : Outcome::HasErrors;
}

Result<Outcome> measureModels(const CoverageArguments& arguments)
{
    const coverage::MeasureOptions options{{arguments.paths.begin(), arguments.paths.end()},
                                           arguments.openSize.value_or(1)};
    const auto summary = [&] {
        ConsoleProgress progress;
        return orThrow(measure(options, progress));
    }();
    for (const auto& skipped : summary.skipped) {
        printMessage("Skipped: " + printable(skipped.message()));
    }
    if (const auto note = openSizeNote(summary, options.openSize); !note.empty()) {
        printMessage(note + " --open-size sets another size.");
    }
    return reportCoverage(summary, arguments);
}

Result<Outcome> generateModels(const CoverageArguments& arguments)
{
    coverage::GenerateOptions options{*arguments.limit, arguments.seed.value_or(coverage::defaultSeed),
                                      arguments.output};
    if (arguments.trend) {
        options.trendFile = arguments.trend->empty() ? options.folder / "trend.txt" : fs::path(*arguments.trend);
    }
    const auto summary = [&] {
        ConsoleProgress progress;
        return orThrow(generate(options, progress));
    }();
    if (arguments.trend && arguments.trend->empty()) {
        printMessage("The trend is in " + printable(options.trendFile.string()));
    }
    return reportCoverage(summary, arguments);
}

void declareCoverage(Command& program)
{
    Command group = program.subcommand("coverage", "Measure which operators ONNX models exercise, or generate models");
    const auto arguments = std::make_shared<CoverageArguments>();

    Command measure = group.subcommand("measure", "Measure the vertex and edge diversity of models");
    measure.option("MODEL_OR_FOLDER", arguments->paths, "ONNX models, and folders to search for them").required();
    measure.option("--open-size", arguments->openSize, "The size to assume where an input leaves one open (default 1)")
        .valueName("N");
    measure.run([arguments] { return measureModels(*arguments); });

    Command generate = group.subcommand("generate", "Generate valid graphs of 32 operators that cover much");
    generate.option("-l,--limit", arguments->limit, "Stop once there are this many operators")
        .valueName("LIMIT")
        .required();
    generate.option("-s,--seed", arguments->seed, "The same seed gives the same bytes (default 42)").valueName("SEED");
    generate.optionalValue("-t,--trend", arguments->trend, "Write the trend to this file (default trend.txt)")
        .valueName("[FILE]");
    generate.option("--output", arguments->output, "Write the models to this folder").valueName("DIR");
    generate.run([arguments] { return generateModels(*arguments); });

    for (Command* command : {&measure, &generate}) {
        command->flag("-v,--verbose", arguments->verbose, "Also list the pairs that are not covered");
        arguments->reports.declare(*command);
    }
    declareCoverageRun(group);
}

const Registration coverageRegistration(90, declareCoverage);

} // namespace
} // namespace assay::cli
