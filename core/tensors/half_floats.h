// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstddef>

/// Vectorised and exact, subnormals, infinities and NaN included. `from` need not be aligned.
namespace assay::tensors {

void widenFloat16(const void* from, std::size_t count, float* into);
void widenBFloat16(const void* from, std::size_t count, float* into);

} // namespace assay::tensors
