// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/measurement.h"

namespace assay::thresholds {

/// The names that a table's log format can have.
std::vector<std::string> logFormats();

/// What a log of the format must hold, in words that follow "Assay looks for".
std::string_view logFormatHint(std::string_view format);

/// The measurements in a benchmark's log, read in the table's log format. A log that holds none is not an error.
Result<Measurements> parseLog(std::string_view text, const Table& table);

} // namespace assay::thresholds
