// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay::compare {

/// How near the candidate model's weights for one node are to the reference model's.
struct WeightError {
    /// An index into Comparison::layers: the first compared layer that the node leads to.
    std::size_t layer = 0;
    /// The tensor's name in the reference model.
    std::string weights;
    /// In dB, of all of them and of the worst output channel. Infinite where they are equal.
    double snr = 0;
    double worstChannelSnr = 0;
    std::int64_t worstChannel = 0;
    /// Whether a scale for each channel, such as a folded batch norm's, was taken out first.
    bool rescaled = false;
};

/// One of the candidate model's quantisers, against the reference's values at that place.
struct QuantiserRange {
    /// An index into Comparison::layers.
    std::size_t layer = 0;
    /// What its codes can stand for.
    double low = 0;
    double high = 0;
    double step = 0;
    /// The reference's least and greatest value.
    double least = 0;
    double greatest = 0;
    /// In percent: the values that lie outside the range, and how much of the range the values span.
    double clipped = 0;
    double used = 0;
    /// In dB: what clipping alone leaves of the layer. Infinite if nothing is clipped.
    double clippingSnr = 0;
};

/// What Inputs::replay has to say beyond each layer's own error.
struct ReplayRemarks {
    /// A sentence for the details, on what the own error is measured against.
    std::string basis;
    /// A sentence that follows the headline, on whether the device or quantisation is at fault. May be empty.
    std::string blame;
    /// With two models, in the order of the layers.
    std::vector<WeightError> weights;
    std::vector<QuantiserRange> quantisers;
};

} // namespace assay::compare
