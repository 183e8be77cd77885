// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/likeness.h"

/// What the order of pairs says about them.
namespace assay::compare {

/// Distances below this are the rounding of float32, and say nothing.
constexpr double negligibleDistance = 1e-9;

/// The longest chain of links whose layers are in the same order on both sides. `links` are in the reference's order.
std::vector<Link> longestChain(const std::vector<Link>& links);

/// What becomes of a pair's difference.
enum class Fate {
    Usual,     ///< It is no sudden one.
    Inherited, ///< The pairs after it differ too, as they do after a fault.
    Unclear,   ///< The next ones agree and later ones do not, or too few follow.
    Vanishes   ///< The pairs after it agree as well as those before.
};

/// One for each of the distances, which are in the order of execution.
std::vector<Fate> fatesOf(std::span<const double> distances);

} // namespace assay::compare
