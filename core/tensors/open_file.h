// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/open_dump.h"

/// What opening a file and opening a folder share.
namespace assay::tensors {

/// The dump in `bytes`, which are those of the file at `path`. A lone array's name is left empty, and names may repeat.
/// It may have no layers. Throws a Failure only when cancelled or at an internal error.
tl::expected<Dump, OpenError> readDump(const BytesPtr& bytes, const fs::path& path, const OpenOptions& options,
                                       Progress& progress);

/// The layers of all files at or below a folder. Throws a Failure.
tl::expected<Dump, OpenError> readFolder(const fs::path& path, const OpenOptions& options, Progress& progress);

/// A file's name without its ending, and without that of its compression.
std::string stemOf(const fs::path& path);
/// Whether the name ends like that of a known format.
bool hasKnownEnding(const fs::path& path);

} // namespace assay::tensors
