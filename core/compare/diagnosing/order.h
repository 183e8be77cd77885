// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// The layers in the order of one dump.
struct DumpOrder {
    /// Indices into Comparison::layers. Those that the dump lacks come last.
    std::vector<std::size_t> sequence;
    /// A clause on why that is not the order of execution; empty if it may be.
    std::string doubt;
};

/// `side` is Reference or Candidate. Scores must be capped.
DumpOrder orderOfDump(const Comparison& comparison, OrderSource side);

} // namespace assay::compare
