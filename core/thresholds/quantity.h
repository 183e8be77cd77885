// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/measurement.h"

/// Numbers and units as people write them.
namespace assay::thresholds {

/// What a file uses between the whole part of a number and its fraction.
enum class DecimalMark {
    Unknown, ///< "1.234" is a decimal, and "1,234" is refused.
    Either,  ///< Both are refused, as between semicolons, which go with a decimal comma.
    Point,
    Comma,
};

/// The mark that the number at the start of `text` gives away; Unknown for "12" and for "1,234".
DecimalMark decimalMarkOf(std::string_view text);

/// Reads a number, perhaps with groups of thousands and a unit after it. It refuses to guess what "1,234" means.
Result<Measurement> parseQuantity(std::string_view text, DecimalMark mark = DecimalMark::Unknown);

/// `value` times ten to the power of `exponent`, as if the decimal point were moved: 80 ms is exactly 0.08 s.
double shifted(double value, int exponent);

/// The value in another unit; nothing if the two do not measure the same thing. An empty unit fits any.
std::optional<double> converted(double value, std::string_view from, std::string_view to);

/// The unit that a column's heading ends with, as in "latency (ms)" or "latency_ms"; empty if it has none that scales.
/// Any rate in brackets counts, so that "(images/min)" is not taken for images/s.
std::string unitOfHeading(std::string_view heading);

} // namespace assay::thresholds
