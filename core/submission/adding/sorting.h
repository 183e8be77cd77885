// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/adding/add.h"
#include "core/submission/tree/entry.h"

#include <deque>

namespace assay::submission {

/// The folder in `parent` with this name in any letter case, or the path of a new one. `what` is such as "system".
/// Throws if the name will not do.
std::string childFolder(const Entry& parent, const std::string& name, std::string_view what);
/// Whether a folder lies where the submission at `root` keeps results. A harness may also write beside its code.
bool liesAmongResults(const fs::path& folder, const fs::path& root);
/// A submission without results has no round until it takes that of its first runs.
Submission withRoundOf(Submission submission, const RunPiles& piles);

/// A run, and the result that it belongs to.
struct SortedRun {
    const Pile* pile = nullptr;
    const ResultRecord* record = nullptr;
    const Benchmark* benchmark = nullptr;
    std::string result;
    /// It reads as a Server run and was named Interactive, or the other way round.
    bool renamed = false;

    const LooseRun& run() const { return *record->run; }
    Entry at(std::string_view path) const { return Entry(pile->source.tree) / path; }
    /// Its folder, from the one that was given.
    std::string name() const;
};

constexpr std::string_view partOfSubmission = "part of this submission already";

struct Sorting {
    std::vector<SortedRun> runs;
    std::vector<AddQuestion> questions;
    /// The names of the runs that have no place, by a clause that says why.
    std::map<std::string, std::vector<std::string>> leftOut;
    /// Piles as judged for a benchmark that their logs do not tell. `runs` point into them.
    std::deque<Pile> judgedAgain;
};

/// Works out where in `system` each run belongs. Without `progress`, no run is judged again, and only the questions can
/// be relied on. Throws a Failure.
Sorting sortRuns(const Submission& submission, const std::string& system, const RunPiles& piles,
                 const AddRequest& request, Progress* progress);

} // namespace assay::submission
