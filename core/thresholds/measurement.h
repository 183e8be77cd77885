// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/thresholds/table.h"

namespace assay::thresholds {

/// One measured number, before it is matched with a limit.
struct Measurement {
    std::string key; ///< As keyText() writes it. It may be empty, or only the first parts.
    double value = 0;
    std::string unit;          ///< Empty if none was given, which means that of the limit.
    int line = 0;              ///< In the file that it came from, from 1; 0 if there is none.
    bool oneOfSeveral = false; ///< Its file names others too, even if they were not made.
};

using Measurements = std::vector<Measurement>;

/// Reads "[KEY=]NUMBER [UNIT]".
Result<Measurement> parseTyped(std::string_view text);

/// Reads "NUMBER [UNIT]" as the measurement of one limit. Fails if the unit does not fit.
Result<Measurement> parseFor(const Entry& limit, std::string_view text);

/// Reads CSV or JSON, whichever it is. The table tells which columns are keys. The caller adds the file's name.
Result<Measurements> parseValues(std::string_view text, const Table& table);

/// Says how a file of measurements is to be read.
enum class SourceKind { Values, Log, Either };

/// With Either, a file is a log unless it is named .csv, .tsv or .json, or the table has no log format.
Result<Measurements> readMeasurements(const fs::path& path, SourceKind kind, const Table& table);

/// Says that a file holds no measurement, and what was looked for.
std::string emptySourceMessage(const fs::path& path, SourceKind kind, const Table& table);

} // namespace assay::thresholds
