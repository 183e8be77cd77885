// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/measuring/sums.h"

namespace assay::compare {

/// The axes along which a layer is scored, in rising order: the channels of a map, or else its tokens, heads, features
/// and the like.
std::vector<int> scoredAxes(const tensors::Shape& shape, const AxisRoles& roles);
/// The axis of channels or of heads, if it is scored.
std::optional<int> channelAxisOf(const tensors::Shape& shape, const AxisRoles& roles);

/// All that are longer than 1 and within limits::channels.
std::vector<int> longAxes(const tensors::Shape& shape);

/// One block of indices whose values are lost beside the far larger values of the others, as scores are when they
/// share a quantiser with boxes. The SNR does not show that.
std::optional<IndexRange> lostIndices(const AxisEnergies& along, const Figures& figures, bool areChannels);

struct LayerScore {
    /// In dB, of the worst index along any scored axis, and not capped. Unset if the values give no ground for one.
    std::optional<double> decibels;
    /// Set if there is an axis of channels, and any error.
    std::optional<std::int64_t> worstChannel;
};

/// A layer with lostIndices() scores as those do.
LayerScore scoreOf(const LayerSums& sums, std::optional<int> channelAxis);

/// In dB, from a channel's energies and the mean reference energy of all channels. The mean keeps a channel that is
/// nearly silent from looking bad for a tiny error.
double channelScore(double signal, double meanSignal, double error);

/// How many times their mean the largest of `indices` energies may be by chance, if each is of `values` random errors.
double chanceExcess(double indices, double values);

} // namespace assay::compare
