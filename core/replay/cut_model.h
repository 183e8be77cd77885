// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "core/replay/model_facts.h"

namespace assay::replay {

enum class Side { Reference, Candidate };

/// The nodes between one compared layer and those before it.
struct Segment {
    /// An index into Comparison::layers.
    std::size_t layer = 0;
    /// As it was measured for this input.
    const compare::PairResult* pair = nullptr;
    /// The model's name for the layer.
    std::string tensor;
    /// The dump's values, laid over the reference's layer.
    tensors::Layer found;
    /// Whether the model has the layer as the candidate stores it, and not as the reference does.
    bool asStored = false;
    /// Whether the layer is an input of the model. In a quantised dump, that has been through a quantiser.
    bool isInput = false;

    /// The tensors of the dump that it reads.
    std::vector<std::string> inputs;
    std::vector<Parameter> parameters;
    /// How many of its tensors a device rounds and does not dump.
    int hiddenRoundings = 0;

    bool hasWeights() const;
};

/// A model that is cut at every compared layer, with one side's values for one input at the cuts.
class CutModel {
public:
    /// `owner` is the side whose model it is, and `input` an index into the pool, or 0.
    CutModel(const ModelFacts& facts, Side owner, const compare::Comparison& comparison, Side values,
             std::size_t input);

    const ModelFacts& facts() const { return m_facts; }
    const runtime::Feed& feed() const { return m_feed; }
    /// The dump's layer that stands for a tensor of the feed, in the type in which it was saved.
    const tensors::Layer& dumped(const std::string& tensor) const { return m_dumped.at(tensor); }
    /// By the index of each layer at which the model is cut: the model's name for it.
    const std::map<std::size_t, std::string>& cuts() const { return m_cuts; }
    /// One for each layer of real values that can be computed from those before it.
    const std::vector<Segment>& segments() const { return m_segments; }
    /// The others, each with a clause on why not.
    const std::map<std::size_t, std::string>& leftOut() const { return m_leftOut; }

private:
    void cutAt(Segment segment, const graph::Value& known);
    void trace(Segment& segment, const graph::Model::Needs& needs, const graph::Graph& inferred) const;

    const ModelFacts& m_facts;
    runtime::Feed m_feed;
    std::unordered_map<std::string, tensors::Layer> m_dumped;
    std::map<std::size_t, std::string> m_cuts;
    std::vector<Segment> m_segments;
    std::map<std::size_t, std::string> m_leftOut;
};

} // namespace assay::replay
