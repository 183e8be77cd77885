// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

enum class CsvQuoting { AsNeeded, Always };

/// One line of CSV with its line end. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvLine(const std::vector<std::string>& cells, CsvQuoting quoting = CsvQuoting::AsNeeded);

/// A number in full, or an empty cell.
template <typename Number>
std::string csvNumber(const std::optional<Number>& value)
{
    return value ? fmt::format("{}", *value) : "";
}

template <typename Row>
struct CsvColumn {
    std::string heading;
    std::function<std::string(const Row&)> cell;
};

/// A line of headings, and a line for each row.
template <typename Row, typename Rows>
std::string csvText(const std::vector<CsvColumn<Row>>& columns, const Rows& rows,
                    CsvQuoting quoting = CsvQuoting::AsNeeded)
{
    std::vector<std::string> cells(columns.size());
    std::ranges::transform(columns, cells.begin(), &CsvColumn<Row>::heading);
    std::string text = csvLine(cells, quoting);
    for (const Row& row : rows) {
        std::ranges::transform(columns, cells.begin(), [&](const auto& column) { return column.cell(row); });
        text += csvLine(cells, quoting);
    }
    return text;
}

struct CsvRow {
    int line = 0; ///< From 1.
    std::vector<std::string> cells;
};

struct CsvTable {
    char separator = ',';
    std::vector<CsvRow> rows;
};

/// Reads a table as spreadsheets save it. The separator (tab, semicolon, comma or bar) is that of a `sep=` line, or
/// else the one that splits the most lines. Cells are trimmed, and rows without any text are dropped.
Result<CsvTable> parseCsv(std::string_view text);

} // namespace assay
