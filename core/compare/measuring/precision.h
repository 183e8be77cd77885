// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

#include <span>

namespace assay::compare {

enum class Precision {
    Unknown, ///< Too few distinct values to tell.
    Fine,
    Coarse ///< bfloat16, 8 bits or quantised, whatever type the values were saved in.
};

Precision precisionOfValues(std::span<const double> sample);

/// That of the coarser side, from its type and a sample of its values. Throws a Failure.
Precision precisionOf(const LayerPair& pair);

} // namespace assay::compare
