// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

namespace assay::coverage {

/// Writes a made-up test suite to a new folder: small image classifiers of one family, without shapes, as people
/// tend to write them. Their weights are zero.
Result<> writeExampleModels(const fs::path& folder);

} // namespace assay::coverage
