// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "app/cli/command.h"

namespace assay::cli {

void declareCoverageRun(Command& coverage);

} // namespace assay::cli
