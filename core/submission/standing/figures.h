// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"

/// What makes results of different systems comparable.
namespace assay::submission {

/// A value of one unit in another. Empty if they measure different things, as samples and tokens do.
std::optional<double> inUnit(double value, std::string_view from, std::string_view to);

/// The letters and digits of a name in lower case, without what stands in brackets: "(R)", "(x8)".
std::string plainName(std::string_view name);
/// Whether it is the name of something, and not "N/A" or the like.
bool namesHardware(std::string_view name);
/// The accelerator's name; empty for a system without one.
std::string acceleratorOf(const SystemDescription& description);

} // namespace assay::submission
