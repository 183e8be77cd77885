// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::runtime {

/// Between our element types and ONNX's numbers or names for them.
int onnxCodeOf(tensors::ElementType type);
std::string onnxNameOf(tensors::ElementType type);
std::optional<tensors::ElementType> typeOfOnnxCode(int code);
std::optional<tensors::ElementType> typeOfOnnxName(std::string_view name);

/// The layer with its values converted as they are read. Floats are rounded; reading a value that an integer type
/// cannot hold throws a Failure.
tensors::Layer converted(tensors::Layer layer, tensors::ElementType type);

} // namespace assay::runtime
