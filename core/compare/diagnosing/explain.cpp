// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/diagnose.h"

#include "core/base/text.h"

#include <algorithm>

namespace assay::compare {
namespace {

/// "Inf first appears at a, and NaN at b."
std::string notFiniteSentence(const Comparison& comparison)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    const auto name = [&](std::optional<std::size_t> layer) { return comparison.layers[*layer].name(); };
    if (diagnosis.firstInf == diagnosis.firstNan) {
        return fmt::format("Inf and NaN first appear at {}.", name(diagnosis.firstInf));
    }
    if (!diagnosis.firstInf) {
        return fmt::format("NaN first appears at {}.", name(diagnosis.firstNan));
    }
    return fmt::format("Inf first appears at {}{}.", name(diagnosis.firstInf),
                       diagnosis.firstNan ? ", and NaN at " + name(diagnosis.firstNan) : "");
}

std::optional<std::size_t> firstNotFinite(const Diagnosis& diagnosis)
{
    const auto found = std::ranges::find_if(
        diagnosis.sequence, [&](std::size_t i) { return i == diagnosis.firstInf || i == diagnosis.firstNan; });
    return found != diagnosis.sequence.end() ? std::optional(*found) : std::nullopt;
}

/// The layer with the lowest score, or without scores the first that has an error.
std::optional<std::size_t> worstLayer(const Comparison& comparison)
{
    const auto rank = [](const LayerResult& layer) {
        return std::tuple(layer.status != Status::Compared, layer.figures.absoluteMax == 0, layer.score.value_or(1e9));
    };
    const auto worst = std::ranges::min_element(comparison.layers, {}, rank);
    return comparison.count(Status::Compared) > 0 ? std::optional(worst - comparison.layers.begin()) : std::nullopt;
}

std::string nothingComparedSentence(const Comparison& comparison)
{
    if (comparison.count(Status::Missing) < comparison.layers.size()) {
        return fmt::format("No layer could be compared: {}.", comparison.count(Status::SizeMismatch) > 0
                                                                  ? "those that pair up differ in size"
                                                                  : "those that pair up cannot be read");
    }
    return "No layer could be compared: the dumps have no names in common. Pair them with a map.";
}

/// Where the reference is not finite the values are not compared, so nothing is claimed of them.
std::string identicalSentence(const Comparison& comparison)
{
    const std::size_t compared = comparison.count(Status::Compared);
    const auto notFinite = std::ranges::count_if(
        comparison.layers, [](const LayerResult& layer) { return layer.figures.nan + layer.figures.inf > 0; });
    const std::string others = compared == comparison.layers.size()
                                   ? ""
                                   : fmt::format("; {} could not be compared", comparison.layers.size() - compared);
    if (notFinite > 0) {
        return fmt::format("In {}, the values are identical where the reference is finite. It has NaN or Inf in {}{}.",
                           counted(compared, "layer"), notFinite, others);
    }
    return fmt::format("The values are identical in {}{}.", counted(compared, "layer"), others);
}

void setHeadline(Comparison& comparison, const Rules& rules)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    const auto set = [&](DumpVerdict verdict, std::optional<std::size_t> layer, std::string headline) {
        diagnosis.verdict = verdict;
        diagnosis.startsAt = verdict == DumpVerdict::Diverges ? layer : std::nullopt;
        diagnosis.headline = std::move(headline);
        diagnosis.focusLayer = layer;
        diagnosis.focusChannel = layer ? comparison.layers[*layer].worstChannel : std::nullopt;
    };
    const auto notFinite = firstNotFinite(diagnosis);
    // Rounding grows as values near overflow, and then the overflow is the news.
    const bool isMereNoise = std::ranges::all_of(
        diagnosis.suspects, [](const Drop& suspect) { return suspect.difference.kind == DifferenceKind::Noise; });
    const auto isExact = [](const LayerResult& layer) { return layer.figures.absoluteMax == 0; };
    const auto hasNoFinitePair = [](const LayerResult& layer) { return layer.figures.finite() == 0; };
    if (comparison.count(Status::Compared) == 0) {
        set(DumpVerdict::Unpaired, std::nullopt, nothingComparedSentence(comparison));
    } else if (!diagnosis.suspects.empty() && !(notFinite && isMereNoise)) {
        const Drop& first = diagnosis.suspects.front();
        const std::string& kind = first.difference.description;
        set(DumpVerdict::Diverges, first.layer,
            fmt::format("Divergence starts at {}{}{}.{}", placeOf(comparison, first), kind.empty() ? "" : ": ", kind,
                        notFinite ? " " + notFiniteSentence(comparison) : ""));
    } else if (notFinite && diagnosis.order == OrderSource::Unknown) {
        set(DumpVerdict::Diverges, notFinite,
            fmt::format("The candidate has new Inf or NaN, as at {}, but the order of the layers is unknown.",
                        comparison.layers[*notFinite].name()));
    } else if (notFinite) {
        set(DumpVerdict::Diverges, notFinite, notFiniteSentence(comparison));
        diagnosis.focusChannel.reset();
    } else if (std::ranges::all_of(comparison.layers, hasNoFinitePair)) {
        set(DumpVerdict::Unpaired, std::nullopt, "No value could be compared: the reference has no finite one.");
    } else if (std::ranges::all_of(comparison.layers, isExact)) {
        set(DumpVerdict::Agree, worstLayer(comparison), identicalSentence(comparison));
    } else if (diagnosis.order == OrderSource::Unknown) {
        set(DumpVerdict::OrderUnknown, worstLayer(comparison),
            "The order of the layers is unknown, so no suspect is named.");
    } else {
        set(DumpVerdict::Gradual,
            diagnosis.largestDrops.empty() ? worstLayer(comparison) : diagnosis.largestDrops.front().layer,
            fmt::format("No clear start: no layer falls {} dB below {}.", rules.leastDrop,
                        rules.byBaseline ? "the baseline" : "those before it"));
    }
}

/// A baseline that equals the candidate up to some layer pins the change down. One that differs throughout, as after
/// another calibration, can be 3 dB apart by chance.
void weighBaseline(Comparison& comparison)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    const bool named = !diagnosis.suspects.empty();
    if (!diagnosis.firstChange || diagnosis.firstChange == (named ? diagnosis.focusLayer : std::nullopt) ||
        !(named || diagnosis.verdict == DumpVerdict::Gradual)) {
        return;
    }
    const auto change = std::ranges::find(diagnosis.sequence, *diagnosis.firstChange);
    const bool agreesAtFirst = std::any_of(diagnosis.sequence.begin(), change, [&](std::size_t i) {
        return comparison.layers[i].baselineFigures && comparison.layers[i].figures.absoluteMax > 0;
    });
    const LayerResult& layer = comparison.layers[*change];
    if (agreesAtFirst) {
        diagnosis.headline += fmt::format(" The candidate equals the baseline until {}.", layer.name());
        if (!named) {
            diagnosis.focusLayer = *change;
            diagnosis.focusChannel = layer.worstChannel;
        }
    } else if (named) {
        diagnosis.headline += " This may be chance, as the baseline rounds differently from the start.";
    }
}

std::string orderSentence(OrderSource order, const Rules& rules)
{
    const std::string doubt = rules.disorder.empty() ? "" : " The reference has none: " + rules.disorder + ".";
    switch (order) {
    case OrderSource::Graph:
        return "The order is the model's, and each layer is measured against its nearest ancestors.";
    case OrderSource::Reference:
        return "The order is the reference's.";
    case OrderSource::Candidate:
        return "The order is the candidate's." + doubt;
    case OrderSource::Unknown:
        break;
    }
    return fmt::format("Neither dump gives the order of execution (for the reference, {}). Add the ONNX model, or dump "
                       "the layers in the order in which they run.",
                       rules.disorder);
}

} // namespace

std::string placeOf(const Comparison& comparison, const Drop& drop)
{
    const std::string& name = comparison.layers[drop.layer].name();
    return drop.channel ? fmt::format("{}, channel {}", name, *drop.channel) : name;
}

void explain(Comparison& comparison, const Rules& rules)
{
    setHeadline(comparison, rules);
    weighBaseline(comparison);
    Diagnosis& diagnosis = comparison.diagnosis;
    if (diagnosis.verdict == DumpVerdict::Unpaired || diagnosis.verdict == DumpVerdict::Agree) {
        return;
    }
    diagnosis.details.push_back(orderSentence(diagnosis.order, rules));
    const bool byChannel =
        std::ranges::any_of(comparison.layers, [](const LayerResult& layer) { return layer.channelAxis.has_value(); });
    diagnosis.details.push_back(fmt::format(
        "A layer's score is {}, capped at {} dB{}.",
        byChannel ? fmt::format("the SNR of its worst channel on axis {}", comparison.channelAxis) : "its SNR",
        diagnosis.cap, rules.coarse ? " because a dump is in bfloat16, 8 bits or quantised form" : ""));
    if (rules.byBaseline) {
        diagnosis.details.push_back(
            fmt::format("The suspect is the first layer that scores {} dB below the baseline.", rules.leastDrop));
    } else if (rules.coarse && diagnosis.verdict == DumpVerdict::Gradual) {
        diagnosis.details.emplace_back("At this precision rounding hides most faults. A candidate that is known to be "
                                       "good, added as a baseline, shows them.");
    }
}

} // namespace assay::compare
