// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/logs/run_log.h"
#include "core/submission/round/round.h"

namespace assay::submission {

/// Empty unless the log spells it as LoadGen does.
std::optional<Scenario> scenarioOf(const RunLog& log);
/// Whether a folder of this scenario holds an inferred result when its log is of that one.
bool isInferred(Scenario folder, Scenario log);
bool mayInfer(Scenario folder, Scenario log);

/// A figure above 0, or else the key of the log that gives none.
using RunValue = tl::expected<double, std::string>;
/// The figure that a log gives for a folder's scenario, in the benchmark's unit.
RunValue valueOfRun(const RunLog& log, const Benchmark& benchmark, Scenario folder);
/// The key that a log lacks to be a result, if any. MLCommons' checker reads the round's usual figure before a
/// benchmark's own, so both must be there.
std::optional<std::string> lackingFigure(const RunLog& log, const Round& round, const Benchmark& benchmark,
                                         Scenario folder);

/// How many samples a MultiStream query has.
inline constexpr double multiStreamSamples = 8;

} // namespace assay::submission
