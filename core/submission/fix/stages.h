// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/workbench.h"

/// The stages of a plan, in their order. docs/fix.md says what each does.
namespace assay::submission {

void renameScenarios(Workbench& bench);
void convertLayout(Workbench& bench);
void repairFiles(Workbench& bench);
void truncateLogs(Workbench& bench);
void removeClutter(Workbench& bench);
void dropPower(Workbench& bench);
void inferAccuracy(Workbench& bench);
void settleFailures(Workbench& bench);
void inferScenarios(Workbench& bench);
void removeEmptyFolders(Workbench& bench);
/// For what is still wrong when no stage has more to do.
void offerRemovals(Workbench& bench);

/// The compliance tests whose accuracy logs are hashed and cut, like that of an accuracy run.
inline constexpr std::array<std::string_view, 3> testsWithHashedLog{"TEST01", "TEST07", "TEST09"};
struct Cut {
    bool cuts = false;
    std::uint64_t wholeBytes = 0;
    std::string caution; ///< May be empty.
};
/// Hashes the accuracy log in `folder` of the edit's tree and cuts it, as far as it needs either. `own` is for a
/// result's own accuracy run, rather than a compliance test.
Cut hashAndCut(const Workbench& bench, Edit& edit, const std::string& folder, bool own);

/// What lies in the root and in the divisions, beside the submitters.
void removeRootClutter(Workbench& bench);

/// Whether a closed model in this tree has all its scenarios once inferScenarios() has run. Results with a run or
/// closed error do not count.
bool endsUpComplete(const Workbench& bench, const Tree& tree, const SystemReport& system, const std::string& model);

/// Lists the skipped inferences without which a model does not end up complete. Returns whether there are any.
bool listUntickedInferences(Workbench& bench, const SystemReport& system, const std::string& path);

/// Moves a model without its results that have a run error.
Proposal moveToOpen(const Workbench& bench, const SystemReport& system, const ModelReport& model, std::string reason);

} // namespace assay::submission
