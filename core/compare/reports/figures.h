// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

/// The pictures of the HTML report, as HTML that needs no other file.
namespace assay::compare {

enum class PlottedFigure { ErrorRate, Score, OwnScore };

/// One figure of each layer, in the order of the diagnosis, with suspects, NaN, Inf and missing layers marked.
std::string plotHtml(const Comparison& comparison, PlottedFigure figure);

/// Each token's score in each layer. Empty unless several layers have tokens, and some differ.
std::string tokenMapHtml(const Comparison& comparison);

/// Reference, candidate and difference side by side, in the plane of a channel's worst value. Where the
/// layer's own error makes it a suspect, what the model computes takes the reference's place. Throws a Failure.
std::string heatMapsHtml(const LayerResult& layer, std::optional<std::int64_t> channel, Progress& progress);

} // namespace assay::compare
