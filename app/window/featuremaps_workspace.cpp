// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/featuremaps_workspace.h"
#include "app/window/registration.h"
#include "ui/kneron/case_browser.h"
#include "ui/mixing/mixing_page.h"
#include "ui/modelgraph/graph_page.h"

namespace assay::window {
namespace {

const Registration featureMaps(20, [](const Launch& launch) -> ui::Workspace* {
    auto* workspace = new ui::featuremaps::FeatureMapsWorkspace;
    new ui::kneron::CaseBrowser(workspace);
    ui::modelgraph::addGraphPage(*workspace);
    ui::mixing::addMixingPage(*workspace);
    if (!launch.reference.isEmpty()) {
        workspace->open({launch.reference, launch.candidate});
    }
    return workspace;
});

} // namespace
} // namespace assay::window
