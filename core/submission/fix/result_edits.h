// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/workbench.h"

/// Edits of whole results, models and systems, in either layout.
namespace assay::submission {

/// The areas that have a folder for each result.
std::span<const std::string_view> areasOf(Layout layout);

/// Replaces whatever lies at `to`.
void copyResult(Edit& edit, Layout layout, const std::string& from, const std::string& to);

/// Removes a result, a model or a system, given as its folder under results/.
void removeBranch(Edit& edit, const std::string& path);
/// Removes the model, the system and the submitter's folder at or above a path, as far as they have no result left.
void removeEmptiedAbove(Edit& edit, std::string_view path);

/// `kind` and the title follow from the depth of the path.
Proposal proposeRemoval(const Workbench& bench, const std::string& path, std::string reason, RuleSet settled);

/// The rules of a model's errors at or below a path.
RuleSet brokenRules(const ModelReport& model, std::string_view path);
/// A run or closed error of this result itself, or null.
const Finding* failureOf(const ModelReport& model, const ResultRecord& record);
/// Whether there are errors of these kinds at a path, and each only says that a run is still owed.
bool onlyOwesRuns(const ModelReport& model, std::string_view path, std::initializer_list<FaultKind> kinds);
/// The counterpart X-99 of a model's folder; empty for any other.
std::string lowAccuracyPath(std::string_view model);

} // namespace assay::submission
