// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/shape.h"

#include <optional>

namespace assay::compare {

/// The transpositions of a candidate that its shape allows and that move any value, the likeliest first.
/// For equal shapes these are the ones that exchange axes of equal length.
std::vector<tensors::Axes> possiblePermutations(const tensors::Shape& reference, const tensors::Shape& candidate);

/// The shape in which a candidate is read before it is transposed by `axes`: its own, or for a flat one that which
/// `axes` turns into the reference's. Nothing if `axes` fits neither.
std::optional<tensors::Shape> shapeBeforePermuting(const tensors::Shape& reference, const tensors::Shape& candidate,
                                                   const tensors::Axes& axes);

/// Whether it takes the channels from last to first, or back.
bool movesChannels(const tensors::Axes& axes);
/// Whether runtimes store layers so: as they are, with the channels moved, or with tokens and heads or batch exchanged.
bool isUsualLayout(const tensors::Axes& axes);

/// For people: "NHWC to NCHW", "axes 1, 0", or "as stored" for an empty list.
std::string describePermutation(const tensors::Axes& axes);

/// Whether the 4-D shapes among those of a network's layers look like NHWC rather than NCHW.
bool looksChannelLast(const std::vector<tensors::Shape>& shapes);

} // namespace assay::compare
