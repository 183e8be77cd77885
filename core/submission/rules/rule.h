// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <array>
#include <set>
#include <string_view>
#include <vector>

namespace assay::submission {

/// Decides what a fix may do about an error.
enum class FaultKind {
    Run,       ///< The measurement is bad in any division.
    Closed,    ///< Bad only in closed and network.
    Power,     ///< Only the power figure is lost.
    Packaging, ///< The measurement may be fine, so it is never moved or removed unasked.
    Review,    ///< Always a warning.
};
std::string_view nameOf(FaultKind kind);

/// What a result needs from its submitter. Of several, the greatest holds.
enum class ResultState {
    Valid,
    Paperwork,  ///< The runs are fine. A file must be written, repaired or renamed.
    Incomplete, ///< A run is still owed.
    Failed,     ///< A run is bad, and must be made again.
};
inline constexpr std::array allStates{ResultState::Valid, ResultState::Failed, ResultState::Incomplete,
                                      ResultState::Paperwork};
std::string_view nameOf(ResultState state);

/// The least that must be at hand to judge a rule. Only rules of scope Run apply to a run outside a submission.
enum class RuleScope { Run, Result, Model, System, Submitter, Tree };
std::string_view nameOf(RuleScope scope);

/// What is true of every finding of one kind. Defining one, as a constant outside any function, also lists it in
/// allRules(), from which docs/rules.md is printed. Rules are told apart by their addresses.
struct Rule {
    struct Listing {
        explicit Listing(const Rule& rule);
        Listing(const Listing&) = delete;
        Listing& operator=(const Listing&) = delete;
    };

    std::string_view id;
    RuleScope scope = RuleScope::Result;
    FaultKind kind = FaultKind::Packaging;
    ResultState state = ResultState::Paperwork; ///< What an error makes of a result, unless the finding knows better.
    std::string_view description;
    std::string_view advice; ///< For findings that bring none of their own.
    /// What MLCommons' checkers let pass, if anything.
    std::string_view stricter;
    /// An error where the round's checker refuses clutter, as in v5.x, and else a warning.
    bool clutter = false;
    /// Raised from outside this library, and described by that part's own page of the manual.
    bool extra = false;
    Listing listing{*this};
};

using RuleSet = std::set<const Rule*>;

/// Sorted by id.
const std::vector<const Rule*>& allRules();

} // namespace assay::submission
