// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/tree/tree.h"

#include <string>

namespace assay::example {

/// Writes a small made-up submission, with a valid, an invalid, an inferable and a movable result, to a folder that
/// does not exist yet.
Result<> writeSubmission(const fs::path& folder);

} // namespace assay::example
