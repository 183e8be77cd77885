// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/graph.h"

/// Models that are partly quantised and partly float.
namespace assay::mixing {

/// A tensor that a float model and its quantised form both compute.
struct PairedTensor {
    /// In the float model.
    std::string name;
    /// In the quantised model: as computed, and as each DequantizeLinear gives it back. There may be none of the
    /// latter.
    std::string raw;
    std::vector<std::string> dequantised;

    /// What the quantised model's later layers read.
    const std::string& real() const { return dequantised.empty() ? raw : dequantised.front(); }
};

/// By their names, in the float model's order, and without the models' inputs.
std::vector<PairedTensor> pairTensors(const graph::Graph& reference, const graph::Graph& quantised);

} // namespace assay::mixing
