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
    std::size_t layer = 0; ///< An index into Comparison::layers.
    /// A phrase: "error rate 12.5% is over 5%".
    std::string reason;
};

/// With any gate, a layer also fails for a new NaN or Inf, for its size, and for being unreadable.
std::vector<Breach> checkGates(const Comparison& comparison, const Gates& gates);

} // namespace assay::compare
