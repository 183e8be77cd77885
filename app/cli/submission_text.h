// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/console.h"
#include "core/submission/fix/plan.h"

namespace assay::cli {

Style styleOf(submission::ResultState state);
/// The word for a state, padded to the longest.
std::string stateColumn(submission::ResultState state);

void printFinding(const submission::Finding& finding);
/// The findings under the result, model, system or submitter that they concern.
void printFindings(const submission::Report& report, bool withWarnings, bool foldLeftovers = true);
void printResults(const submission::Report& report);
void printVerdict(const submission::Report& report, std::string_view before = {});
void printPlan(const submission::Plan& plan, bool withOperations);

} // namespace assay::cli
