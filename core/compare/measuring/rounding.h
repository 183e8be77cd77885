// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"
#include "core/compare/precision.h"

#include <span>

namespace assay::compare {

struct Rounding {
    Precision precision = Precision::Unknown;
    /// The distance between the values of two codes, if they are evenly spaced.
    std::optional<double> step;
};

Rounding roundingOfValues(std::span<const double> sample);

/// That of the coarser side, from what the layers say of themselves and a sample of their values. Throws a Failure.
Rounding roundingOf(const tensors::Layer& reference, const tensors::Layer& candidate, const LayerPair& pair);

/// Whether both sides hold whole numbers that stand for no quantity, such as indices, shapes and flags.
bool holdIndices(const tensors::Layer& reference, const tensors::Layer& candidate);

/// That of a dump, from those of its layers. A lone layer of 8 bits, such as the input image, does not make it coarse.
Precision prevailing(std::span<const Precision> layers);

} // namespace assay::compare
