// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/workbench.h"

/// From workbenches to a Plan.
namespace assay::submission {

/// One plan of what was done at the root and for each submitter, with `before` and a check of the planned tree.
Plan joinPlans(const Report& before, const Workbench& root, const std::vector<Workbench>& benches);

/// The plan of whatever `propose` proposes for one submitter. Throws a Failure.
Plan planWith(const Submission& submission, const FixOptions& options, const std::string& submitter, Progress& progress,
              const std::function<void(Workbench&)>& propose);

} // namespace assay::submission
