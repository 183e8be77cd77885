// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/table.h"

namespace assay::thresholds {

/// Something about a table's ranges that its author may not have meant.
struct RangeNote {
    enum class Kind { Gap, PreReleaseGap, Overlap, Unused };

    Kind kind = Kind::Gap;
    std::string example; ///< A version that shows it; empty for an unused range.
    std::string message;

    /// "gap", "pre-release-gap", "overlap" or "unused".
    std::string_view kindName() const;
};

/// Finds the gaps and overlaps between a table's ranges, and the ranges that no version selects. A last range that
/// holds every version is a fallback, not an overlap.
std::vector<RangeNote> rangeNotes(const Table& table);

/// The notes that deserve a word whenever the table is used, each with the table's name. Nearly every table has gaps
/// that only pre-releases fall into, so those are left out.
std::vector<std::string> rangeWarnings(const Table& table);

} // namespace assay::thresholds
