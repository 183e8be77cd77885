// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"

namespace assay::cli {

/// Adds `from-submission` to the group of commands `thresholds`.
void declareFromSubmission(Command& thresholds);

} // namespace assay::cli
