// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"
#include "core/tensors/shape.h"

namespace assay::tensors {

/// The elements that lie `strides` apart in `stored`, in C order. Strides count elements and are not negative.
/// Unless they are in that order already, they are copied to a Spool a tile at a time. Throws a Failure.
BytesPtr gather(BytesPtr stored, std::size_t elementSize, const Shape& shape, const Shape& strides, Progress& progress);

} // namespace assay::tensors
