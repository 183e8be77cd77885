// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dequantise.h"

namespace assay::compare {

/// The scale and zero point that turn `codes` of this type most nearly into `values`. Up to half of the pairs may be
/// wrong without moving them much, so that a fault in some channels stays in those channels.
tensors::CodeScale fitScale(std::span<const double> codes, std::span<const double> values, tensors::ElementType type);

} // namespace assay::compare
