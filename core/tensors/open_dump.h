// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::tensors {

/// What raw files do not say about themselves. Files that do say it are not affected.
struct OpenOptions {
    std::optional<ElementType> type;
    /// Also shapes text. It may hold one -1. Without it, such a file is flat.
    std::optional<Shape> shape;
};

struct OpenError : Error {
    /// The file, or every file of the folder, is in no known format. Opening it with a type would read it as raw
    /// values.
    bool needsType = false;
    /// With needsType: the size of that file, or of the folder's first.
    std::uint64_t rawBytes = 0;
    /// It is text of some other kind, such as the notes that lie in a folder of layers.
    bool otherText = false;
};

/// Lists the layers of a file or folder in any known format, with all its runs. The format is told by content.
/// A layer that is damaged has a `problem`; only a dump without any other layer is an error.
tl::expected<Dump, OpenError> openDump(const fs::path& path, const OpenOptions& options, Progress& progress);

} // namespace assay::tensors
