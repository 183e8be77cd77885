// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/diagnosing/model.h"
#include "core/compare/examine.h"

/// The steps of a diagnosis. Those that take a Progress throw a Failure.
namespace assay::compare {

/// Caps the scores of measured layers, puts them in the model's order if there is one, and fills in their drops and the
/// diagnosis.
void diagnose(Comparison& comparison, Progress& progress);

/// What a diagnosis goes by, beyond what it records.
struct Evidence {
    /// Each layer's score before it was capped.
    std::vector<std::optional<double>> scores;
    std::optional<AncestorScores> ancestors;
    bool byBaseline = false;
    /// The drop, in dB, that makes a suspect.
    double leastDrop = 0;
    /// A clause on why the reference's order is not that of execution; empty if it is.
    std::string disorder;
    /// The first layer in which the sides are not of one kind: finite, NaN, Inf or -Inf.
    std::optional<std::size_t> firstStray;

    /// The rest come with the verdict.
    /// The precision that the errors are held against.
    Precision precision = Precision::Unknown;
    /// In dB, of the last layers; of the worst layer if the order is unknown.
    double outputSnr = 0;
    /// For Stale, the layers that differ.
    std::vector<std::size_t> stale;
    /// For Unpaired, the last layer that was compared, if only what follows it is in doubt.
    std::optional<std::size_t> lastPaired;
};

/// Gives the layers their drops, and the diagnosis its suspects. The order must be known.
void findSuspects(Comparison& comparison, const Evidence& evidence, Progress& progress);
/// A suspect with its kind and its place. A layer that cannot be read again has neither.
Drop examined(const Comparison& comparison, Drop drop, double soundScore, Progress& progress);
/// Sets the verdict and the start.
void reachVerdict(Comparison& comparison, Evidence& evidence, Progress& progress);
/// Sets the words and the focus of a diagnosis that is otherwise complete.
void explain(Comparison& comparison, const Evidence& evidence);

/// In dB, what a layer would show without a fault.
struct Expectation {
    /// The score of each index.
    double soundScore = 0;
    /// The lowest SNR that is mere noise.
    double noiseFloor = 0;
};

Examination examine(const LayerResult& layer, const Expectation& expected, Progress& progress);
std::uint64_t unequalValues(const LayerResult& layer, Progress& progress);

/// In dB: the lowest SNR that rounding to a precision in each of so many layers explains.
double explainedSnr(Precision precision, std::size_t layers);

} // namespace assay::compare
