// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/difference.h"
#include "core/compare/layer_pair.h"

namespace assay::compare {

/// What is known of a pair before its error is given a kind.
struct ErrorContext {
    /// Of the pair as it is passed.
    Figures figures;
    std::optional<int> channelAxis;
    /// In dB: the lowest SNR that rounding explains.
    double noiseFloor = 6;
    /// What the values were divided by.
    double unit = 1;
};

/// Throws a Failure.
Difference classify(const LayerPair& pair, const ErrorContext& context, Progress& progress);

/// Whether the kind points to one cause, as noise does not.
inline bool isSpecific(DifferenceKind kind)
{
    return kind != DifferenceKind::Unclear && kind != DifferenceKind::Noise;
}

} // namespace assay::compare
