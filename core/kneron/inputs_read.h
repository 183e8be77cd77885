// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

namespace assay::kneron {

/// Whether opening the case or the suite in `folder` may read `file`. For ReportSources.
bool isReadWith(const fs::path& folder, const fs::path& file);

} // namespace assay::kneron
