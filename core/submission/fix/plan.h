// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"
#include "core/submission/rules/rules.h"

namespace assay::submission {

struct FixOptions {
    bool noInferAccuracy = false;
    bool noInferScenarios = false;
    bool keepEmptyFolders = false;
    bool noMoveToOpen = false;
    bool keepFailed = false;
    bool keepLayout = false;
    bool removeUnfixable = false;
    /// Only offers a move or a removal whose one cause is a run that is still owed.
    bool waitForOwedRuns = false;
    /// Takes no action but those in `select`.
    bool onlySelected = false;
    std::optional<Layout> layout; ///< The round's, if empty.
    /// Ids of single actions. To tick or untick one, move its id into one of these and plan again.
    std::set<std::string> select;
    std::set<std::string> skip;
};
std::span<const Switch<FixOptions>> fixSwitches();

struct FileOperation {
    enum class Kind { Copy, Move, Remove, Create, Edit, Truncate };

    Kind kind = Kind::Copy;
    std::string path;   ///< What is made, changed or removed.
    std::string source; ///< For Copy and Move.
    /// For Create and Edit: the text, decoded. A copy that is then edited has an operation for each.
    std::string before;
    std::string after;
    Content::Ptr brought; ///< For a Copy from outside the tree: the file as it is there.
};
/// "Copy a to b"
std::string describe(const FileOperation& operation);

struct DiffLine {
    char mark = ' '; ///< ' ', '-' or '+'
    std::string text;
};
/// The changed lines of a Create or Edit, with two lines around them.
std::vector<DiffLine> diffOf(const FileOperation& operation);

struct Action {
    std::string id; ///< The same from run to run.
    std::string kind;
    std::string path;
    std::string title; ///< "Infer Offline from MultiStream"
    std::string reason;
    bool selected = false;
    /// Not selected unless the user asks for it.
    bool offered = false;
    std::vector<FileOperation> operations;
    /// Things to know first: what is left behind, or that a score may be an older run's.
    std::vector<std::string> cautions;
    /// The value that an inferred result will have.
    std::optional<double> value;
    std::string unit;
    /// How many results it removes, moves out of their division or leaves without power.
    std::size_t losses = 0;
    RuleSet rules; ///< The rules whose findings it settles.
};

/// What happens to one result.
struct ResultChange {
    enum class Kind { Inferred, Replaced, Moved, Removed, Repaired, LostPower, Added, GainedRun };

    Kind kind = Kind::Inferred;
    std::string before; ///< Its path in Plan::before; empty if it is new.
    std::string after;  ///< Its path in Plan::after; empty if it is removed.
    std::string actionId;
    std::string reason;

    bool isLoss() const { return kind == Kind::Moved || kind == Kind::Removed || kind == Kind::LostPower; }
};

/// A repair that was considered and not made, and why.
struct PlanNote {
    std::string path;
    std::string message;
};

struct Plan {
    Submission original;
    Submission fixed; ///< The planned tree. Its files can be read and shown like any other's.
    Report before;
    Report after; ///< The errors that it still has are what needs the user.
    std::vector<Action> actions;
    std::vector<ResultChange> changes;
    std::vector<PlanNote> notes;

    bool changesAnything() const { return original.tree.root() != fixed.tree.root(); }
    /// The action that settles a finding of `before`, or null.
    const Action* actionFor(const Finding& finding) const;
};

/// Touches nothing on disk. Planning again on the same Submission reads no log again.
Result<Plan> planFixes(const Submission& submission, const FixOptions& options, Progress& progress);
/// The options that take one action of a plan, and of the others only those without which it could not be made.
Result<FixOptions> optionsForOnly(const Submission& submission, const FixOptions& options, const Action& wanted,
                                  Progress& progress);

} // namespace assay::submission
