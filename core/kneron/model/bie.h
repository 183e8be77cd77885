// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/model/shape_info.h"

namespace assay::kneron {

/// What can be read of a quantised model.
struct Bie {
    ShapeInfo shapes;
    /// The text of ioinfo.json, if it is there.
    std::optional<std::string> ioinfo;
};

/// Only a .bie that is a zip file can be read. Of any other, the error says that it is encrypted.
Result<Bie> readBie(const fs::path& path);

} // namespace assay::kneron
