// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/tree/tree.h"

#include <string>

namespace assay::example {

/// The names of the two folders, which lie side by side.
inline constexpr std::string_view submissionFolder = "submission";
inline constexpr std::string_view runsFolder = "runs";

/// Writes a small made-up submission to a folder that does not exist yet. It has valid, failed and incomplete results,
/// one that needs paperwork, one that can be inferred and one that can move.
Result<> writeSubmission(const fs::path& folder);
/// Writes the loose runs which that submission still owes, among them a sweep and a run that has not ended.
Result<> writeRuns(const fs::path& folder);

} // namespace assay::example
