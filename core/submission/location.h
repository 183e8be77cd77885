// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

namespace assay::submission {

/// The root of the tree that a folder belongs to, and the part of it that the folder is.
struct Location {
    fs::path folder; ///< Absolute, without links.
    fs::path root;
    Scope scope;
    bool packed = false; ///< Both paths are then that of an archive.
};
Result<Location> locate(const fs::path& folder);

/// Lists what a scope needs of the tree at `root`: its submitters in every division, since a fix may move results,
/// and the submitters that their links lead into.
Result<Tree> scanScope(const fs::path& root, const Scope& scope, Progress& progress);

} // namespace assay::submission
