// SPDX-License-Identifier: GPL-3.0-only
#pragma once

namespace assay::ui::featuremaps {
class FeatureMapsWorkspace;
}

namespace assay::ui::modelgraph {

/// Gives comparisons that have a model a tab with its graph, coloured by the error and linked with the table.
void addGraphPage(featuremaps::FeatureMapsWorkspace& workspace);

} // namespace assay::ui::modelgraph
