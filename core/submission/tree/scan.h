// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/limits.h"
#include "core/base/progress.h"
#include "core/submission/tree/tree.h"

namespace assay::submission {

/// Whether to list the folder at a path. It is asked for the first two levels; all below them is listed.
using ScanFilter = std::function<bool(std::string_view path)>;

/// Lists a folder without following links or reading files. A folder below it that cannot be listed becomes an
/// Unreadable node.
Result<Tree> scanTree(const fs::path& location, const ScanFilter& wanted, Progress& progress,
                      std::size_t maxEntries = limits::treeEntries);

/// The first path at or below `path` at which two listings of the disk differ.
std::optional<std::string> firstDifference(const NodePtr& a, const NodePtr& b, const std::string& path);

} // namespace assay::submission
