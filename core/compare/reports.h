// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/compare/comparison.h"

namespace assay::compare {

Json jsonReport(const Comparison& comparison);
/// A row for each layer of either dump.
std::string csvReport(const Comparison& comparison);
/// One page with the diagnosis, the plot, the suspects' heat maps and the table. It reads the suspects' values.
Result<std::string> htmlReport(const Comparison& comparison, Progress& progress);

} // namespace assay::compare
