// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/thresholds/table.h"

/// The JSON file in which tables are kept. docs/thresholds.md describes it.
namespace assay::thresholds {

struct TableFile {
    std::vector<Table> tables;
    /// About fields that were ignored, which may be misspelt.
    std::vector<std::string> warnings;
};

/// The caller adds the file's name to an error.
Result<TableFile> parseTables(std::string_view text);
Result<TableFile> readTables(const fs::path& path);
std::vector<Table> builtInTables();

/// Whether a file is meant to hold tables, not measurements. It may still be damaged.
bool holdsTables(const fs::path& path);

/// The tables of the files, then the built-in ones. Of two with the same name, the first stays.
Result<TableFile> loadTables(const std::vector<fs::path>& paths);

Json toJson(const Range& range, const Table& table);
Json toJson(const Table& table);
/// A whole file.
Json toJson(const std::vector<Table>& tables);

} // namespace assay::thresholds
