// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

namespace assay::compare {

/// A way to lay the candidate over the reference.
struct Alignment {
    /// Empty for C order.
    tensors::Axes permutation;
    /// Whether each other way has at least twice the error.
    bool clear = false;
};

/// The first of `ways`, unless another at least halves its error: then the one that agrees best. `stored` is the pair
/// in C order. Throws a Failure.
Alignment bestAlignment(const LayerPair& stored, const tensors::Shape& candidateShape, std::vector<tensors::Axes> ways,
                        Progress& progress);

} // namespace assay::compare
