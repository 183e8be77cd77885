// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

/// Layers whose values are worked out as they are read.
namespace assay::replay {

/// Changes a stretch of values in place. `first` is the number of the first in the layer. Any thread may call it.
using Change = std::function<void(std::uint64_t first, std::span<float> values)>;

/// The layer as float32, changed. `prepare` is called each time that the layer is opened.
tensors::Layer changed(const tensors::Layer& layer, std::function<Change(Progress&)> prepare);

/// `stored` laid over `reference`, as a comparison lays a candidate with that permutation.
tensors::Layer laidOver(const tensors::Layer& reference, const tensors::Layer& stored,
                        const tensors::Axes& permutation);

/// Hands all values to `take`, in order. Throws a Failure.
void forEachStretch(const tensors::Layer& layer, Progress& progress,
                    const std::function<void(std::uint64_t first, std::span<const float> values)>& take);

} // namespace assay::replay
