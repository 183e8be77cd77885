// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/model.h"
#include "core/mixing/layers.h"

#include <set>

namespace assay::mixing {

/// The quantised nodes that make one paired tensor from earlier ones, with the quantisers of their weights and result.
struct MixableLayer {
    PairedTensor tensor;
    /// The names and the operators of the float model's nodes that do the same work.
    std::vector<std::string> nodes;
    std::vector<std::string> operators;
};

/// Indices into Mixer::layers().
using LayerSet = std::set<std::size_t>;

/// Puts the layers of a float model in the place of those of its quantised form, which has QuantizeLinear and
/// DequantizeLinear nodes. Any number of threads may use one. All members throw a Failure.
class Mixer {
public:
    Mixer(const graph::Model& reference, const graph::Model& quantised);

    /// Those that quantisation touches, in the order of execution.
    const std::vector<MixableLayer>& layers() const { return m_layers; }

    /// The bytes of an ONNX model, with all its weights, in which these layers are float.
    std::string mix(const LayerSet& kept) const;

private:
    /// Positions of the float model's nodes.
    std::vector<std::size_t> floatNodesOf(const PairedTensor& tensor) const;

    graph::ModelPtr m_reference;
    graph::ModelPtr m_quantised;
    /// By their names in the float model.
    std::unordered_map<std::string, PairedTensor> m_paired;
    std::vector<MixableLayer> m_layers;
};

} // namespace assay::mixing
