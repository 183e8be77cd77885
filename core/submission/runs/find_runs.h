// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/runs/pile.h"
#include "core/submission/tree/entry.h"

namespace assay::submission {

/// A record for each run, with its `path` and `endpoints`, and with the places of its files.
struct FoundRun {
    ResultRecord record;
    LooseRun run;
    bool verified = false; ///< Its folder holds what a compliance test's verification writes.
    bool stopped = false;  ///< It never ended, and has long been silent.
};

/// Goes by the names of files alone. Links to folders are not followed, so that `latest` does not count a run twice.
std::vector<FoundRun> findRuns(const Tree& tree);

/// Reads the run's log, and tells whether it is still running.
void readRun(const Tree& tree, FileCache& cache, FoundRun& found);

} // namespace assay::submission
