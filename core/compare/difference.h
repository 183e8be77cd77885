// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace assay::compare {

enum class DifferenceKind {
    Unclear,
    OneChannel,
    SomeChannels,
    Gain,
    Offset,
    Relu,
    Clipping,
    Overflow,
    Noise,
    Reordered
};

/// What the error of a layer looks like.
struct Difference {
    DifferenceKind kind = DifferenceKind::Unclear;
    /// A phrase with the figures, to follow a colon: "one channel, with a gain of 1.25". Empty without any error.
    std::string description;
    /// For OneChannel and SomeChannels: how those channels differ.
    std::optional<DifferenceKind> within;
};

/// As in JSON: "one-channel", "gain" and so on.
std::string_view kindName(DifferenceKind kind);

} // namespace assay::compare
