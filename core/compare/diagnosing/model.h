// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

namespace assay::compare {

/// For each layer that the model has, in its new place: the least capped score among its nearest scored ancestors, if
/// any.
using AncestorScores = std::vector<std::optional<double>>;

/// Puts the layers in the model's order, with those that it lacks last, and gives them their operators.
/// A model that lacks most layers changes nothing but the notes.
std::optional<AncestorScores> followModel(Comparison& comparison);

} // namespace assay::compare
