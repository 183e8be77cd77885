// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/diagnosis.h"
#include "core/compare/figures.h"
#include "core/compare/pairing/matching.h"

namespace assay::graph {
struct Graph;
}

namespace assay::compare {

/// Of a dump with several runs, the first is compared: pass the result of tensors::selectRun() for another.
struct Inputs {
    tensors::DumpPtr reference;
    tensors::DumpPtr candidate;
    /// A candidate that is known to be good. May be null.
    tensors::DumpPtr baseline;
    /// Supplies the order and each layer's ancestors. May be null.
    std::shared_ptr<const graph::Graph> model;
    /// Sentences on the two dumps together, from whoever built them. They are the first of the comparison's notes.
    std::vector<std::string> notes;
};

struct Options {
    Tolerance tolerance;
    NameMap map;
    MatchMode match = MatchMode::Auto;
    /// Try transposing a candidate whose shape allows it. The map's layouts hold either way.
    bool findLayouts = true;
    /// Of the reference's 4-D layers; a negative one counts from the end. Unset, it is told from the shapes.
    std::optional<int> channelAxis;
    /// Reference or Candidate, to take that dump's order as the order of execution whatever it looks like.
    std::optional<OrderSource> order;
};

enum class Status { Compared, Missing, SizeMismatch, Unreadable };

/// As in JSON: "compared", "missing", "size-mismatch", "unreadable".
std::string_view statusName(Status status);

/// One layer of the reference, and how its partner compares.
struct LayerResult {
    /// These point into the dumps that the Comparison holds. `candidate` is null if there is no partner.
    const tensors::Layer* reference = nullptr;
    const tensors::Layer* candidate = nullptr;
    MatchedBy matchedBy = MatchedBy::Nothing;
    Status status = Status::Missing;
    /// A sentence, for SizeMismatch and Unreadable.
    std::string problem;
    /// How the candidate was transposed; empty if it was not.
    tensors::Axes permutation;
    Figures figures;

    /// The reference's axis of channels, if the layer is scored by channel.
    std::optional<int> channelAxis;
    std::optional<std::int64_t> worstChannel;
    /// The worst channel's SNR in dB, at most Diagnosis::cap. Only floating-point layers have one.
    std::optional<double> score;
    /// How far the score falls below those before it, in dB.
    std::optional<double> drop;

    /// The same for the baseline, where it has this layer.
    std::optional<Figures> baselineFigures;
    std::optional<double> baselineScore;
    /// The baseline's layer, unless it had to be transposed.
    const tensors::Layer* baseline = nullptr;

    /// The node of the model that computes it, if there is one: its operator and the names of its inputs.
    std::string operatorType;
    std::vector<std::string> operatorInputs;

    const std::string& name() const { return reference->name; }
};

/// All that is known of two dumps. It keeps them alive.
struct Comparison {
    Inputs inputs;
    Options options;
    /// In the table's order: the model's if it is used, else the reference's.
    std::vector<LayerResult> layers;
    std::vector<const tensors::Layer*> onlyInCandidate;
    /// The axis that was taken for the channels of 4-D layers.
    int channelAxis = 1;
    /// Sentences for a banner: what was skipped, assumed or not used, the dumps' own notes included.
    std::vector<std::string> notes;
    Diagnosis diagnosis;

    std::size_t count(Status status) const;
};

/// "conv2d_74, channel 17".
std::string placeOf(const Comparison& comparison, const Drop& drop);

/// Matches, measures and diagnoses. A layer that cannot be read costs only itself.
Result<Comparison> compareDumps(Inputs inputs, Options options, Progress& progress);

} // namespace assay::compare
