// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <vector>

/// Looking at folders without exceptions. Links are followed, and names that start with a dot are passed over.
namespace assay::kneron {

struct Listing {
    /// Both are sorted by name. A link that leads nowhere counts as a file, so that reading it says what is wrong.
    std::vector<fs::path> folders;
    std::vector<fs::path> files;
};

Result<Listing> listFolder(const fs::path& folder);
/// Empty for a folder that cannot be listed.
Listing listIfPossible(const fs::path& folder);

bool isFolder(const fs::path& path);
bool isFile(const fs::path& path);
/// Also true of a link that leads nowhere.
bool isTaken(const fs::path& path);
/// Whether two paths lead to one file, or to files with the same bytes.
bool sameContent(const fs::path& first, const fs::path& second);

/// Absolute and without a final slash, so that it has a name and parents. Links stay as they are.
fs::path fullPath(const fs::path& path);

} // namespace assay::kneron
