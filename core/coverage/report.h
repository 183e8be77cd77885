// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/coverage/coverage.h"

/// A Summary in words and for other programs.
namespace assay::coverage {

/// GenCoG's trend file: a row for each model with the count and both measures, each with four decimals.
std::string trendText(const std::vector<TrendPoint>& trend);

Json toJson(const Summary& summary);
std::string jsonText(const Summary& summary);

/// The nodes that were not counted for one reason.
struct UncountedGroup {
    Reason reason = Reason::OtherOperator;
    std::uint64_t count = 0;
    /// ONNX operators by their number of nodes, the most frequent first.
    std::multimap<std::uint64_t, std::string, std::greater<>> operators;
};

std::vector<UncountedGroup> uncountedGroups(const Summary& summary);

/// Says that open sizes were assumed; empty if none were.
std::string openSizeNote(const Summary& summary, std::int64_t size);

/// "20 of 22 operators and 300 of 484 pairs".
std::string coverageText(const Summary& summary);

} // namespace assay::coverage
