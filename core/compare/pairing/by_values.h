// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/matching.h"

namespace assay::compare {

struct ValuePairs {
    /// One for each layer of the reference.
    std::vector<Partner> partners;
    /// Those of its layers that stay unpaired although they resemble one of the candidate's.
    std::vector<std::size_t> lookalikes;
};

/// Pairs layers by what they hold. Of `byNames`, the map's entries stand; its other pairs settle ties, and stay where
/// values claim neither of their layers. Throws a Failure if cancelled.
ValuePairs pairByValues(const tensors::Dump& reference, const tensors::Dump& candidate,
                        const std::vector<Partner>& byNames, const NameMap& map, Progress& progress);

/// How alike `layer` and each layer of `candidate` are: see Partner::likeness. Nothing where they cannot be compared.
Result<std::vector<std::optional<double>>> likenessesTo(const tensors::Layer& layer, const tensors::Dump& candidate,
                                                        Progress& progress);

} // namespace assay::compare
