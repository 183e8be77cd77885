// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

namespace assay::submission {

/// Whether opening the submission or the runs in `folder` may read `file`. For ReportSources.
bool isReadWith(const fs::path& folder, const fs::path& file);

} // namespace assay::submission
