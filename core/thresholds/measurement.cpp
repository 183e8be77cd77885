// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/measurement.h"

#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/thresholds/log_formats.h"
#include "core/thresholds/quantity.h"
#include "core/thresholds/sheet.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assay::thresholds {
namespace {

std::string cellOf(const Json& value)
{
    if (value.is_array()) {
        Key parts;
        for (const auto& part : value) {
            parts.push_back(cellOf(part));
        }
        return keyText(parts);
    }
    return value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : value.dump());
}

/// A list of objects is a sheet whose headings are their fields.
CsvTable sheetOf(const Json& records)
{
    CsvTable sheet{.rows = {CsvRow()}};
    for (const auto& record : records) {
        CsvRow row;
        auto& headings = sheet.rows.front().cells;
        for (auto field = record.begin(); field != record.end(); ++field) {
            const auto column = std::size_t(std::ranges::find(headings, field.key()) - headings.begin());
            if (column == headings.size()) {
                headings.push_back(field.key());
            }
            row.cells.resize(headings.size());
            row.cells[column] = cellOf(*field);
        }
        sheet.rows.push_back(std::move(row));
    }
    return sheet;
}

void collect(const Json& json, const Key& path, const Table& table, Slots& found)
{
    const bool records = json.is_array() && std::ranges::all_of(json, &Json::is_object);
    if (records || (json.is_object() && json.contains("value"))) {
        for (auto& measurement : measurementsOf(sheetOf(records ? json : Json::array({json})), table)) {
            if (measurement && measurement->key.empty()) {
                measurement->key = keyText(path);
            }
            found.push_back(std::move(measurement));
        }
    } else if (json.is_object()) {
        for (auto field = json.begin(); field != json.end(); ++field) {
            Key longer = path;
            longer.emplace_back(trimmed(field.key()));
            collect(*field, longer, table, found);
        }
    } else if (const auto text = json.is_array() ? json.dump() : cellOf(json); !meansAbsent(text)) {
        auto measurement = parseQuantity(text);
        if (!measurement) {
            throwFailure("{}{}", path.empty() ? "" : keyText(path) + ": ", measurement.error().message());
        }
        measurement->key = keyText(path);
        if (measurement->unit.empty() && table.keyNames.empty()) {
            measurement->unit = unitOfHeading(measurement->key);
        }
        found.emplace_back(std::move(*measurement));
    } else {
        found.emplace_back();
    }
}

Measurements thoseMade(const Slots& slots)
{
    Measurements made;
    for (const auto& slot : slots) {
        if (slot) {
            made.push_back(*slot);
            made.back().oneOfSeveral = slots.size() > 1;
        }
    }
    return made;
}

Slots measurementsInJson(const Json& root, const Table& table)
{
    Slots found;
    collect(root.is_object() && root.contains("measurements") ? root["measurements"] : root, {}, table, found);
    return found;
}

bool isLog(const fs::path& path, SourceKind kind, const Table& table)
{
    const auto suffix = lowerCase(path.extension().string());
    const bool sheet = suffix == ".csv" || suffix == ".tsv" || suffix == ".json" || table.logFormat.empty();
    return kind == SourceKind::Log || (kind == SourceKind::Either && !sheet);
}

} // namespace

Result<Measurement> parseTyped(std::string_view text)
{
    const auto sign = text.rfind('=');
    auto measurement = parseQuantity(sign == std::string_view::npos ? text : text.substr(sign + 1));
    if (measurement && sign != std::string_view::npos) {
        measurement->key = trimmed(text.substr(0, sign));
    }
    return measurement;
}

Result<Measurement> parseFor(const Entry& limit, std::string_view text)
{
    auto measurement = parseQuantity(text);
    if (!measurement) {
        return measurement;
    }
    if (!converted(measurement->value, measurement->unit, limit.unit)) {
        return fail("\"{}\" is in {}, but its limit is in {}. Convert it.", text, measurement->unit, limit.unit);
    }
    measurement->key = keyText(limit.key);
    return measurement;
}

Result<Measurements> parseValues(std::string_view text, const Table& table)
{
    return guarded([&] {
        if (const auto start = trimmed(text); start.starts_with('{') || start.starts_with('[')) {
            return thoseMade(measurementsInJson(orThrow(parseJsonWithUniqueKeys(text)), table));
        }
        return thoseMade(measurementsOf(orThrow(parseCsv(text)), table));
    });
}

Result<Measurements> readMeasurements(const fs::path& path, SourceKind kind, const Table& table)
{
    const bool log = isLog(path, kind, table);
    auto bytes = readFile(path, log ? limits::wholeFileBytes : limits::valuesFileBytes);
    if (!bytes) {
        return fail(bytes.error());
    }
    const std::string text = decodeText(std::move(*bytes)).text;
    auto found = log ? parseLog(text, table) : parseValues(text, table);
    if (found && found->empty() && equalsIgnoringCase(path.extension().string(), ".json")) {
        // Damaged JSON that does not start with a bracket has been read as a sheet.
        found = parseJson(text).map([](const Json& /*valid*/) { return Measurements(); });
    }
    return found ? found : fail(found.error().in(path));
}

std::string emptySourceMessage(const fs::path& path, SourceKind kind, const Table& table)
{
    return fmt::format("{} holds no measurement for this table. Assay looks for {}.", path.filename().string(),
                       isLog(path, kind, table) ? logFormatHint(table.logFormat) : "keys with numbers");
}

} // namespace assay::thresholds
