// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/csv.h"
#include "core/thresholds/measurement.h"

namespace assay::thresholds {

/// The measurements in the rows of a spreadsheet: one a row, with or without headings, or one a column under a row of
/// keys. Throws a Failure if it is not clear which cells are meant.
Measurements measurementsOf(const CsvTable& sheet, const Table& table);

/// Whether the text stands for a measurement that was not made, as "" and "n/a" do.
bool meansAbsent(std::string_view text);

} // namespace assay::thresholds
