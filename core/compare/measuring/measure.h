// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

namespace assay::compare {

/// What one pass over a pair of layers gives.
struct Measurement {
    Figures figures;
    /// The worst channel's score in dB, not capped. Unset if the values give no ground for one.
    std::optional<double> score;
    /// Set if there was an axis, and any error.
    std::optional<std::int64_t> worstChannel;
};

/// Throws a Failure. The caller verifies the pair afterwards.
Measurement measure(const LayerPair& pair, std::optional<int> channelAxis, const Tolerance& tolerance,
                    Progress& progress);

/// In dB, from a channel's energies and the mean reference energy of all channels. The mean keeps a channel that is
/// nearly silent from looking bad for a tiny error.
double channelScore(double signal, double meanSignal, double error);

} // namespace assay::compare
