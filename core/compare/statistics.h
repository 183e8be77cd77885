// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/measuring/sums.h"

#include <algorithm>
#include <cmath>

/// A closer look at one layer. Each function goes over its values in blocks, on all threads.
namespace assay::compare {

/// One index along one axis.
struct Channel {
    int axis = 1;
    std::int64_t index = 0;

    bool operator==(const Channel&) const = default;
};

struct ChannelFigures {
    std::int64_t channel = 0;
    Figures figures;
    /// As LayerResult::score, but not capped: infinite without any error.
    double score = 0;
};

/// The figures of each index along any axis, worst first: by new NaN and Inf, then by score.
Result<std::vector<ChannelFigures>> channelFigures(const LayerPair& pair, int axis, const Tolerance& tolerance,
                                                   Progress& progress);

/// An entry for each axis that is longer than 1 and within limits::channels. channelScore() turns energies into dB.
Result<std::vector<AxisEnergies>> errorAlongAxes(const LayerPair& pair, Progress& progress);

struct Range {
    double low = 0;
    double high = 0;

    void include(const Range& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    void includeFinite(double value)
    {
        if (std::isfinite(value)) {
            include({value, value});
        }
    }
    bool operator==(const Range&) const = default;
};

/// Counts in bins of equal width. The last bin includes `range.high`.
struct Histogram {
    Range range;
    std::vector<std::uint64_t> counts;
    double mean = 0;
    /// Differences that are NaN or infinite, and so in no bin.
    std::uint64_t notFinite = 0;
};

/// How many pairs fall in each square of a plot of candidate against reference. Both axes span `range`.
struct Density {
    Range range;
    int bins = 0;
    std::vector<std::uint64_t> counts;

    std::uint64_t at(int referenceBin, int candidateBin) const { return counts[candidateBin * bins + referenceBin]; }
};

struct StatisticsRequest {
    /// Unset for the whole layer.
    std::optional<Channel> channel;
    DifferenceMode mode = DifferenceMode::Signed;
    Tolerance tolerance;
    int histogramBins = 64;
    int densityBins = 96;
    std::size_t worstCount = 50;
};

struct Statistics {
    /// Of the finite values.
    Range reference;
    Range candidate;
    /// Of the differences, in the mode that was asked for.
    Histogram histogram;
    Density density;
    /// The pairs that differ most, worst first: new NaN and Inf, then by the mode's difference (for PassFail, errors by
    /// their size). Pairs that are equal are left out.
    std::vector<Sample> worst;
};

Result<Statistics> statisticsOf(const LayerPair& pair, const StatisticsRequest& request, Progress& progress);

/// Visits the first `most` pairs, in C order, whose verdict is Error.
Result<> forEachError(const LayerPair& pair, const Tolerance& tolerance, std::uint64_t most, Progress& progress,
                      const std::function<void(const Sample&)>& visit);

} // namespace assay::compare
