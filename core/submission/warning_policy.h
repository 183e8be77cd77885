// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

/// What --fail-on and --ignore make of warnings. Neither changes an error, or whether a result is valid.
namespace assay::submission {

/// The names in lists as people type them, with commas or spaces between and in any letter case.
std::set<std::string, std::less<>> ruleNamesIn(const std::vector<std::string>& lists);

/// Whether a breach of the rule is only a warning in this round.
bool isWarningIn(const Rule& rule, const Round& round);

/// Throws a Failure for a name that means nothing, or that would hide an error. Without a round, which is so before
/// the tree is opened, it judges the names alone.
void requireSoundPolicy(const CheckOptions& options, const Round* round);

/// Drops the ignored warnings, and notes in the report what was ignored and what fails it.
void applyWarningPolicy(Report& report, const WarningPolicy& policy);

} // namespace assay::submission
