// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/submission_workspace.h"
#include "app/window/registration.h"

namespace assay::window {
namespace {

const Registration submissions(10,
                               [](const Launch&) -> ui::Workspace* { return new ui::submission::SubmissionWorkspace; });

} // namespace
} // namespace assay::window
