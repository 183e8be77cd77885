// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace assay::ui::featuremaps {
class FeatureMapsWorkspace;
}

namespace assay::ui::mixing {

/// Gives comparisons of a float model with its quantised form a tab on which to choose the layers that stay in float.
void addMixingPage(featuremaps::FeatureMapsWorkspace& workspace);

} // namespace assay::ui::mixing
