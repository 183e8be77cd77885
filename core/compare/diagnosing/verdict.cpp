// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/diagnose.h"
#include "core/compare/input_names.h"
#include "core/compare/measuring/rounding.h"
#include "core/graph/graph.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::compare {
namespace {

/// Those of the model if it is used; else those that are named so before any other, or a first layer that is an image.
std::vector<std::size_t> inputLayers(const Comparison& comparison)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    std::vector<std::size_t> inputs;
    for (const std::size_t index : diagnosis.sequence) {
        const LayerResult& layer = comparison.layers[index];
        const bool isImage = index == diagnosis.sequence[0] && diagnosis.order != OrderSource::Unknown &&
                             layer.reference->shape.size() == 4 && layer.channelAxis &&
                             layer.reference->shape[*layer.channelAxis] == 3 && diagnosis.sequence.size() > 1;
        const bool isInput = diagnosis.order == OrderSource::Graph
                                 ? std::ranges::count(comparison.inputs.model->inputs, layer.modelValue) > 0
                                 : isImage || isNameOfInput(layer.name());
        if (isInput) {
            inputs.push_back(index);
        } else if (diagnosis.order != OrderSource::Unknown) {
            break;
        }
    }
    // A dump of nothing else is what the user wants compared, whatever its names.
    return inputs.size() < comparison.layers.size() ? inputs : std::vector<std::size_t>();
}

std::optional<std::size_t> differingInput(const Comparison& comparison, const Evidence& evidence)
{
    for (const std::size_t index : inputLayers(comparison)) {
        const LayerResult& layer = comparison.layers[index];
        // An input has an own error only if its quantiser explains how it differs.
        if (layer.own) {
            continue;
        }
        const bool rounded = layer.steps && layer.steps->largest <= 1.01 && isFloating(layer.reference->type);
        const bool differs = layer.score && isFloating(layer.reference->type)
                                 ? *layer.score <= comparison.diagnosis.cap - evidence.leastDrop && !evidence.byBaseline
                                 : layer.figures.absoluteMax > 0 && (!layer.score || layer.figures.absoluteMax > 1);
        if ((differs && !rounded) || layer.figures.strays() > 0 || comparison.diagnosis.suspectAt(index) != nullptr) {
            return index;
        }
    }
    return std::nullopt;
}

/// An error that is really there reaches the layers that follow. Where those are as good as the layers before it, the
/// values that were saved are not the ones that were used.
std::vector<std::size_t> staleLayers(const Comparison& comparison, const Evidence& evidence)
{
    constexpr double identical = 100;
    constexpr double unrelated = 10;
    constexpr double leastLevel = 35;
    constexpr double asGood = 8;
    std::vector<std::size_t> stale;
    double level = comparison.diagnosis.cap;
    bool exact = true;
    bool gross = true;
    bool feedsSound = !evidence.ancestors;
    std::size_t following = 0;
    for (const std::size_t index : comparison.diagnosis.sequence) {
        const LayerResult& layer = comparison.layers[index];
        const bool wrong = layer.figures.strays() > 0 || layer.score < level - evidence.leastDrop;
        if ((layer.score || layer.figures.strays() > 0) && wrong) {
            stale.push_back(index);
            gross = gross && !(layer.figures.snr() > unrelated);
            following = 0;
        } else if (layer.score && layer.figures.referenceEnergy > 0) {
            if (!stale.empty() && *layer.score < level - asGood) {
                return {};
            }
            if (evidence.ancestors && index < evidence.ancestors->size()) {
                feedsSound = feedsSound || (*evidence.ancestors)[index].value_or(level) < level - evidence.leastDrop;
            }
            exact = exact && evidence.scores[index] >= identical;
            level = std::min(level, *layer.score);
            ++following;
        }
    }
    const bool shown = exact ? following >= (gross ? 1U : 2U) : gross && following >= 2 && level >= leastLevel;
    return shown && feedsSound ? stale : std::vector<std::size_t>();
}

/// The last layer that was compared, if both dumps go on after it with what should have been compared: a fault that
/// destroys the values, or changes their number, also keeps its layers from pairing.
std::optional<std::size_t> lastBeforeUnpairedEnd(const Comparison& comparison)
{
    constexpr int fewOutputs = 3;
    const std::vector<std::size_t>& sequence = comparison.diagnosis.sequence;
    const auto last = std::find_if(sequence.rbegin(), sequence.rend(), [&](std::size_t index) {
        return comparison.layers[index].status == Status::Compared;
    });
    const LayerResult& layer = comparison.layers[*last];
    const bool failed = std::any_of(sequence.rbegin(), last, [&](std::size_t index) {
        return comparison.layers[index].status != Status::Missing && comparison.layers[index].candidate != nullptr;
    });
    std::size_t lastPartner = 0;
    for (const LayerResult& other : comparison.layers) {
        lastPartner = std::max(lastPartner, other.partnerPlace.value_or(0));
    }
    const auto& candidates = comparison.inputs.candidate->layers;
    const bool bothGoOn = layer.likeness && last != sequence.rbegin() && lastPartner + 1 < candidates.size() &&
                          (candidates.back().count() == comparison.layers[sequence.back()].reference->count() ||
                           (last - sequence.rbegin() >= fewOutputs && lastPartner + fewOutputs < candidates.size()));
    return failed || bothGoOn ? std::optional(*last) : std::nullopt;
}

/// Float32 values may come from float16 weights or arithmetic. Those show from the first layers on.
Precision effectivePrecision(const Comparison& comparison, const Evidence& evidence)
{
    constexpr double betterThanHalf = 90;
    if (comparison.precision > Precision::Single) {
        return comparison.precision;
    }
    std::vector<double> scores;
    for (const std::size_t index : comparison.diagnosis.sequence) {
        if (const auto score = evidence.scores[index]; score && std::isfinite(*score)) {
            scores.push_back(*score);
        }
    }
    scores.resize(std::min(scores.size(), scores.size() / 4 + 1));
    return std::ranges::all_of(scores, [](double score) { return score >= betterThanHalf; }) ? Precision::Single
                                                                                             : Precision::Half;
}

/// The last layer alone, such as two probabilities, may be far better or worse than the network by chance.
double outputSnrOf(const Comparison& comparison)
{
    constexpr std::size_t lastFew = 3;
    const Diagnosis& diagnosis = comparison.diagnosis;
    const bool ordered = diagnosis.order != OrderSource::Unknown;
    std::vector<double> snrs;
    for (auto index = diagnosis.sequence.rbegin(); index != diagnosis.sequence.rend(); ++index) {
        const LayerResult& layer = comparison.layers[*index];
        if (layer.score && layer.figures.absoluteMax > 0 && (!ordered || snrs.size() < lastFew)) {
            snrs.push_back(layer.figures.snr().value_or(INFINITY));
        }
    }
    std::ranges::sort(snrs);
    return snrs.empty() ? INFINITY : snrs[ordered && snrs.size() == lastFew ? 1 : 0];
}

/// Without an order no drop can be seen, so each layer must be as good as an output.
bool allLayersAgree(const Comparison& comparison, double floor)
{
    constexpr double worstIndexBelow = 5;
    return std::ranges::all_of(comparison.layers, [&](const LayerResult& layer) {
        return layer.score ? *layer.score >= std::min(floor - worstIndexBelow, comparison.diagnosis.cap)
                           : layer.figures.absoluteMax == 0 || !holdIndices(*layer.reference, *layer.candidate);
    });
}

/// A suspect among so few pairs is one only if sound layers lead up to it.
bool isAnchored(const Comparison& comparison, std::size_t suspect)
{
    constexpr std::ptrdiff_t fewestSound = 2;
    const std::vector<std::size_t>& sequence = comparison.diagnosis.sequence;
    return std::count_if(sequence.begin(), std::ranges::find(sequence, suspect),
                         [&](std::size_t index) { return comparison.layers[index].score.has_value(); }) >= fewestSound;
}

DumpVerdict verdictWithoutSuspects(const Comparison& comparison, Evidence& evidence)
{
    const bool ordered = comparison.diagnosis.order != OrderSource::Unknown;
    if (comparison.comparedTooLittle()) {
        return DumpVerdict::Unpaired;
    }
    evidence.precision = effectivePrecision(comparison, evidence);
    evidence.outputSnr = outputSnrOf(comparison);
    const double floor = explainedSnr(evidence.precision, comparison.layers.size());
    if (!ordered) {
        return evidence.outputSnr >= floor && allLayersAgree(comparison, floor) ? DumpVerdict::Agree
                                                                                : DumpVerdict::OrderUnknown;
    }
    if (evidence.outputSnr < floor) {
        return DumpVerdict::Gradual;
    }
    evidence.lastPaired = lastBeforeUnpairedEnd(comparison);
    return evidence.lastPaired ? DumpVerdict::Unpaired : DumpVerdict::Agree;
}

} // namespace

double explainedSnr(Precision precision, std::size_t layers)
{
    // By Precision: what one rounding leaves, less room for sums that cancel and for values that use little of a range.
    constexpr std::array oneRounding{62.0, 105.0, 62.0, 44.0, 30.0};
    // Below this, an error is a fifth of the signal, and no precision makes that agreement.
    constexpr double lowest = 14;
    // The errors of layers are independent, so their energies add.
    const double grown = 10 * std::log10(static_cast<double>(std::max<std::size_t>(layers, 1)));
    return std::max(lowest, oneRounding.at(static_cast<std::size_t>(precision)) - grown);
}

void reachVerdict(Comparison& comparison, Evidence& evidence, Progress& progress)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    if (!comparison.comparedAnything()) {
        diagnosis.verdict = DumpVerdict::Unpaired;
        return;
    }
    if (evidence.firstStray) {
        diagnosis.suspects.push_back(examined(comparison, {*evidence.firstStray, std::nullopt, 0, Drop::Ground::Values},
                                              diagnosis.cap, progress));
    }
    const auto start = std::ranges::find_if(diagnosis.sequence,
                                            [&](std::size_t index) { return diagnosis.suspectAt(index) != nullptr; });
    const bool named = start != diagnosis.sequence.end();
    if (named && diagnosis.order != OrderSource::Unknown &&
        comparison.layers[*start].figures.absoluteMax + comparison.layers[*start].figures.strays() > 0) {
        evidence.stale = staleLayers(comparison, evidence);
    }
    if (named && std::ranges::count(evidence.stale, *start) > 0) {
        diagnosis.verdict = DumpVerdict::Stale;
    } else if (const auto input = differingInput(comparison, evidence)) {
        diagnosis.verdict = DumpVerdict::InputDiffers;
        const LayerResult& layer = comparison.layers[*input];
        const Drop drop{*input, layer.worstChannel, diagnosis.cap - layer.score.value_or(diagnosis.cap),
                        layer.score ? Drop::Ground::EarlierLayers : Drop::Ground::Values};
        diagnosis.suspects = {examined(comparison, drop, diagnosis.cap, progress)};
    } else if (named && (!comparison.comparedTooLittle() || isAnchored(comparison, *start))) {
        diagnosis.verdict = DumpVerdict::Diverges;
        diagnosis.startsAt = *start;
    } else {
        diagnosis.suspects.clear();
        diagnosis.verdict = verdictWithoutSuspects(comparison, evidence);
    }
}

} // namespace assay::compare
