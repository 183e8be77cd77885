// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/adding/sorting.h"
#include "core/submission/layout.h"

namespace assay::submission {

/// What a submission takes of one run.
struct RunFiles {
    /// By their paths in the submission.
    std::map<std::string, Entry> files;
    /// The folders and files of the submission that belong to this run alone. The first is its main folder.
    std::vector<std::string> places;
    /// Where its accuracy log goes, if that has to be hashed and cut.
    std::string accuracyFolder;
};
RunFiles filesOf(const SortedRun& sorted, const ResultPlaces& result);

/// Whether `tree` has all these files, as adding them would leave them.
bool holdsAlready(const Tree& tree, const RunFiles& run);

} // namespace assay::submission
