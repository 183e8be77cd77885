// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/submission/diff/diff_reports.h"
#include "core/submission/reports/reports.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

Json optionalText(std::string_view text)
{
    return text.empty() ? Json() : Json(text);
}

Json fieldsAsJson(const std::vector<FieldChange>& fields, bool asNumbers = false)
{
    const auto side = [&](const std::optional<std::string>& text) {
        return !text ? Json() : asNumbers ? jsonNumber(parseNumber(*text)) : Json(*text);
    };
    Json array = Json::array();
    for (const FieldChange& field : fields) {
        array.push_back({{"name", field.name}, {"old", side(field.before)}, {"new", side(field.after)}});
    }
    return array;
}

/// What the reports say of one side of a result, which may be missing.
struct SideFigures {
    explicit SideFigures(const ResultRecord* record)
    {
        if (record != nullptr) {
            path = record->path;
            unit = record->unit;
            state = nameOf(record->state);
            value = record->value;
            power = record->power ? std::optional(record->power->value) : std::nullopt;
        }
    }

    std::string_view path;
    std::string_view unit;
    std::string_view state;
    std::optional<double> value;
    std::optional<double> power;
};

Json changeAsJson(const ResultDiff& result, std::optional<double> maxRegression)
{
    const SideFigures before(result.before);
    const SideFigures after(result.after);
    Json json;
    json["path"] = result.record().path;
    json["change"] = nameOf(result.change);
    json["old"] = jsonNumber(before.value);
    json["new"] = jsonNumber(after.value);
    json["gain_percent"] = jsonNumber(result.gainPercent);
    json["unit"] = result.record().unit;
    json["old_path"] = optionalText(before.path);
    json["old_unit"] = optionalText(before.unit);
    json["old_state"] = optionalText(before.state);
    json["new_state"] = optionalText(after.state);
    json["old_power"] = jsonNumber(before.power);
    json["new_power"] = jsonNumber(after.power);
    json["rerun"] = result.rerun;
    json["accuracy_rerun"] = result.accuracyRerun;
    json["regression"] = maxRegression && result.regresses(*maxRegression);
    json["accuracy"] = fieldsAsJson(result.accuracy, true);
    json["settings"] = fieldsAsJson(result.settings);
    return json;
}

std::string changesCell(const std::vector<FieldChange>& fields)
{
    std::vector<std::string> texts;
    std::ranges::transform(fields, std::back_inserter(texts),
                           [](const FieldChange& field) { return changeText(field); });
    return join(texts, "; ");
}

} // namespace

Json diffAsJson(const TreeDiff& diff, std::optional<double> maxRegression)
{
    Json json{{"old_round", optionalText(diff.before->round)},
              {"new_round", optionalText(diff.after->round)},
              {"skipped", diff.after->skipped},
              {"max_regression", jsonNumber(maxRegression)},
              {"results", Json::array()},
              {"systems", Json::array()},
              {"new_findings", Json::array()},
              {"gone_findings", Json::array()}};
    for (const ResultDiff& result : diff.results) {
        json["results"].push_back(changeAsJson(result, maxRegression));
    }
    for (const SystemDiff& system : diff.systems) {
        json["systems"].push_back({{"old", optionalText(system.before)},
                                   {"new", optionalText(system.after)},
                                   {"paired_by", optionalText(nameOf(system.pairedBy))},
                                   {"fields", fieldsAsJson(system.fields)}});
    }
    for (const Finding* finding : diff.newFindings) {
        json["new_findings"].push_back(findingAsJson(*finding));
    }
    for (const Finding* finding : diff.goneFindings) {
        json["gone_findings"].push_back(findingAsJson(*finding));
    }
    return json;
}

std::string diffAsCsv(const TreeDiff& diff)
{
    using Row = const ResultDiff&;
    const std::vector<CsvColumn<ResultDiff>> columns{
        {"path", [](Row row) { return row.record().path; }},
        {"change", [](Row row) { return std::string(nameOf(row.change)); }},
        {"old", [](Row row) { return csvNumber(SideFigures(row.before).value); }},
        {"new", [](Row row) { return csvNumber(SideFigures(row.after).value); }},
        {"gain_percent", [](Row row) { return csvNumber(row.gainPercent); }},
        {"unit", [](Row row) { return row.record().unit; }},
        {"old_path", [](Row row) { return std::string(SideFigures(row.before).path); }},
        {"old_unit", [](Row row) { return std::string(SideFigures(row.before).unit); }},
        {"paired_by", [&](Row row) { return std::string(nameOf(diff.systems[row.system].pairedBy)); }},
        {"old_state", [](Row row) { return std::string(SideFigures(row.before).state); }},
        {"new_state", [](Row row) { return std::string(SideFigures(row.after).state); }},
        {"old_power", [](Row row) { return csvNumber(SideFigures(row.before).power); }},
        {"new_power", [](Row row) { return csvNumber(SideFigures(row.after).power); }},
        {"rerun", [](Row row) { return row.rerun ? "true" : "false"; }},
        {"accuracy", [](Row row) { return changesCell(row.accuracy); }},
        {"settings", [](Row row) { return changesCell(row.settings); }}};
    return csvText(columns, diff.results);
}

} // namespace assay::submission
