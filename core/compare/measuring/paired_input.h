// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// The dumps of one input, and which of their layers belong together.
struct PairedInput {
    tensors::DumpPtr reference;
    tensors::DumpPtr candidate;
    /// By the layers of this input's reference.
    Matching matching;
    /// For each layer of Inputs::reference, its index in this input's reference.
    std::vector<std::optional<std::size_t>> places;

    /// Not measured yet: its status is Compared if it is to be.
    PairResult pairAt(std::size_t place) const;
};

/// One for each of the pool, to which the matching is carried over by name; or one for the dumps themselves.
std::vector<PairedInput> pairInputs(const Inputs& inputs, const Matching& matching);

/// Brings the dumps of each input to one form. The comparison keeps them alive, and gets the first input's notes.
void convertInputs(Comparison& comparison, std::vector<PairedInput>& inputs, Progress& progress);

} // namespace assay::compare
