// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// What a candidate must meet for a CI job to pass.
struct Gates {
    std::optional<double> maxErrorRate; ///< In percent.
    std::optional<double> minSnr;       ///< In dB.
    bool requireAll = false;

    bool any() const { return maxErrorRate || minSnr || requireAll; }
};

struct Breach {
    /// An index into Comparison::layers. Unset if the comparison fails as a whole.
    std::optional<std::size_t> layer;
    /// A phrase: "error rate 12.5% is over 5%".
    std::string reason;
};

/// With any gate, a layer also fails where the sides are not of one kind (finite, NaN, Inf or -Inf), for its size or
/// layout, and for being unreadable; and the comparison fails if too little was compared.
std::vector<Breach> checkGates(const Comparison& comparison, const Gates& gates);

} // namespace assay::compare
