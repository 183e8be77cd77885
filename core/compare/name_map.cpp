// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/name_map.h"

#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assay::compare {
namespace {

constexpr int mapVersion = 1;

void addEntry(NameMap& map, const std::string& name, const MapEntry& entry, std::string_view place)
{
    if (const auto [found, added] = map.emplace(name, entry); !added && found->second != entry) {
        throwFailure("{} pairs '{}' with '{}', but it is paired with '{}' already; keep one of the two", place, name,
                     entry.candidate, found->second.candidate);
    }
}

/// Keys are found in any letter case.
const Json* fieldOf(const Json& object, std::string_view key)
{
    if (object.is_object()) {
        for (const auto& item : object.items()) {
            if (equalsIgnoringCase(trimmed(item.key()), key)) {
                return &item.value();
            }
        }
    }
    return nullptr;
}

std::string nameIn(const Json* value, std::string_view place)
{
    if (value != nullptr && (value->is_string() || value->is_null())) {
        return value->is_null() ? "" : value->get<std::string>();
    }
    if (value == nullptr || !value->is_number_integer()) {
        throwFailure("{} lacks a layer's name; write it in quotes", place);
    }
    return value->dump();
}

std::optional<tensors::Axes> axesIn(const Json* value, std::string_view place)
{
    if (value == nullptr || value->is_null()) {
        return std::nullopt;
    }
    tensors::Axes axes;
    for (const Json& item : *value) {
        const double axis = numberOf(item).value_or(-1);
        axes.push_back(axis >= 0 && axis < limits::rank && axis == static_cast<int>(axis) ? static_cast<int>(axis)
                                                                                          : -1);
    }
    if (!value->is_array() || axes.size() > limits::rank || !tensors::isPermutation(axes)) {
        throwFailure("the permutation of {} is not an order of axes; write it like [0, 3, 1, 2]", place);
    }
    return axes;
}

NameMap mapOfJson(const Json& root)
{
    NameMap map;
    const Json* pairs = fieldOf(root, "pairs");
    if (pairs == nullptr || !pairs->is_array()) {
        for (const auto& item : root.items()) {
            map[item.key()] = {nameIn(&item.value(), fmt::format("the entry '{}'", item.key()))};
        }
        return map;
    }
    if (const Json* version = fieldOf(root, "version"); version != nullptr && numberOf(*version) != mapVersion) {
        throwFailure("it is of format version {}, and this Assay reads version {}", version->dump(), mapVersion);
    }
    for (std::size_t i = 0; i < pairs->size(); ++i) {
        const Json& pair = (*pairs)[i];
        const std::string place = fmt::format("pair {}", i + 1);
        addEntry(map, nameIn(fieldOf(pair, "reference"), place),
                 {nameIn(fieldOf(pair, "candidate"), place), axesIn(fieldOf(pair, "permutation"), place)}, place);
    }
    return map;
}

/// A row's cells. Spaces separate them if nothing else does, and empty columns around them are dropped.
std::vector<std::string> columnsOf(std::vector<std::string> cells, std::size_t emptyBefore)
{
    if (cells.size() == 1) {
        const std::string line = std::move(cells[0]);
        cells.clear();
        for (const std::string_view word : split(line, ' ')) {
            if (!word.empty()) {
                cells.emplace_back(word);
            }
        }
        return cells;
    }
    cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(emptyBefore));
    while (cells.size() > 2 && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

bool isHeading(const std::vector<std::string>& cells)
{
    const auto isOneOf = [](const std::string& cell, std::string_view words) {
        return std::ranges::count(split(words, ','), lowerCase(cell)) > 0;
    };
    return cells.size() == 2 && isOneOf(cells[0], "reference,ref,name,layer,from,reference name,reference_name") &&
           isOneOf(cells[1], "candidate,cand,to,candidate name,candidate_name");
}

NameMap mapOfColumns(std::string_view text)
{
    std::vector<CsvRow> rows = orThrow(parseCsv(text)).rows;
    std::erase_if(rows, [](const CsvRow& row) { return row.cells[0].starts_with('#'); });
    std::size_t emptyBefore = SIZE_MAX;
    for (const CsvRow& row : rows) {
        const auto used = std::ranges::find_if_not(row.cells, &std::string::empty);
        emptyBefore = std::min<std::size_t>(emptyBefore, used - row.cells.begin());
    }
    for (CsvRow& row : rows) {
        row.cells = columnsOf(std::move(row.cells), emptyBefore);
    }
    // What stands above a heading is a title.
    const auto heading = std::ranges::find_if(rows, isHeading, &CsvRow::cells);
    NameMap map;
    for (auto row = heading == rows.end() ? rows.begin() : heading + 1; row != rows.end(); ++row) {
        const std::string place = fmt::format("line {}", row->line);
        if (row->cells.size() != 2) {
            throwFailure("{} has {}; write the reference's name, then the candidate's", place,
                         counted(row->cells.size(), "column"));
        }
        if (!isHeading(row->cells)) {
            addEntry(map, row->cells[0], {row->cells[1]}, place);
        }
    }
    return map;
}

} // namespace

Result<NameMap> parseNameMap(std::string_view text)
{
    return guarded(
        [&] { return trimmed(text).starts_with('{') ? mapOfJson(orThrow(parseJson(text))) : mapOfColumns(text); });
}

Result<NameMap> readNameMap(const fs::path& path)
{
    return readTextFile(path).and_then([&](const std::string& text) {
        return parseNameMap(text).map_error([&](const Error& error) {
            return Error{fmt::format("Cannot read the map {}: {}.", path.string(), error.message), error.kind};
        });
    });
}

std::string formatNameMap(const NameMap& map)
{
    Json root;
    root["version"] = mapVersion;
    root["pairs"] = Json::array();
    for (const auto& [name, entry] : map) {
        Json& pair = root["pairs"].emplace_back();
        pair["reference"] = name;
        pair["candidate"] = entry.candidate.empty() ? Json() : Json(entry.candidate);
        if (entry.permutation) {
            pair["permutation"] = *entry.permutation;
        }
    }
    return formatJson(root);
}

Result<> writeNameMap(const fs::path& path, const NameMap& map)
{
    return writeFile(path, formatNameMap(map));
}

NameMap swapped(const NameMap& map)
{
    NameMap result;
    for (const auto& [name, entry] : map) {
        if (!entry.candidate.empty()) {
            result[entry.candidate] = {name, entry.permutation ? std::optional(tensors::inverted(*entry.permutation))
                                                               : std::nullopt};
        }
    }
    // A layer that was kept apart stays apart from its namesake.
    for (const auto& [name, entry] : map) {
        if (entry.candidate.empty()) {
            result.emplace(name, MapEntry());
        }
    }
    return result;
}

} // namespace assay::compare
