// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"
#include "ui/widgets/chart_data.h"

namespace assay::ui::featuremaps {

enum class Metric { ErrorRate, Snr, Score, Cosine, LargestError, Steps, OwnSnr };

/// Decibels are logarithmic already.
bool allowsLogScale(Metric metric);

/// One figure of every layer, at the layer's place in Study::plotOrder. What has no place on the axis gets a marker. On
/// a log scale, the cosine shows as its distance from 1. With many inputs it shows their spread, and the curve of
/// `input` too.
ChartData plotOf(const StudyPtr& study, Metric metric, bool logScale, std::optional<std::size_t> input);

} // namespace assay::ui::featuremaps
