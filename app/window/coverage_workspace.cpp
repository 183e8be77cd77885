// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/coverage_workspace.h"

#include "app/window/registration.h"

namespace assay::window {
namespace {

const Registration coverageRegistration(40, [](const Launch& /*launch*/) -> ui::Workspace* {
    return new ui::coverage::CoverageWorkspace;
});

} // namespace
} // namespace assay::window
