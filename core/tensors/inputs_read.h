// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

namespace assay::tensors {

/// Whether there is a file at `path` that starts as a dump does, or is named as a binary one.
bool isDumpFile(const fs::path& path);

} // namespace assay::tensors
