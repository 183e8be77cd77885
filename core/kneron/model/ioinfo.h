// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/model/description.h"

namespace assay::kneron {

/// A model's inputs and outputs as the chip's interface has them.
struct IoInfo {
    /// JSON, in the toolchain's form. What no file gives is left out of an item.
    std::string text;
    /// Sentences on what is left out, and on files that could not be used.
    std::vector<std::string> notes;
};

/// Of a case, a .bie, an ONNX model, a shape file or an ioinfo file.
Result<IoInfo> ioinfoOf(const fs::path& path, const NamedFiles& named);

} // namespace assay::kneron
