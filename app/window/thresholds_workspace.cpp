// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/thresholds_workspace.h"

#include "app/window/registration.h"

namespace assay::window {
namespace {

const Registration thresholdsRegistration(30, [](const Launch& /*launch*/) -> ui::Workspace* {
    return new ui::thresholds::ThresholdsWorkspace;
});

} // namespace
} // namespace assay::window
