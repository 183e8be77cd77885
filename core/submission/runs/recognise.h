// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/runs/find_runs.h"

namespace assay::submission {

/// Tells the benchmark, the scenario and the mode of a run that has been read. The log decides, and the names of the
/// run's folders settle only what it leaves open. `named` is the benchmark that the user gave, or null.
void recogniseRun(const Submission& source, const Benchmark* named, FoundRun& found);

} // namespace assay::submission
