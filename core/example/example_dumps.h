// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

namespace assay::example {

/// Writes the example network of example_network.h into `folder`, which it creates:
///
///     float.onnx, reference.npz    the model, and its layers in float32
///     candidate.npz                its layers in float16, with the planted fault
///     int8.onnx, device.npz        the quantised model, which is sound, and its layers from a device with that fault
Result<> writeDumps(const fs::path& folder);

} // namespace assay::example
