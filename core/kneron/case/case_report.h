// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/case/measurement.h"

/// A measured case in words, JSON and CSV.
namespace assay::kneron {

using Measurements = std::vector<LayerMeasurement>;

/// The fixed-point facts of a layer or a channel, for people. Each is empty where it is not known.
struct FactTexts {
    std::string bits;
    std::string radix; ///< "7", or "6 to 9" if the channels differ.
    std::string scale;
    std::string snr;
    std::string steps;   ///< The RMS error in quantisation steps.
    std::string atLimit; ///< "12 (0.5%)"; for a channel, only the count.
};

FactTexts factTexts(const LayerInfo& layer, const FixedPointFigures& sums, std::optional<std::size_t> channel = {});
/// "41.2", "inf", or nothing.
std::string formatSnr(std::optional<double> snr);
/// "mode_720_piano, 2 inputs pooled".
std::string describeRuns(const TestCase& found);

/// The case's notes, then sentences on runs and layers that were not compared, or not for every input.
std::vector<std::string> notesOf(const TestCase& found, const Measurements& layers);
/// The case's problems, then the layers', each once.
std::vector<std::string> problemsOf(const TestCase& found, const Measurements& layers);
/// The problems, then the notes.
std::vector<std::string> remarksOn(const TestCase& found, const Measurements& layers);

struct CaseGates {
    /// In dB, for each layer's pooled SNR.
    std::optional<double> minSnr;
    /// A layer that one run dumps must be in the other too, for every input.
    bool requireAll = false;
};

/// A sentence for each layer that breaks a gate.
std::vector<std::string> breachesOf(const TestCase& found, const Measurements& layers, const CaseGates& gates);

/// Has the channels of each run if they were kept.
Json caseJson(const TestCase& found, const Measurements& layers);
/// A row for each layer, with its pooled figures.
std::string caseCsv(const TestCase& found, const Measurements& layers);

} // namespace assay::kneron
