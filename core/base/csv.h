// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace assay {

enum class CsvQuoting { AsNeeded, Always };

/// One line of CSV with its line end. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvLine(const std::vector<std::string>& cells, CsvQuoting quoting = CsvQuoting::AsNeeded);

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
