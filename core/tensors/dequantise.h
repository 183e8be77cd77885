// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::tensors {

/// How integer codes stand for real values: value = (code - zero point) * scale.
struct CodeScale {
    /// One of each for the whole layer, or one for each index along `axis`.
    std::vector<double> scales;
    std::vector<double> zeroPoints;
    int axis = 0;

    bool operator==(const CodeScale&) const = default;
};

/// The layer with its codes as float32 values. `scale` must fit its shape.
Layer dequantised(const Layer& codes, CodeScale scale);

} // namespace assay::tensors
