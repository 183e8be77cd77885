// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"

#include <map>
#include <span>

namespace assay::compare {

/// How a candidate stores its layers: one layout for each rank. Were it chosen layer by layer, a layer that the
/// candidate transposes by mistake would look sound.
class DumpLayout {
public:
    /// From the first few layers whose values tell. Throws a Failure if cancelled.
    DumpLayout(std::span<const LayerResult> layers, const Options& options, Progress& progress);

    /// How to transpose the candidate of `layer`, for the input that `pair` is of. Throws a Failure.
    tensors::Axes permutationOf(const LayerResult& layer, const PairResult& pair, const LayerPair& stored,
                                Progress& progress) const;

private:
    /// Of the reference's layer and of the candidate's.
    using Ranks = std::pair<std::size_t, std::size_t>;
    struct Choice {
        tensors::Axes axes;
        /// Whether shapes show that some layers are not in that layout, so that the values must say which.
        bool mixed = false;
    };

    void choose(Ranks ranks, const std::vector<const LayerResult*>& layers, Progress& progress);

    const Options& m_options;
    std::map<Ranks, Choice> m_choices;
};

/// Marks the layer from which on the candidate's axes are exchanged in a way that no runtime stores them, if any.
void markMisplaced(std::span<LayerResult> layers, const Options& options);

} // namespace assay::compare
