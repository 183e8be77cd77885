// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/baseline.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "core/base/text.h"
#include "core/thresholds/log_formats.h"
#include "core/thresholds/range_notes.h"
#include "core/thresholds/report.h"
#include "core/thresholds/table_file.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using thresholds::Table;
using thresholds::Verdict;
using thresholds::Version;

struct ThresholdArguments {
    std::vector<std::string> tableFiles;
    std::string table;
    std::string version;
    std::string log;
    std::string valuesFile;
    std::vector<std::string> values;
    std::string key;
    std::optional<double> scale;
    bool requireAll = false;
    ReportFiles reports;
};

std::vector<Table> availableTables(const ThresholdArguments& arguments)
{
    auto loaded = orThrow(thresholds::loadTables({arguments.tableFiles.begin(), arguments.tableFiles.end()}));
    for (const auto& warning : loaded.warnings) {
        printMessage(printable(warning));
    }
    return std::move(loaded.tables);
}

Table chosenTable(const ThresholdArguments& arguments)
{
    auto table = orThrow(thresholds::findTable(availableTables(arguments), arguments.table));
    for (const auto& warning : thresholds::rangeWarnings(table)) {
        printMessage(printable(warning));
    }
    return table;
}

Version chosenVersion(const ThresholdArguments& arguments, const Table& table)
{
    if (arguments.version.empty() && table.needsVersion()) {
        throwFailure("The limits of {} depend on the version, so --framework-version is required.", table.name);
    }
    return orThrow(table.versionOf(arguments.version));
}

void printTableEntry(const Table& table)
{
    printLine(styled(Style::Bold, printable(table.name)) + "  " + printable(table.framework));
    printLine("  " + printable(table.rules()));
    printLine("  Ranges: " + printable(table.rangeTitles()));
    for (const auto& note : thresholds::rangeNotes(table)) {
        const bool slight = note.kind == thresholds::RangeNote::Kind::PreReleaseGap;
        printLine("  " + styled(slight ? Style::Muted : Style::Warning, printable(note.message)));
    }
}

Result<Outcome> listTables(const ThresholdArguments& arguments)
{
    const auto tables = availableTables(arguments);
    for (std::size_t i = 0; arguments.reports.printsText() && i < tables.size(); ++i) {
        printTableEntry(tables[i]);
        if (!tables[i].credit.empty() && (i + 1 == tables.size() || tables[i + 1].credit != tables[i].credit)) {
            printLine();
            printLine("Source: " + printable(tables[i].credit));
            printLine();
        }
    }
    arguments.reports.writeJson([&] { return thresholds::listReport(tables); });
    return Outcome::Sound;
}

void printRangeHeading(const Table& table, const Version& version, const thresholds::Range& range)
{
    printLine(styled(Style::Bold, printable(table.name)) + ": " + printable(table.selection(version, range)));
    printLine(printable(table.rules()));
    if (!table.description.empty()) {
        printLine(styled(Style::Muted, printable(table.description)));
    }
    printLine();
}

std::size_t labelWidth(const Table& table, const thresholds::Range& range)
{
    std::size_t width = 0;
    for (const auto& entry : range.entries) {
        width = std::max(width, table.labelOf(entry).size());
    }
    return width;
}

Result<Outcome> lookUpRange(const ThresholdArguments& arguments)
{
    const auto table = chosenTable(arguments);
    const auto version = chosenVersion(arguments, table);
    const auto* range = table.rangeFor(version);
    if (range == nullptr) {
        printMessage(printable(table.noRangeMessage(version)));
    } else if (arguments.reports.printsText()) {
        printRangeHeading(table, version, *range);
        const auto width = labelWidth(table, *range);
        for (const auto& entry : range->entries) {
            printLine(printable(fmt::format("  {:{}}  {}", table.labelOf(entry), width, entry.limitText())));
        }
    }
    arguments.reports.writeJson([&] { return thresholds::lookupReport(table, version); });
    return range == nullptr ? Outcome::HasErrors : Outcome::Sound;
}

thresholds::Measurements givenMeasurements(const ThresholdArguments& arguments, const Table& table)
{
    const auto kind = arguments.log.empty() ? thresholds::SourceKind::Values : thresholds::SourceKind::Log;
    if (const auto& file = arguments.log.empty() ? arguments.valuesFile : arguments.log; !file.empty()) {
        auto found = orThrow(readMeasurements(file, kind, table));
        if (found.empty()) {
            printMessage(printable(emptySourceMessage(file, kind, table)));
        }
        return found;
    }
    if (arguments.values.empty()) {
        throwFailure("Give the measurements with --log FILE, --values FILE or --value [KEY=]NUMBER.");
    }
    thresholds::Measurements typed;
    for (const auto& text : arguments.values) {
        typed.push_back(orThrow(thresholds::parseTyped(text)));
    }
    return typed;
}

void printThresholdVerdict(const Table& table, const Verdict& verdict, std::size_t width)
{
    for (const auto& outcome : verdict.outcomes) {
        const auto bad = outcome.status == thresholds::Standing::Missing ? Style::Warning : Style::Error;
        const auto status = styled(outcome.status == thresholds::Standing::Pass ? Style::Good : bad,
                                   fmt::format("{:11}", statusName(outcome.status)));
        const auto rest = fmt::format("{:{}}  {:>12}  {:20}  {}", table.labelOf(outcome.limit), width,
                                      outcome.measuredText(), outcome.limit.limitText(), outcome.marginText());
        printLine(fmt::format("  {}  {}", status, printable(rest.substr(0, rest.find_last_not_of(' ') + 1))));
    }
    printLine();
    printLine((verdict.passed() ? styled(Style::Good, "Passes") : styled(Style::Error, "Fails")) + ": " +
              verdict.reason() + '.');
}

Result<Outcome> checkMeasurements(const ThresholdArguments& arguments)
{
    const auto table = chosenTable(arguments);
    const auto version = chosenVersion(arguments, table);
    const auto measurements = givenMeasurements(arguments, table);
    const auto* range = table.rangeFor(version);
    Verdict verdict;
    if (range == nullptr) {
        printMessage(printable(table.noRangeMessage(version)));
    } else {
        verdict = orThrow(
            judge(table, *range, measurements, {arguments.key, arguments.scale.value_or(1), arguments.requireAll}));
    }
    for (const auto& note : verdict.notes) {
        printMessage(printable(note));
    }
    if (range != nullptr && arguments.reports.printsText()) {
        printRangeHeading(table, version, *range);
        printThresholdVerdict(table, verdict, labelWidth(table, *range));
    }
    arguments.reports.write(ReportFiles::Kind::Csv, [&] { return verdictCsv(table, verdict); });
    arguments.reports.writeJson([&] { return verdictReport(table, version, verdict); });
    return verdict.passed() ? Outcome::Sound : Outcome::HasErrors;
}

void declareTableFiles(Command& command, ThresholdArguments& arguments)
{
    command.option("--tables", arguments.tableFiles, "A file with tables of your own; may be repeated")
        .valueName("FILE");
    arguments.reports.declare(command);
}

void declareTableChoice(Command& command, ThresholdArguments& arguments)
{
    command.option("--table", arguments.table, "The table; not needed if --tables gives just one").valueName("NAME");
    command
        .option("--framework-version", arguments.version,
                "The version that was measured, such as 2.4.1, if the limits depend on it")
        .valueName("V");
    declareTableFiles(command, arguments);
}

void declareMeasurements(Command& command, ThresholdArguments& arguments)
{
    const Option log =
        command.option("--log", arguments.log, "A benchmark's log, in the table's log format").valueName("FILE");
    const Option file = command.option("--values", arguments.valuesFile, "A CSV or JSON file of measurements")
                            .valueName("FILE")
                            .excludes(log);
    command.listOption("--value", arguments.values, "Measurements, such as 7100 or ResNet18=61ms")
        .valueName("[KEY=]N")
        .excludes(log)
        .excludes(file);
    command.option("--key", arguments.key, "Check only the limits whose key is or starts with this").valueName("KEY");
    command.option("--scale", arguments.scale, "Multiply measurements that have no unit by this").valueName("FACTOR");
    command.flag("--require-all", arguments.requireAll, "Fail if any limit has no measurement");
    arguments.reports.declare(command, ReportFiles::Kind::Csv, "Also write the verdicts as CSV");
}

void declareThresholds(Command& program)
{
    Command group = program.subcommand("thresholds", "Check benchmarks against limits that depend on a version");
    const auto arguments = std::make_shared<ThresholdArguments>();

    Command list = group.subcommand("list", "List the tables, with the gaps and overlaps of their ranges");
    declareTableFiles(list, *arguments);
    list.run([arguments] { return listTables(*arguments); });

    Command lookup = group.subcommand("lookup", "Show a table's limits for a framework version");
    declareTableChoice(lookup, *arguments);
    lookup.run([arguments] { return lookUpRange(*arguments); });

    Command check = group.subcommand("check", "Compare measurements with a table's limits");
    declareTableChoice(check, *arguments);
    declareMeasurements(check, *arguments);
    check.run([arguments] { return checkMeasurements(*arguments); });

    declareFromSubmission(group);
}

const Registration thresholdsRegistration(80, declareThresholds);

} // namespace
} // namespace assay::cli
