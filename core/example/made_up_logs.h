// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/round/round.h"

/// The files of runs that never took place. They meet a round's rules, for the example and for tests.
namespace assay::example {

using Files = std::map<std::string, std::string>;

struct MadeUpRun {
    const submission::Round& round;
    const submission::Benchmark& benchmark;
    submission::Scenario scenario; ///< Of the folder.
    double speed = 1000;           ///< Samples per second.
    bool network = false;
};

/// Each gives files by their path within the result's folder, in the merged layout.
Files performanceFiles(const MadeUpRun& run);
Files accuracyFiles(const MadeUpRun& run);
Files complianceFiles(const MadeUpRun& run);
/// In place of performanceFiles(): a whole power session with its two runs.
Files powerFiles(const MadeUpRun& run);

/// The logs of one run of a language model's sweep, by their names, with these 99th percentiles. Past a limit, it is
/// INVALID.
Files sweepFiles(const MadeUpRun& run, double firstTokenMs, double perTokenMs);
/// The logs of a performance run that has only begun, by their names.
Files unfinishedFiles(const MadeUpRun& run);

/// The detail log of a performance run. `changes` replace or add values.
std::string performanceLog(const MadeUpRun& run, const Json& changes);
/// Replaces the value of a key, or adds a line for it.
std::string withLogValue(std::string log, std::string_view key, const Json& value, bool isError = false);

} // namespace assay::example
