// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/difference.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay::compare {

/// Whose order the diagnosis follows.
enum class OrderSource { Unknown, Graph, Reference, Candidate };

/// As in JSON: "unknown", "graph", "reference", "candidate".
std::string_view orderName(OrderSource order);

/// A layer whose score falls. Every `layer` in this file is an index into Comparison::layers.
struct Drop {
    std::size_t layer = 0;
    /// The worst channel, if the layer is scored by channel.
    std::optional<std::int64_t> channel;
    double decibels = 0;
    /// Whether that is how far the score lies below the baseline's, and not below those of earlier layers.
    bool belowBaseline = false;
    /// Worked out for suspects only.
    Difference difference;
};

/// Where the candidate starts to go wrong.
struct Diagnosis {
    enum class Finding { NothingCompared, Identical, NoClearStart, OrderUnknown, Suspect, NotFinite };

    Finding finding = Finding::NothingCompared;
    /// One sentence: "Divergence starts at conv2d_74, channel 17: one channel, with a gain of 1.25."
    std::string headline;
    /// Sentences on how that was found: the order, the channel axis, the cap, and what to try next.
    std::vector<std::string> details;
    /// What the headline is about, for a click on it. Without a suspect it is the layer most worth a look.
    std::optional<std::size_t> focusLayer;
    std::optional<std::int64_t> focusChannel;

    OrderSource order = OrderSource::Unknown;
    /// The layers in that order; in the table's if it is unknown.
    std::vector<std::size_t> sequence;
    /// In dB: no score is above it.
    double cap = 0;
    std::optional<std::size_t> firstInf;
    std::optional<std::size_t> firstNan;
    /// The first layer whose figures are not exactly the baseline's, if the order is known.
    std::optional<std::size_t> firstChange;
    /// Three at most, the likeliest first.
    std::vector<Drop> suspects;
    /// Five at most, suspects or not. Empty if the order is unknown.
    std::vector<Drop> largestDrops;
};

} // namespace assay::compare
