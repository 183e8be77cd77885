// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/sources/request.h"

/// Folders that hold a dump for each input, as a file or as a folder. All of this throws Failures.
namespace assay::sources {

/// Whether the sides share two or more entries, and the first two of each side list the same layers.
bool looksLikeInputFolders(const DumpRequest& request, Progress& progress);

/// Inputs pair by the stem of a file or the name of a folder.
tl::expected<compare::Inputs, RequestError> openInputFolders(const DumpRequest& request, Progress& progress);

} // namespace assay::sources
