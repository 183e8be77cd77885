// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/logs/run_log.h"
#include "core/submission/round/round.h"

namespace assay::submission {

std::optional<Scenario> scenarioOf(const RunLog& log);
/// Whether a folder of this scenario holds an inferred result when its log is of that one.
bool isInferred(Scenario folder, Scenario log);
bool mayInfer(Scenario folder, Scenario log);

/// The figure that a log gives for a folder's scenario, in the benchmark's unit. The error names what the log lacks.
Result<double> valueOfRun(const RunLog& log, const Benchmark& benchmark, Scenario folder);

/// How many samples a MultiStream query has.
inline constexpr double multiStreamSamples = 8;

} // namespace assay::submission
