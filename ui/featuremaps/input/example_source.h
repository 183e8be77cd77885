// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/source.h"

namespace assay::ui::featuremaps {

/// An int8 device with a fault that only its own error shows. Without ONNX Runtime, a float16 dump with the same fault.
/// The files are written to `folder` when it is first opened.
Source exampleSource(const fs::path& folder);

} // namespace assay::ui::featuremaps
