// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

/// What changed between two trees, which may be of different rounds.
namespace assay::submission {

enum class ChangeKind { Changed, Removed, Added, Same };
std::string_view nameOf(ChangeKind change);

/// A field of a description, a setting of LoadGen or an accuracy metric. A side that lacks it has no text.
struct FieldChange {
    std::string name;
    std::optional<std::string> before;
    std::optional<std::string> after;
};

/// A system of either tree with its counterpart, each as its folder under results/.
struct SystemDiff {
    enum class PairedBy { Nothing, Name, Runs, Accelerator, Processor };

    std::string before; ///< Empty for a system that was added.
    std::string after;  ///< Empty for one that was removed.
    PairedBy pairedBy = PairedBy::Nothing;
    std::vector<FieldChange> fields;
    std::size_t results = 0; ///< Those of both sides, each pair counted once.

    const std::string& path() const { return after.empty() ? before : after; }
};
std::string_view nameOf(SystemDiff::PairedBy pairedBy);

struct ResultDiff {
    const ResultRecord* before = nullptr;
    const ResultRecord* after = nullptr;
    std::size_t system = 0; ///< Its place in TreeDiff::systems.
    ChangeKind change = ChangeKind::Same;
    bool rerun = false;         ///< The performance run is another one.
    bool accuracyRerun = false; ///< The accuracy log has another hash.
    /// Positive when it is better. Empty unless both sides have a value in units that can be compared.
    std::optional<double> gainPercent;
    /// Positive when it draws more.
    std::optional<double> powerPercent;
    std::vector<FieldChange> accuracy;
    std::vector<FieldChange> settings;

    const ResultRecord& record() const { return after != nullptr ? *after : *before; }
    bool turnedInvalid() const { return before != nullptr && after != nullptr && before->valid && !after->valid; }
    /// Whether it is worse by more than this, has gone, or is no longer valid.
    bool regresses(double maxPercent) const;
};

struct CheckedTree {
    Submission submission;
    std::shared_ptr<const Report> report;
};

/// Its pointers lead into the two reports, which it keeps alive.
struct TreeDiff {
    std::shared_ptr<const Report> before;
    std::shared_ptr<const Report> after;
    std::string beforeName;
    std::string afterName;
    std::vector<SystemDiff> systems;         ///< Sorted by path.
    std::vector<ResultDiff> results;         ///< Sorted by system, then by path.
    std::vector<const Finding*> newFindings; ///< Errors first, like the next.
    std::vector<const Finding*> goneFindings;

    std::size_t count(ChangeKind change) const;
    bool isEmpty() const;
};

/// Opens and checks a tree of which nothing else is wanted.
Result<CheckedTree> checkOnce(const fs::path& folder, CheckOptions options, Progress& progress);

/// It reads only the logs of re-runs.
Result<TreeDiff> diffTrees(const CheckedTree& before, const CheckedTree& after, Progress& progress);

} // namespace assay::submission
