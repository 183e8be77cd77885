// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

namespace assay::example {

/// Writes reference.npz and candidate.npz into `folder`, which it creates: the layers of the example network in
/// float32, and in float16 with the planted fault of example_network.h.
Result<> writeDumps(const fs::path& folder);

} // namespace assay::example
