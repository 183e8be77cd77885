// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/plan.h"

namespace assay::cli {

/// The findings under the result, model, system or submitter that they concern.
void printFindings(const submission::Report& report, bool withWarnings);
void printResults(const submission::Report& report);
void printVerdict(const submission::Report& report, std::string_view before = {});
void printPlan(const submission::Plan& plan, bool withOperations);

} // namespace assay::cli
