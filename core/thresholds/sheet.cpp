// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/sheet.h"

#include "core/base/text.h"
#include "core/thresholds/quantity.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace assay::thresholds {
namespace {

using Rows = std::vector<CsvRow>;
using Column = std::optional<std::size_t>;

struct Columns {
    std::vector<std::size_t> keys;
    Column value;
    Column unit;
};

std::string_view cellAt(const CsvRow& row, Column column)
{
    return column && *column < row.cells.size() ? trimmed(row.cells[*column]) : std::string_view();
}

bool holdsQuantity(std::string_view cell)
{
    return parseQuantity(cell, DecimalMark::Point).has_value();
}

/// A heading in lower case, without its unit, spaces and punctuation.
std::string headingWord(std::string_view heading)
{
    std::string word = lowerCase(heading.substr(0, heading.find_first_of("([")));
    if (const auto unit = unitOfHeading(word); !unit.empty()) {
        word.resize(std::min(word.rfind(unit), word.size()));
    }
    std::erase_if(word, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return word;
}

/// The column with the first of the names that the header has.
Column columnNamed(const CsvRow& header, const std::vector<std::string>& names)
{
    for (const auto& name : names) {
        for (std::size_t i = 0; !name.empty() && i < header.cells.size(); ++i) {
            if (headingWord(header.cells[i]) == headingWord(name)) {
                return i;
            }
        }
    }
    return std::nullopt;
}

Columns namedColumns(const CsvRow& header, const Table& table)
{
    Columns columns{.unit = columnNamed(header, {"unit", "units"})};
    const auto firstWord = table.metric.substr(0, table.metric.find(' '));
    columns.value = columnNamed(header, {"value", "measured", "measurement", table.metric, table.unit, firstWord});
    for (const auto& name : table.keyNames) {
        const auto column = columnNamed(header, {name});
        if (!column) {
            break;
        }
        columns.keys.push_back(*column);
    }
    if (const auto column = columnNamed(header, {"key", "name", "metric"}); column && columns.keys.empty()) {
        columns.keys.push_back(*column);
    }
    return columns;
}

/// Fills in what the headings did not tell: the keys lead, and the value is the one other column with numbers.
void completeColumns(Columns& columns, const Rows& rows, const Table& table)
{
    std::size_t width = 0;
    for (const auto& row : rows) {
        width = std::max(width, row.cells.size());
    }
    if (columns.keys.empty()) {
        for (std::size_t i = 0; i < table.keyNames.size() && i < columns.value.value_or(width - 1); ++i) {
            columns.keys.push_back(i);
        }
    }
    if (columns.value) {
        return;
    }
    for (std::size_t i = 0; i < width; ++i) {
        const bool numeric =
            std::ranges::any_of(rows, [&](const CsvRow& row) { return holdsQuantity(cellAt(row, i)); });
        if (!numeric || std::ranges::count(columns.keys, i) > 0) {
            continue;
        }
        if (columns.value) {
            throwFailure("columns {} and {} both hold numbers. Head the measured one \"value\".", *columns.value + 1,
                         i + 1);
        }
        columns.value = i;
    }
    if (!columns.value) {
        throwFailure("no column holds numbers. Put a key and its value on each line.");
    }
    if (columns.keys.empty() && *columns.value > 0) {
        columns.keys.push_back(0);
    }
}

Measurement measurementIn(const CsvRow& row, std::size_t column, std::string_view heading, DecimalMark mark)
{
    auto measurement = parseQuantity(cellAt(row, column), mark);
    if (!measurement) {
        measurement.error().line = row.line;
        throw Failure(measurement.error());
    }
    measurement->line = row.line;
    if (measurement->unit.empty()) {
        measurement->unit = unitOfHeading(heading);
    }
    return *measurement;
}

DecimalMark markOfColumn(const Rows& rows, Column column, char separator)
{
    for (const auto& row : rows) {
        if (const auto mark = decimalMarkOf(cellAt(row, column)); mark != DecimalMark::Unknown) {
            return mark;
        }
    }
    if (separator == ';') {
        return DecimalMark::Either;
    }
    return separator == ',' ? DecimalMark::Point : DecimalMark::Unknown;
}

Slots readByRow(const CsvRow& header, const Rows& rows, const Table& table, char separator)
{
    auto columns = namedColumns(header, table);
    completeColumns(columns, rows, table);
    const auto mark = markOfColumn(rows, columns.value, separator);
    // A row of units may stand below the headings.
    const auto unitBelow = unitOfHeading('(' + std::string(cellAt(rows.front(), columns.value)));
    const bool unitsRow = !unitBelow.empty() && std::ranges::none_of(rows.front().cells, holdsQuantity);
    const auto heading = unitsRow ? '(' + unitBelow : std::string(cellAt(header, columns.value));
    Slots found;
    for (const auto& row : rows | std::views::drop(unitsRow ? 1 : 0)) {
        if (!header.cells.empty() && row.cells.size() > header.cells.size()) {
            throwFailure("line {} has more cells than there are headings. Is there a comma in a number?", row.line);
        }
        if (row.cells == header.cells) {
            continue;
        }
        if (meansAbsent(cellAt(row, columns.value))) {
            found.emplace_back();
            continue;
        }
        auto measurement = measurementIn(row, *columns.value, heading, mark);
        Key key;
        for (const auto column : columns.keys) {
            key.emplace_back(cellAt(row, column));
        }
        measurement.key = keyText(key);
        if (const auto unit = cellAt(row, columns.unit); !unit.empty()) {
            measurement.unit = unit;
        }
        found.emplace_back(std::move(measurement));
    }
    return found;
}

std::set<std::string> lowerKeys(const Table& table)
{
    std::set<std::string> keys;
    for (const auto& range : table.ranges) {
        for (const auto& entry : range.entries) {
            keys.insert(lowerCase(keyText(entry.key)));
        }
    }
    keys.erase("");
    return keys;
}

/// The key that a cell holds, perhaps before a unit in brackets; empty if it holds none.
std::string keyIn(const std::string& cell, const std::set<std::string>& keys)
{
    if (keys.contains(lowerCase(cell))) {
        return cell;
    }
    const auto name = trimmed(std::string_view(cell).substr(0, cell.find_last_of("([")));
    return keys.contains(lowerCase(name)) && !unitOfHeading(cell).empty() ? std::string(name) : "";
}

Slots readByColumn(const CsvRow& header, const Rows& rows, const std::set<std::string>& keys, char separator)
{
    Slots found;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < header.cells.size(); ++i) {
            const auto cell = cellAt(row, i);
            const std::string key = keyIn(header.cells[i], keys);
            if (!meansAbsent(cell) && (!key.empty() || holdsQuantity(cell))) {
                const auto heading = key == header.cells[i] ? "" : header.cells[i];
                found.emplace_back(measurementIn(row, i, heading, markOfColumn(rows, i, separator)));
                found.back()->key = key.empty() ? header.cells[i] : key;
            }
        }
    }
    return found;
}

} // namespace

bool meansAbsent(std::string_view text)
{
    static const std::set<std::string> words{"", "-", "--", "n/a", "#n/a", "na", "none", "null", "\u2013", "\u2014"};
    return words.contains(lowerCase(trimmed(text)));
}

Slots measurementsOf(const CsvTable& sheet, const Table& table)
{
    Rows rows = sheet.rows;
    for (auto& row : rows) {
        while (!row.cells.empty() && row.cells.back().empty()) {
            row.cells.pop_back();
        }
    }
    std::erase_if(rows, [](const CsvRow& row) { return row.cells.empty() || row.cells[0].starts_with('#'); });

    const auto keys = lowerKeys(table);
    const auto isKey = [&](const std::string& cell) { return !keyIn(cell, keys).empty(); };
    const auto hasNumber = [](const CsvRow& row) { return std::ranges::any_of(row.cells, holdsQuantity); };
    // A title above the headings may hold a number too, so headings that we know come first.
    auto header = std::ranges::find_if(rows, [&](const CsvRow& row) {
        const auto named = namedColumns(row, table);
        return !hasNumber(row) && row.cells.size() > 1 && (named.value || !named.keys.empty());
    });
    if (header == rows.end()) {
        const auto first = std::ranges::find_if(rows, hasNumber);
        if (first == rows.end()) {
            return {};
        }
        const auto above = first == rows.begin() ? first : std::prev(first);
        if (above != first && std::ranges::any_of(above->cells, isKey) && std::ranges::none_of(first->cells, isKey)) {
            return readByColumn(*above, {first, rows.end()}, keys, sheet.separator);
        }
        if (above == first || above->cells.size() < first->cells.size() || std::ranges::any_of(above->cells, isKey)) {
            const auto start = std::ranges::find_if(
                rows, [&](const CsvRow& row) { return hasNumber(row) || std::ranges::any_of(row.cells, isKey); });
            return readByRow({}, {start, rows.end()}, table, sheet.separator);
        }
        header = above;
    }
    const Rows body(std::next(header), rows.end());
    return body.empty() ? Slots() : readByRow(*header, body, table, sheet.separator);
}

} // namespace assay::thresholds
