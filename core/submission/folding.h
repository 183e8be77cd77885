// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"

#include <span>

/// Many findings told as one, so that those that matter can be seen.
namespace assay::submission {

/// A warning about a leftover folder or a harmless extra file. These are told by submitter, beneath all others.
bool isLeftover(const Finding& finding);

/// The leftovers of each submitter, by its name, over all divisions.
std::map<std::string, std::vector<const Finding*>> leftoversBySubmitter(const Report& report);
std::string_view submitterConcerned(const Finding& finding);

/// One sentence for the leftovers of one submitter, or for findings of one rule and severity.
std::string foldedSummary(std::span<const Finding* const> findings);
/// "accuracy.txt.bak (12), notes.txt (3) and 2 more": the names of the files at fault, the commonest first.
std::string foldedNames(std::span<const Finding* const> findings);
/// Their rules, each once, with commas between.
std::string foldedRules(std::span<const Finding* const> findings);

} // namespace assay::submission
