// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/compare/gates.h"

namespace assay::compare {

/// "Compared 180 of 255 layers; 75 missing from the candidate."
std::string tallyOf(const Comparison& comparison);
/// "token 3; feature 37"
std::string describeWhere(const std::vector<AxisPart>& where);
/// "conv2d_74, channel 17 (Conv, down 32.1 dB): one channel, with a gain of 1.25"
std::string describeDrop(const Comparison& comparison, const Drop& drop);

Json jsonReport(const Comparison& comparison);
Json breachesJson(const Comparison& comparison, const std::vector<Breach>& breaches);
/// A row for each layer of either dump.
std::string csvReport(const Comparison& comparison);
/// One page with the diagnosis, the plot, the suspects' heat maps and the table. It reads the suspects' values.
Result<std::string> htmlReport(const Comparison& comparison, Progress& progress);

} // namespace assay::compare
