// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <vector>

namespace assay::submission {

class Disk;

/// In the root of a tree that was fixed in place.
inline constexpr std::string_view journalFolderName = ".assay";
/// In that folder.
inline constexpr std::string_view ignoreFileName = ".gitignore";

/// Rolls back a fix, or finishes an undo, that was interrupted. Returns what to tell the user. It fails if that is
/// needed and cannot be done, or while another Assay is changing the tree.
Result<std::vector<std::string>> recoverInterruptedFix(const fs::path& root, Disk* disk = nullptr);

/// The same for one who holds the TreeLock. Throws a Failure.
std::vector<std::string> recoverUnderLock(const fs::path& root, Disk& disk);

} // namespace assay::submission
