// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

/// Layers as another rounding might have left them.
namespace assay::replay {

/// Each value moved at random, by up to `relative` of itself and `absolute` more. The same name and draw give the same.
tensors::Layer jittered(const tensors::Layer& layer, double relative, double absolute, int draw);

/// Each value moved at random by up to half the step that 8 bits give its index along `axis`, or the whole layer.
/// A negative axis counts from the end.
tensors::Layer jitteredByCodes(const tensors::Layer& layer, std::optional<int> axis, int draw);

/// Rounded as most quantisers round weights: to the codes from -127 to 127, with those same steps.
tensors::Layer roundedToCodes(const tensors::Layer& layer, std::optional<int> axis);

} // namespace assay::replay
