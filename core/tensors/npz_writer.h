// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::tensors {

/// Writes layers in order, as numpy.savez does, without holding any of them in memory. A failure leaves what was there.
Result<> writeNpz(const fs::path& path, const std::vector<Layer>& layers, Progress& progress);

/// What comes before the values in a .npy file.
std::string npyHeader(ElementType type, const Shape& shape);

} // namespace assay::tensors
