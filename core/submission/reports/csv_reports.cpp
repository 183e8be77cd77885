// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/reports/reports.h"

#include "core/submission/standing/standing.h"
#include <cmath>

namespace assay::submission {
namespace {

/// As Python prints a float: the shortest digits, and a whole number with ".0".
std::string floatCell(double value)
{
    const std::string digits = fmt::format("{}", value);
    return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

std::string optionalCell(std::optional<double> value)
{
    return value ? fmt::format("{}", *value) : "";
}

std::string designPowerCell(const Round& round, const ResultRecord& record)
{
    if (!round.designPower) {
        return "";
    }
    if (record.power && record.description->fields.contains("system_power_capacity")) {
        return record.description->field("system_power_capacity");
    }
    return record.power && record.power->designWatts ? optionalCell(record.power->designWatts) : "None";
}

using Columns = std::vector<std::pair<std::string, std::string>>;

Columns summaryColumns(const Submission& submission, const ResultRecord& record, double value, const std::string& unit,
                       const std::string& privateId)
{
    const SystemDescription& system = *record.description;
    const auto field = [&](const std::string& name) { return std::pair(name, system.field(name)); };
    const std::string& hardware = system.field("hw_notes");
    const std::string& software = system.field("sw_notes");
    const auto accelerators = system.acceleratorCount();
    return {{"Organization", record.submitter},
            {"Availability", system.field("status")},
            {"Division", record.division},
            {"SystemType", system.field("system_type")},
            {"SystemName", system.field("system_name")},
            {"Platform", record.system},
            {"Model", record.model},
            {"MlperfModel", record.benchmark},
            {"Scenario", record.scenarioFolder},
            {"Result", floatCell(value)},
            {"Accuracy", record.reportedAccuracy},
            field("number_of_nodes"),
            field("host_processor_model_name"),
            field("host_processors_per_node"),
            field("host_processor_core_count"),
            field("accelerator_model_name"),
            field("accelerators_per_node"),
            {"total_accelerators", accelerators ? std::to_string(*accelerators) : ""},
            {"Location", (submission.tree.location() / record.path / "performance/run_1").string()},
            field("framework"),
            field("operating_system"),
            {"notes", hardware + (hardware.empty() || software.empty() ? "" : ". ") + software},
            {"compliance", record.division},
            {"errors", "0"},
            {"version", submission.round ? submission.round->name : ""},
            {"inferred", record.inferred() ? "1" : "0"},
            {"has_power", record.power ? "True" : "False"},
            {"Units", unit},
            {"weight_data_types", record.weightDataTypes},
            {"design_power_watts", submission.round ? designPowerCell(*submission.round, record) : ""},
            {"PrivateID", privateId}};
}

std::vector<std::string> cellsOf(const Columns& columns, std::string Columns::value_type::* part)
{
    std::vector<std::string> cells;
    std::ranges::transform(columns, std::back_inserter(cells), part);
    return cells;
}

} // namespace

std::string summaryCsv(const Submission& submission, const Report& report,
                       const std::map<std::string, std::string>& privateIds)
{
    const ResultRecord blank{.description = std::make_shared<SystemDescription>()};
    std::string csv = csvLine(cellsOf(summaryColumns(submission, blank, 0, "", ""), &Columns::value_type::first));
    for (const ResultRecord& record : report.results) {
        const auto id = privateIds.find(std::string(leadingNames(record.path, 4)));
        const auto addRow = [&](double value, const std::string& unit) {
            const Columns columns =
                summaryColumns(submission, record, value, unit, id == privateIds.end() ? "" : id->second);
            csv += csvLine(cellsOf(columns, &Columns::value_type::second), CsvQuoting::Always);
        };
        if (record.valid && record.value) {
            addRow(*record.value, record.summaryUnit.empty() ? record.unit : record.summaryUnit);
        }
        if (record.valid && record.power) {
            addRow(record.power->value, record.power->unit);
        }
    }
    return csv;
}

std::string resultsCsv(const std::vector<const ResultRecord*>& results)
{
    std::string csv =
        csvLine({"division", "submitter",    "system",      "model",        "benchmark", "scenario",
                 "valid",    "inferred",     "value",       "unit",         "accuracy",  "accuracy_margin_percent",
                 "power",    "power_unit",   "accelerator", "accelerators", "framework", "per_accelerator",
                 "per_watt", "availability", "processor"});
    for (const ResultRecord* record : results) {
        const Entrant entrant = entrantOf(*record);
        const auto count = record->description->acceleratorCount();
        csv += csvLine({record->division,
                        record->submitter,
                        record->system,
                        record->model,
                        record->benchmark,
                        record->scenarioFolder,
                        record->valid ? "true" : "false",
                        record->inferred() ? "true" : "false",
                        optionalCell(record->value),
                        record->unit,
                        record->reportedAccuracy,
                        optionalCell(record->accuracyMarginPercent()),
                        record->power ? optionalCell(record->power->value) : "",
                        record->power ? record->power->unit : "",
                        record->description->field("accelerator_model_name"),
                        count ? std::to_string(*count) : "",
                        record->description->field("framework"),
                        csvNumber(entrant.perAccelerator()),
                        csvNumber(entrant.perWatt()),
                        entrant.availability,
                        entrant.processor});
    }
    return csv;
}

} // namespace assay::submission
