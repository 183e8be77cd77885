// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/compare/comparison.h"

/// What replaying and a second model add to the reports. Each gives nothing where there is nothing to tell.
namespace assay::compare {

/// A line for each, the worst first.
std::vector<std::string> describeOwnErrors(const Comparison& comparison);
std::vector<std::string> describeWeights(const Comparison& comparison);
std::vector<std::string> describeClipping(const Comparison& comparison);

/// Adds the members "weights" and "quantisers".
void addTwoModels(const Comparison& comparison, Json& report);
std::string twoModelsHtml(const Comparison& comparison);

} // namespace assay::compare
