// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

/// A part is a folder at or below a submitter's results/, opened on its own. See Scope::part.
namespace assay::submission {

/// The part that a path below a submitter's folder belongs to: "results/S/M/Offline" for
/// "compliance/S/M/Offline/TEST01", "results/S" for "systems/S.json", and empty for code and documents.
std::string partOf(std::string_view belowSubmitter);

/// Whether a path of the tree belongs to the scope's part. Without a part, every path does.
bool liesInPart(const Scope& scope, std::string_view path);
/// The same, or it is the model or the system above the part.
bool bearsOnPart(const Scope& scope, std::string_view path);

/// Leaves the results and findings that bear on the part, and counts the errors that it drops.
void narrowToPart(Report& report, const Scope& scope);

/// Whether the opened folder lies within a submitter's but has nothing to do with one result, as code or a harness's
/// logs do. The whole submitter is then in scope.
bool liesBesideResults(const Submission& submission);

} // namespace assay::submission
