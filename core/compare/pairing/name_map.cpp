// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/name_map.h"

#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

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
    // In an object of plain names, "version" is a layer.
    const bool nested = std::any_of(root.begin(), root.end(), [](const Json& value) { return value.is_structured(); });
    if (const Json* version = fieldOf(root, "version");
        nested && version != nullptr && numberOf(*version) != mapVersion) {
        throwFailure("it is of format version {}, and this Assay reads version {}", version->dump(), mapVersion);
    }
    NameMap map;
    const Json* pairs = fieldOf(root, "pairs");
    if (pairs == nullptr || !pairs->is_array()) {
        for (const auto& item : root.items()) {
            map[item.key()] = {nameIn(&item.value(), fmt::format("the entry '{}'", item.key()))};
        }
        return map;
    }
    for (std::size_t i = 0; i < pairs->size(); ++i) {
        const Json& pair = (*pairs)[i];
        const std::string place = fmt::format("pair {}", i + 1);
        addEntry(map, nameIn(fieldOf(pair, "reference"), place),
                 {nameIn(fieldOf(pair, "candidate"), place), axesIn(fieldOf(pair, "permutation"), place)}, place);
    }
    return map;
}

/// Spaces separate the cells of a row that nothing else does.
void splitAtSpaces(std::vector<std::string>& cells)
{
    if (cells.size() == 1) {
        const std::string line = std::move(cells[0]);
        const std::vector<std::string_view> words = split(line, ' ');
        cells.assign(words.begin(), words.end());
        std::erase(cells, "");
    }
}

struct MapColumns {
    std::size_t reference = 0;
    std::size_t candidate = 1;
};

/// The columns that a row names, if it is a heading.
std::optional<MapColumns> headingOf(const CsvRow& row)
{
    const auto columnCalled = [&](std::string_view words) -> std::size_t {
        const auto isOne = [&](const auto& cell) { return std::ranges::count(split(words, ','), lowerCase(cell)) > 0; };
        return std::ranges::find_if(row.cells, isOne) - row.cells.begin();
    };
    const MapColumns columns{columnCalled("reference,ref,name,layer,from,reference name,reference_name"),
                             columnCalled("candidate,cand,to,candidate name,candidate_name")};
    return std::max(columns.reference, columns.candidate) < row.cells.size() ? std::optional(columns) : std::nullopt;
}

/// Without a heading, no more than two columns may hold anything.
MapColumns usedColumns(const std::vector<CsvRow>& rows)
{
    std::set<std::size_t> used;
    for (const CsvRow& row : rows) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (!row.cells[column].empty() && used.insert(column).second && used.size() > 2) {
                throwFailure("line {} has a third column; keep two, or head them 'reference' and 'candidate'",
                             row.line);
            }
        }
    }
    const std::size_t first = used.empty() ? 0 : *used.begin();
    return {first, used.size() == 2 ? *used.rbegin() : first + 1};
}

NameMap mapOfColumns(std::string_view text)
{
    std::vector<CsvRow> rows = orThrow(parseCsv(text)).rows;
    std::erase_if(rows, [](const CsvRow& row) { return row.cells[0].starts_with('#'); });
    std::ranges::for_each(rows, splitAtSpaces, &CsvRow::cells);
    // What stands above a heading is a title.
    const auto heading = std::ranges::find_if(rows, [](const CsvRow& row) { return headingOf(row).has_value(); });
    const MapColumns columns = heading == rows.end() ? usedColumns(rows) : *headingOf(*heading);
    NameMap map;
    for (auto row = heading == rows.end() ? rows.begin() : heading; row != rows.end(); ++row) {
        const std::string place = fmt::format("line {}", row->line);
        if (row->cells.size() <= std::max(columns.reference, columns.candidate)) {
            throwFailure("{} has {}; write the reference's name and the candidate's", place,
                         counted(row->cells.size(), "column"));
        }
        if (!headingOf(*row) && !row->cells[columns.reference].empty()) {
            addEntry(map, row->cells[columns.reference], {row->cells[columns.candidate]}, place);
        }
    }
    if (map.empty()) {
        throwFailure("it holds no pair of names");
    }
    return map;
}

} // namespace

Result<NameMap> parseNameMap(std::string_view text)
{
    return guarded([&] {
        return trimmed(text).starts_with('{') ? mapOfJson(orThrow(parseJsonWithUniqueKeys(text))) : mapOfColumns(text);
    });
}

Result<NameMap> readNameMap(const fs::path& path)
{
    return readTextFile(path).and_then([&](const std::string& text) {
        return parseNameMap(text).map_error([&](const Error& error) {
            return Error{fmt::format("Cannot read the map {}: {}.", path.string(), error.message()), error.kind};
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
