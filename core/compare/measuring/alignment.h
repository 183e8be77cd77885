// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/measuring/measure.h"

namespace assay::compare {

/// A way to lay the candidate over the reference, and how well it then agrees.
struct Alignment {
    tensors::Axes permutation;
    Measurement measurement;
};

/// The permutation that agrees best, if it at least halves the error of C order; otherwise C order.
/// `stored` is the pair in C order, and `measureOne` measures any arrangement of it. Throws a Failure.
Alignment bestAlignment(const LayerPair& stored, const tensors::Shape& candidateShape,
                        std::vector<tensors::Axes> permutations,
                        const std::function<Measurement(const LayerPair&)>& measureOne, Progress& progress);

} // namespace assay::compare
