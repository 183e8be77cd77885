// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/report.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/thresholds/range_notes.h"
#include "core/thresholds/table_file.h"

#include <nlohmann/json.hpp>

namespace assay::thresholds {

Json listReport(const std::vector<Table>& tables)
{
    Json list = Json::array();
    for (const auto& table : tables) {
        Json& json = list.emplace_back(toJson(table));
        json["built_in"] = table.builtIn;
        json["credit"] = table.credit;
        json["notes"] = Json::array();
        for (const auto& note : rangeNotes(table)) {
            json["notes"].push_back({{"kind", note.kindName()}, {"example", note.example}, {"message", note.message}});
        }
    }
    return {{"tables", std::move(list)}};
}

Json lookupReport(const Table& table, const Version& version)
{
    Json json{{"table", table.name},
              {"framework", table.framework},
              {"framework_version", version.text()},
              {"metric", table.metric},
              {"unit", table.unit},
              {"passes_if", signOf(table.passesIf)},
              {"tolerated_failures", table.toleratedFailures},
              {"nodes", table.nodes},
              {"keys", table.keyNames},
              {"specifier", nullptr}};
    for (const auto& range : table.ranges) {
        json["specifiers"].push_back(range.specifier.text());
    }
    if (const Range* range = table.rangeFor(version)) {
        json.update(toJson(*range, table));
    } else {
        json["error"] = table.noRangeMessage(version);
    }
    return json;
}

Json verdictReport(const Table& table, const Version& version, const Verdict& verdict)
{
    Json json = lookupReport(table, version);
    json.erase("entries");
    json["passed"] = verdict.passed();
    json["measurements"] = Json::array();
    for (const auto& outcome : verdict.outcomes) {
        json["measurements"].push_back({{"key", outcome.limit.key},
                                        {"status", statusName(outcome.status)},
                                        {"value", jsonNumber(outcome.value)},
                                        {"measured", jsonNumber(outcome.measured)},
                                        {"passes_if", signOf(outcome.limit.passesIf)},
                                        {"threshold", outcome.limit.threshold},
                                        {"unit", outcome.limit.unit},
                                        {"margin_percent", jsonNumber(outcome.marginPercent())}});
    }
    json["failures"] = verdict.failures();
    json["missing"] = verdict.count(Standing::Missing);
    json["unmatched"] = Json::array();
    for (const auto& measurement : verdict.unmatched) {
        json["unmatched"].push_back({{"key", measurement.key}, {"value", jsonNumber(measurement.value)}});
    }
    json["notes"] = verdict.notes;
    return json;
}

std::string verdictCsv(const Table& table, const Verdict& verdict)
{
    std::vector<CsvColumn<Outcome>> columns;
    columns.reserve(table.keyNames.size());
    for (std::size_t part = 0; part < table.keyNames.size(); ++part) {
        columns.push_back({table.keyNames[part], [part](const Outcome& row) { return row.limit.key.at(part); }});
    }
    columns.insert(columns.end(),
                   {{"value", [](const Outcome& row) { return csvNumber(row.value); }},
                    {"measured", [](const Outcome& row) { return csvNumber(row.measured); }},
                    {"passes_if", [](const Outcome& row) { return std::string(signOf(row.limit.passesIf)); }},
                    {"threshold", [](const Outcome& row) { return csvNumber<double>(row.limit.threshold); }},
                    {"unit", [](const Outcome& row) { return row.limit.unit; }},
                    {"margin_percent", [](const Outcome& row) { return csvNumber(row.marginPercent()); }},
                    {"status", [](const Outcome& row) { return std::string(statusName(row.status)); }}});
    return csvText(columns, verdict.outcomes);
}

} // namespace assay::thresholds
