// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

namespace assay::submission {

/// The perf. rules for one log: a result's own, or a compliance test's. Returns its figures beside their limits.
std::vector<Measure> checkRun(const Inspector& inspector, const ResultSubject& result, const RunLog& log,
                              const std::string& file);

/// Checks the result's own performance log, and fills in its value.
void recordRun(const Inspector& inspector, ResultSubject& result, const std::string& file);

/// The error lines that the options do not excuse.
std::vector<RunLog::ErrorLine> unexcusedErrors(const RunLog& log, const CheckOptions& options);
/// Raises `rule` once for all of those.
void checkErrorLines(const Inspector& inspector, const Rule& rule, const RunLog& log, const std::string& file);

/// The round whose seeds a log carries, or null. An endpoints run has no qsl_rng_seed.
RoundPtr roundOfSeeds(const RunLog& log, std::span<const RoundPtr> rounds);

/// The limits on time to first token and time per output token that hold in a folder, or null.
const TokenLatencyLimit* tokenLimitFor(const Benchmark& benchmark, Scenario folder);

} // namespace assay::submission
