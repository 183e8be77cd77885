// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/apply.h"

namespace assay::submission {

struct Change {
    std::string path;
    NodePtr before; ///< Either may be null.
    NodePtr after;
};

/// The topmost paths at which the planned tree differs from the original one.
std::vector<Change> changesOf(const Plan& plan);

/// Throws if the disk is no longer what the plan was made from.
void requireUnchanged(const Submission& original, const std::vector<Change>& changes, Progress& progress);

/// Throws if `output` lies in the folder that was opened or in a division beside it. Returns it as an absolute path.
fs::path placeOutside(const Submission& submission, const fs::path& output);
/// The options with which to open the planned tree, once written.
CheckOptions optionsAfter(const Plan& plan);

} // namespace assay::submission
