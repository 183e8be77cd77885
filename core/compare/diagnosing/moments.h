// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/statistics.h"

#include <array>

/// The sums from which the kind of an error is told. Each function throws a Failure.
namespace assay::compare {

/// Sums over finite pairs, with a the reference, b the candidate and d = b - a.
struct Moments {
    double count = 0, a = 0, aa = 0, d = 0, ad = 0, dd = 0;
    Range reference{INFINITY, -INFINITY};
    Range candidate{INFINITY, -INFINITY};

    Moments& operator+=(const Moments& other);

    /// The error energy that the best gain, the best offset, and both together take away.
    double byGain() const { return aa > 0 ? ad * ad / aa : 0; }
    double byOffset() const { return count > 0 ? d * d / count : 0; }
    double byBoth() const { return byOffset() + slope() * (ad - a * d / std::max(count, 1.0)); }
    double slope() const;
};

/// The error of the pairs in which one side stands at the end of its range while the other goes beyond it.
struct Saturation {
    double below = 0;
    double above = 0;
    /// Of the side that goes beyond.
    Range beyond{INFINITY, -INFINITY};
};

/// Goes over a layer, or over a fair sample of a very large one.
class MomentReader {
public:
    MomentReader(const LayerPair& pair, Progress& progress) : m_pair(pair), m_progress(progress) {}

    /// Without an axis, all is one channel.
    std::vector<Moments> byChannel(std::optional<int> axis) const;
    /// Of the reference and of the candidate, whose ranges are in `all`.
    std::array<Saturation, 2> saturations(const Moments& all) const;

private:
    template <typename Visit>
    void forEachStretch(const Visit& visit) const;

    const LayerPair& m_pair;
    Progress& m_progress;
};

/// Whether the candidate holds the reference's values in other places. `figures` are those of the pair.
bool isReordered(const LayerPair& pair, const Figures& figures, Progress& progress);

} // namespace assay::compare
