// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/case/case_report.h"
#include "ui/featuremaps/source.h"

/// Kneron's test cases within the Feature maps workspace.
namespace assay::ui::kneron {

/// A case as it is shown. It never changes.
struct ShownCase {
    assay::kneron::CaseRequest request;
    std::shared_ptr<const assay::kneron::TestCase> found;
    assay::kneron::Measurements layers;
};

using ShownCasePtr = std::shared_ptr<const ShownCase>;

/// The fixed-point columns, in the order of factsOf().
std::vector<featuremaps::FactKind> factKinds();
/// Of a layer, or of one of its channels with that channel's sums.
std::vector<featuremaps::Fact> factsOf(const assay::kneron::LayerInfo& layer,
                                       const assay::kneron::FixedPointFigures& sums,
                                       std::optional<std::size_t> channel = {});

/// Opens and measures a case for the workspace. `shown` runs on the window's thread when its comparison appears.
Result<featuremaps::Opened> loadCase(const assay::kneron::CaseRequest& request,
                                     const std::function<void(ShownCasePtr)>& shown, Progress& progress);

} // namespace assay::ui::kneron
