// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"
#include "core/compare/pairing/matching.h"
#include "core/compare/precision.h"

namespace assay::compare {

enum class Status { Compared, Missing, SizeMismatch, Unreadable };

/// As in JSON: "compared", "missing", "size-mismatch", "unreadable".
std::string_view statusName(Status status);

/// The error in quantisation steps. Rounding alone gives an RMS of about 0.29.
struct StepErrors {
    double step = 1;
    double rms = 0;
    double largest = 0;
};

/// How two tensors compare.
struct PairResult {
    /// These point into the dumps that the Comparison holds. `candidate` is null if there is no partner, and
    /// `reference` for an input that lacks the layer.
    const tensors::Layer* reference = nullptr;
    const tensors::Layer* candidate = nullptr;
    Status status = Status::Missing;
    /// A sentence, for SizeMismatch and Unreadable.
    std::string problem;
    /// How the candidate was transposed; empty if it was not.
    tensors::Axes permutation;
    /// What was left out: masks, padded tokens, and what lies outside the slice.
    ValueFilter filter;
    Figures figures;
    /// In dB, of the worst channel, token or feature, and at most Diagnosis::cap. Indices and flags have none.
    std::optional<double> score;
    std::optional<std::int64_t> worstChannel;
    std::optional<StepErrors> steps;
};

/// The two tensors, laid over each other as they were measured. Nothing is left out: see LayerPair::filtered().
Result<LayerPair> openPair(const PairResult& pair, Progress& progress);

/// The difference between the candidate's layer and what a model computes from the candidate's own inputs to it.
struct OwnError {
    /// What the model computes, in the shape of the reference's layer, for the worst input. It stands in for the
    /// reference in heat maps, and tells the kind of the error. May be null.
    std::shared_ptr<const tensors::Layer> expected;
    Figures figures;
    std::optional<double> score;
    std::optional<std::int64_t> worstChannel;
    /// How many dB the error lies above what rounding explains. Above 0 the layer is a suspect, whatever its drop;
    /// otherwise it is none. Suspects are ranked by it.
    double excess = 0;
};

/// The lowest and the highest that a figure is for any input.
struct Spread {
    double low = 0;
    double high = 0;
};

/// One layer of the reference, and how its partner compares. With many inputs, the figures and the score are over all
/// of them, and the tensors, their permutation and their filter are those of the worst.
struct LayerResult : PairResult {
    /// Indices into the layers of Inputs::reference and Inputs::candidate.
    std::size_t place = 0;
    std::optional<std::size_t> partnerPlace;
    MatchedBy matchedBy = MatchedBy::Nothing;
    /// As in Partner.
    std::optional<double> likeness;
    bool doubtful = false;
    /// From here on, the values agree only in a layout that is not the dump's and that no runtime stores.
    bool misplaced = false;

    /// One for each of Inputs::pool.
    std::vector<PairResult> inputs;
    /// An index into those: the one with a new NaN or Inf, or else with the lowest score.
    std::optional<std::size_t> worstInput;

    AxisRoles roles;
    /// The reference's axis of channels or of heads, if it has one.
    std::optional<int> channelAxis;
    /// The score of each token, if the layer has tokens. A long sequence is folded: a cell then has the lowest of
    /// `tokensPerCell`. NaN stands for tokens that were left out.
    std::vector<float> tokenScores;
    std::int64_t tokensPerCell = 1;
    /// How far the score falls below those before it, in dB.
    std::optional<double> drop;
    std::optional<OwnError> own;

    /// The same for the baseline, where it has this layer.
    std::optional<Figures> baselineFigures;
    std::optional<double> baselineScore;
    /// The baseline's layer, unless it had to be transposed.
    const tensors::Layer* baseline = nullptr;

    /// The model's tensor that it is; empty if the model is not used or lacks it.
    std::string modelValue;
    /// The node of the model that computes it, if there is one: its operator and the names of its inputs.
    std::string operatorType;
    std::vector<std::string> operatorInputs;

    const std::string& name() const { return reference->name; }
    /// Of any figure, over the inputs that have it. Unset with fewer than two.
    std::optional<Spread> spreadOf(const std::function<std::optional<double>(const PairResult&)>& figure) const;
};

} // namespace assay::compare
