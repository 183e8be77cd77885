// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/runs/pile.h"

namespace assay::submission {

/// One part of one result: its performance run, its accuracy run, a compliance test, its power or its documents.
struct OwedCell {
    std::string part; ///< One of `parts`, or a test's name.
    ResultState state = ResultState::Valid;
    std::vector<const Finding*> findings; ///< Warnings too.
};

/// A result, or a scenario that its model needs and that has no folder yet.
struct OwedRow {
    std::string path;
    const ResultRecord* result = nullptr;
    /// Without a folder: the valid result from which a fix can infer it, or null.
    const ResultRecord* inferableFrom = nullptr;
    std::vector<OwedCell> cells; ///< Only the parts that it needs or has.

    /// Null if it has no such part.
    const OwedCell* cell(std::string_view part) const;
    ResultState state() const;
};

struct OwedItem {
    std::string path;
    std::string what; ///< A part that is run, or the name of a file.
    std::string why;
    ResultState state = ResultState::Incomplete;
    bool isRun = false;
    /// The duration that the rules demand of the run; 0 where they set none.
    std::uint64_t leastMs = 0;
};

/// What a submission still needs. It points into its report.
struct Owed {
    std::vector<std::string> parts; ///< Those of any row, in the order of a week's work.
    std::vector<OwedRow> rows;      ///< Sorted by path.
    std::vector<OwedItem> items;    ///< Runs first. Empty exactly if the submission passes.

    std::size_t runCount() const;
    std::uint64_t leastMs() const;
};

Owed owedBy(const Submission& submission, const Report& report);

/// The part of a result that one of its findings concerns.
std::string partConcerned(const Round& round, const Finding& finding);

/// "done", "failed", "owed", "inferable" or "paperwork"
std::string_view wordFor(const OwedRow& row, const OwedCell& cell);
/// "3 runs owed, at least 20 min"; empty if none is.
std::string owedRunsText(const Owed& owed);
/// All that is owed, in a sentence or two.
std::string summaryOf(const Owed& owed);
/// "10 min", "2 h 30 min"
std::string durationText(std::uint64_t milliseconds);

} // namespace assay::submission
