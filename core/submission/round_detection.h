// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/submission/check.h"
#include "core/submission/logs/file_cache.h"
#include "core/submission/round/round.h"
#include "core/submission/tree/entry.h"

namespace assay::submission {

/// The performance run in a result's folder, of either benchmark harness; null if it cannot be read.
std::shared_ptr<const RunLog> performanceRunOf(const Entry& result, FileCache& cache);

/// The built-in round whose seeds most of these results carry; the newer one at a tie; null if none does.
RoundPtr detectRound(const std::vector<Entry>& results, FileCache& cache, Progress& progress);
/// Null votes count for nothing. Of rounds with equally many, the newest wins.
RoundPtr roundWithMostVotes(const std::vector<RoundPtr>& votes);

/// The round that the options name, or null. Throws a Failure.
RoundPtr roundAskedFor(const CheckOptions& options);

} // namespace assay::submission
