// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/csv.h"
#include "core/thresholds/measurement.h"

namespace assay::thresholds {

/// Nothing stands for a measurement that a file names but that was not made.
using Slots = std::vector<std::optional<Measurement>>;

/// The measurements in the rows of a spreadsheet: one a row, with or without headings, or one a column under a row of
/// keys. Throws a Failure if it is not clear which cells are meant.
Slots measurementsOf(const CsvTable& sheet, const Table& table);

/// Whether the text stands for a measurement that was not made, as "" and "n/a" do.
bool meansAbsent(std::string_view text);

} // namespace assay::thresholds
