// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/model/quantisation.h"
#include "core/kneron/model/shape_info.h"

#include <set>

namespace assay::kneron {

/// A tensor, or one iteration of a tensor in a loop's body.
struct LayerInfo {
    std::string tensor;
    std::optional<std::int64_t> iteration;
    std::string stem;
    TensorInfo info;

    /// The toolchain's sort index. Files that no node accounts for have no position.
    std::optional<std::size_t> nodePosition;
    /// Which of the node's outputs it is, if there are several.
    std::optional<std::size_t> outputPosition;
    /// Its place among all tensors of all iterations of a loop.
    std::optional<std::size_t> loopPosition;

    std::optional<Quantisation> quantisation;
    /// A sentence on why its files cannot be used, if that is known before they are read.
    std::string problem;

    /// Unique within a case: "cell/h (iteration 3)".
    std::string name() const;
};

/// The layers of a model in the order of execution, then one for each of `stems` that none of them has. Layers whose
/// file names collide get a problem. Throws a Failure past the limit on layers.
std::vector<LayerInfo> orderedLayers(const ShapeInfo& shapes, const std::set<std::string>& stems);

} // namespace assay::kneron
