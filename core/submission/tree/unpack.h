// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/limits.h"
#include "core/base/progress.h"
#include "core/submission/tree/tree.h"

namespace assay::submission {

/// A member of an archive that has no place in a tree.
struct RefusedMember {
    std::string path; ///< As stored.
    std::string why;  ///< A clause: "has an absolute path".
};

struct Unpacked {
    NodePtr top;
    std::vector<RefusedMember> refused;
};

struct UnpackLimits {
    std::uint64_t bytes = limits::archiveBytes;
    std::size_t entries = limits::treeEntries;
};

/// Lists an archive. The bytes of all its files go into one temporary file without a name, which lasts as long as any
/// of their nodes. So no name from the archive ever reaches the file system, and memory holds only the listing.
Result<Unpacked> unpackArchive(const fs::path& archive, Progress& progress, const UnpackLimits& most = {});

} // namespace assay::submission
