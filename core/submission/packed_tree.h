// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

namespace assay::submission {

/// A submission that was read from an archive, and so cannot be changed in place.
struct PackedTree {
    /// What a scan of the unpacked folder would give. Its location is the archive.
    Tree tree;
    /// The same root, in which also the folders that are no divisions are listed.
    NodePtr whole;
    std::vector<Finding> refused;
    std::vector<std::string> notices;
    sys::FileStatus status;

    /// Whether the archive has been replaced or written to since.
    bool changed() const;
};

/// Finds the submission at the archive's top, or within the folders that wrap it.
Result<PackedTree> openPackedTree(const fs::path& archive, Progress& progress);

/// Throws a Failure if `location` is an archive. `instead` says what to do, in whole sentences.
void requireFolder(const fs::path& location, std::string_view instead);

} // namespace assay::submission
