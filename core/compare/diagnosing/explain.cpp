// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/compare/diagnosing/diagnose.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

/// "Inf first appears at a, and NaN at b."
std::string straySentence(const Comparison& comparison, std::size_t firstStray)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    const auto name = [&](std::optional<std::size_t> layer) { return comparison.layers[*layer].name(); };
    if (firstStray != diagnosis.firstInf && firstStray != diagnosis.firstNan) {
        return fmt::format("Where the reference has Inf or NaN, the candidate first has something else at {}.",
                           name(firstStray));
    }
    if (diagnosis.firstInf == diagnosis.firstNan) {
        return fmt::format("Inf and NaN first appear at {}.", name(diagnosis.firstInf));
    }
    if (!diagnosis.firstInf) {
        return fmt::format("NaN first appears at {}.", name(diagnosis.firstNan));
    }
    return fmt::format("Inf first appears at {}{}.", name(diagnosis.firstInf),
                       diagnosis.firstNan ? ", and NaN at " + name(diagnosis.firstNan) : "");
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

/// "conv, channel 5: one channel, with a gain of 2". One channel may stand out among several that are wrong.
std::string placeAndKindOf(const Comparison& comparison, const Drop& drop)
{
    const auto namesSeveralChannels = [&](const AxisPart& part) {
        return part.axis == comparison.layers[drop.layer].channelAxis &&
               part.ranges.front().first != part.ranges.back().last;
    };
    const Difference& how = drop.difference;
    const bool mostly = how.kind == DifferenceKind::OneChannel && std::ranges::any_of(drop.where, namesSeveralChannels);
    return placeOf(comparison, drop) + (how.description.empty() ? "" : (mostly ? ": mostly " : ": ") + how.description);
}

std::string_view causeOf(Precision precision, Precision stored)
{
    if (precision == Precision::Quantised) {
        return "quantisation";
    }
    return precision == Precision::Half && stored <= Precision::Single ? "float16 or TF32 arithmetic"
                                                                       : precisionName(precision);
}

/// Words one verdict: its headline, its focus and its next step.
class Explainer {
public:
    Explainer(Comparison& comparison, const Evidence& evidence)
        : m_comparison(comparison), m_diagnosis(comparison.diagnosis), m_evidence(evidence)
    {
    }

    void run()
    {
        switch (m_diagnosis.verdict) {
        case DumpVerdict::Agree:
            return agree();
        case DumpVerdict::Diverges:
            return diverges();
        case DumpVerdict::Gradual:
            return gradual();
        case DumpVerdict::InputDiffers:
            return inputDiffers();
        case DumpVerdict::Stale:
            return stale();
        case DumpVerdict::Unpaired:
            return unpaired();
        case DumpVerdict::OrderUnknown:
            return orderUnknown();
        }
    }

private:
    const std::string& nameOf(std::size_t layer) const { return m_comparison.layers[layer].name(); }

    void say(std::optional<std::size_t> focus, std::string headline)
    {
        const Drop* suspect = focus ? m_diagnosis.suspectAt(*focus) : nullptr;
        m_diagnosis.headline = std::move(headline);
        m_diagnosis.focusLayer = focus;
        m_diagnosis.focusChannel = suspect != nullptr ? suspect->channel
                                   : focus            ? m_comparison.layers[*focus].worstChannel
                                                      : std::nullopt;
    }

    void advise(NextStep step, std::string advice)
    {
        m_diagnosis.nextStep = step;
        m_diagnosis.advice = std::move(advice);
    }

    /// Inherited noise hides a layer's own error, unless a model or a baseline takes it away.
    void adviseOnHiddenFaults(NextStep otherwise)
    {
        const Inputs& inputs = m_comparison.inputs;
        if (!inputs.model && !inputs.baseline) {
            advise(NextStep::AddModel,
                   "Rounding can hide a fault. Add the ONNX model to see each layer's own error, or a "
                   "candidate that is known to be good as a baseline.");
        } else if (!inputs.baseline && m_comparison.replay.basis.empty()) {
            advise(NextStep::AddBaseline,
                   "Rounding can hide a fault. A candidate that is known to be good, added as a baseline, shows it.");
        } else if (otherwise != NextStep::None) {
            advise(otherwise, "The layers with the largest drops gain most from more bits.");
        }
    }

    std::string notComparedClause() const
    {
        const std::size_t rest = m_comparison.layers.size() - m_comparison.count(Status::Compared);
        return rest == 0 ? "" : fmt::format("; {} could not be compared", rest);
    }

    std::optional<std::size_t> largestDrop() const
    {
        return m_diagnosis.largestDrops.empty() ? worstLayer(m_comparison) : m_diagnosis.largestDrops.front().layer;
    }

    void agree()
    {
        const auto& layers = m_comparison.layers;
        const std::string compared = counted(m_comparison.count(Status::Compared), "layer");
        if (std::ranges::all_of(layers, [](const LayerResult& layer) { return layer.figures.absoluteMax == 0; })) {
            const bool leavesOut = std::ranges::any_of(
                layers, [](const LayerResult& layer) { return layer.filter.maskLevel || !layer.filter.cuts.empty(); });
            const auto hasNan = [](const LayerResult& layer) { return layer.figures.nan > 0; };
            return say(worstLayer(m_comparison),
                       fmt::format("The values {}are identical in {}{}.{}", leavesOut ? "that are judged " : "",
                                   compared, notComparedClause(),
                                   std::ranges::any_of(layers, hasNan) ? " Both sides have NaN." : ""));
        }
        const std::string level =
            std::isinf(m_evidence.outputSnr)
                ? ""
                : fmt::format(": the SNR is {:.0f} dB {}", m_evidence.outputSnr,
                              m_diagnosis.order == OrderSource::Unknown ? "or more" : "at the end");
        say(worstLayer(m_comparison),
            fmt::format("The sides agree in {}, as far as {} allows{}{}.", compared,
                        causeOf(m_evidence.precision, m_comparison.precision), level, notComparedClause()));
        if (m_comparison.precision == Precision::Quantised) {
            adviseOnHiddenFaults(NextStep::None);
        }
        weighBaseline();
    }

    void diverges()
    {
        const Drop& start = *m_diagnosis.suspectAt(*m_diagnosis.startsAt);
        const std::string stray = m_evidence.firstStray ? straySentence(m_comparison, *m_evidence.firstStray) : "";
        advise(NextStep::ShowLayer, {});
        if (m_diagnosis.order == OrderSource::Unknown) {
            advise(NextStep::AddModel, "Add the ONNX model, or dump the layers in the order in which they run.");
            return say(start.layer,
                       fmt::format("The candidate has Inf or NaN that the reference has not, or lacks them, as "
                                   "at {}, but the order of the layers is unknown.",
                                   nameOf(start.layer)));
        }
        if (start.layer == m_evidence.firstStray) {
            return say(start.layer, stray);
        }
        const std::string_view input = m_comparison.worstInputOf(m_comparison.layers[start.layer]);
        std::vector<std::string> sentences{
            fmt::format("Divergence starts {}{}.", startOf(start), placeAndKindOf(m_comparison, start))};
        if (m_comparison.inputs.pool.size() > 1) {
            sentences.push_back(fmt::format("The worst input is {}.", input));
        }
        if (const Drop& likeliest = m_diagnosis.suspects.front(); &likeliest != &start) {
            sentences.push_back(fmt::format("A larger fault follows at {}.", nameOf(likeliest.layer)));
        }
        if (!stray.empty()) {
            sentences.push_back(stray);
        }
        say(start.layer, join(sentences, " "));
        if (m_comparison.layers[start.layer].doubtful) {
            m_diagnosis.advice = fmt::format("Its partner, {}, is doubtful: check that pair first.",
                                             m_comparison.layers[start.layer].candidate->name);
        } else if (!start.unpairedBefore.empty()) {
            m_diagnosis.advice = fmt::format("The fault may also lie in the {} just before it, from {} on.",
                                             counted(start.unpairedBefore.size(), "unpaired layer"),
                                             nameOf(start.unpairedBefore.front()));
        }
        weighBaseline();
    }

    /// "at ", or "between conv1 and ".
    std::string startOf(const Drop& start) const
    {
        if (start.unpairedBefore.empty()) {
            return "at ";
        }
        const std::vector<std::size_t>& sequence = m_diagnosis.sequence;
        const auto sound =
            std::find_if(std::find(sequence.rbegin(), sequence.rend(), start.unpairedBefore.front()), sequence.rend(),
                         [&](std::size_t i) { return m_comparison.layers[i].score.has_value(); });
        return sound != sequence.rend() ? fmt::format("between {} and ", nameOf(*sound)) : "at or before ";
    }

    void gradual()
    {
        say(largestDrop(),
            fmt::format("The error grows gradually, to an SNR of {:.0f} dB at the end, which is worse than {} "
                        "explains. No one layer is to blame.",
                        m_evidence.outputSnr, causeOf(m_evidence.precision, m_comparison.precision)));
        adviseOnHiddenFaults(NextStep::ShowLayer);
        weighBaseline();
    }

    void inputDiffers()
    {
        const Drop& input = m_diagnosis.suspects.front();
        say(input.layer,
            fmt::format("The two runs had different inputs. They differ at {}.", placeAndKindOf(m_comparison, input)));
        advise(NextStep::ShowLayer,
               "Feed both sides the same values, and check the preprocessing: the order of colours, "
               "the mean and scale, the resizing or the tokeniser.");
    }

    void stale()
    {
        const std::size_t first = m_evidence.stale.front();
        const std::size_t others = m_evidence.stale.size() - 1;
        const Drop* suspect = m_diagnosis.suspectAt(first);
        const DifferenceKind kind = suspect != nullptr ? suspect->difference.kind : DifferenceKind::Unclear;
        // A norm takes a gain or an offset away, and a softmax an offset.
        const bool mayCancel = (kind == DifferenceKind::Gain || kind == DifferenceKind::Offset) &&
                               m_comparison.layers[first].figures.snr() > 0.0;
        say(first, fmt::format("The dump is stale, {}: {} {}, yet all layers that follow agree.",
                               mayCancel ? "or a later layer cancels " + suspect->difference.description
                                         : "not the model wrong",
                               nameOf(first),
                               others == 0 ? "differs" : fmt::format("and {} differ", counted(others, "other layer"))));
        advise(NextStep::ShowLayer,
               "Copy each layer as soon as it is computed, before its buffer is used again or changed in "
               "place. If no later layer depends much on it, the difference is real.");
    }

    void unpaired()
    {
        const std::size_t compared = m_comparison.count(Status::Compared);
        advise(NextStep::PairLayers, "Pair the layers by their values, or with a map of names.");
        if (m_evidence.lastPaired) {
            say(m_evidence.lastPaired,
                fmt::format("The sides agree up to {}, but the layers after it could not be compared.",
                            nameOf(*m_evidence.lastPaired)));
            m_diagnosis.advice = "A fault there may keep them from pairing. Pair them by hand, or check their shapes.";
        } else if (m_comparison.comparedAnything()) {
            say(worstLayer(m_comparison), fmt::format("Too little pairs to judge: only {} of {} could be compared.",
                                                      compared, counted(m_comparison.layers.size(), "layer")));
        } else if (compared > 0) {
            say(std::nullopt, "No value could be compared: the reference has no finite one.");
            advise(NextStep::None, {});
        } else if (m_comparison.count(Status::Missing) < m_comparison.layers.size()) {
            say(std::nullopt,
                fmt::format("No layer could be compared: those that pair up {}.",
                            m_comparison.count(Status::SizeMismatch) > 0 ? "differ in size" : "cannot be read"));
        } else {
            say(std::nullopt, "No layer could be compared: none has a partner in the candidate.");
        }
    }

    void orderUnknown()
    {
        say(worstLayer(m_comparison),
            "The sides differ, but the order of the layers is unknown, so no suspect is named.");
        advise(NextStep::AddModel, "Add the ONNX model, or dump the layers in the order in which they run.");
    }

    /// A baseline that equals the candidate up to some layer pins the change down. One that differs throughout, as
    /// after another calibration, can be 3 dB apart by chance.
    void weighBaseline()
    {
        if (!m_diagnosis.firstChange || m_diagnosis.firstChange == m_diagnosis.startsAt) {
            return;
        }
        const auto change = std::ranges::find(m_diagnosis.sequence, *m_diagnosis.firstChange);
        const bool agreesAtFirst = std::any_of(m_diagnosis.sequence.begin(), change, [&](std::size_t i) {
            return m_comparison.layers[i].baselineFigures && m_comparison.layers[i].figures.absoluteMax > 0;
        });
        if (agreesAtFirst) {
            say(m_diagnosis.startsAt.value_or(*change),
                fmt::format("{} The candidate equals the baseline until {}.", m_diagnosis.headline, nameOf(*change)));
        } else if (m_diagnosis.startsAt &&
                   m_diagnosis.suspectAt(*m_diagnosis.startsAt)->ground == Drop::Ground::Baseline) {
            m_diagnosis.headline += " This may be chance, as the baseline rounds differently from the start.";
        }
    }

    const Comparison& m_comparison;
    Diagnosis& m_diagnosis;
    const Evidence& m_evidence;
};

std::string orderSentence(OrderSource order, const Evidence& evidence)
{
    const std::string doubt = evidence.disorder.empty() ? "" : " The reference has none: " + evidence.disorder + ".";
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
    return fmt::format("Neither dump gives the order of execution: for the reference, {}.", evidence.disorder);
}

} // namespace

std::string placeOf(const Comparison& comparison, const Drop& drop)
{
    constexpr std::size_t mostParts = 2;
    const LayerResult& layer = comparison.layers[drop.layer];
    std::vector<const AxisPart*> parts(drop.where.size());
    std::ranges::transform(drop.where, parts.begin(), [](const AxisPart& part) { return &part; });
    // Scattered indices say little, and their ranges are in the reports.
    std::ranges::stable_sort(parts, {}, [](const AxisPart* part) { return part->ranges.size(); });
    parts.resize(std::min(parts.size(), mostParts));
    std::ranges::sort(parts, {}, &AxisPart::axis);
    std::vector<std::string> words{layer.name()};
    std::ranges::transform(parts, std::back_inserter(words), &AxisPart::words);
    const bool spreads = !drop.difference.description.empty() && drop.difference.kind != DifferenceKind::OneChannel;
    if (parts.empty() && drop.channel && layer.channelAxis && !spreads) {
        words.push_back(fmt::format("{} {}", nounOf(layer.roles[*layer.channelAxis]), *drop.channel));
    }
    return join(words, ", ");
}

void explain(Comparison& comparison, const Evidence& evidence)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    const auto blamed = std::exchange(diagnosis.focusLayer, std::nullopt); // The replay's.
    Explainer(comparison, evidence).run();
    const bool ofTheModel =
        diagnosis.startsAt || diagnosis.verdict == DumpVerdict::Agree || diagnosis.verdict == DumpVerdict::Gradual;
    if (ofTheModel && !comparison.replay.blame.empty()) {
        diagnosis.headline += " " + comparison.replay.blame;
        if (blamed && !diagnosis.startsAt) {
            diagnosis.focusLayer = blamed;
            diagnosis.focusChannel = std::nullopt;
        }
    }
    const auto differs = [](const LayerResult& layer) {
        return layer.figures.absoluteMax > 0 || layer.figures.strays() > 0;
    };
    if (std::ranges::none_of(comparison.layers, differs)) {
        return;
    }
    diagnosis.details.push_back(orderSentence(diagnosis.order, evidence));
    const bool byChannel = std::ranges::any_of(comparison.layers, [](const LayerResult& layer) {
        return layer.roles.size() == 4 && axisWith(layer.roles, AxisRole::Channel);
    });
    diagnosis.details.push_back(fmt::format(
        "A layer's score is the SNR of its worst {}, capped at {} dB{}.",
        byChannel ? fmt::format("channel on axis {}", comparison.channelAxis) : "token, feature, row or column",
        diagnosis.cap,
        isCoarse(comparison.precision) ? " because a dump is in bfloat16, 8 bits or quantised form" : ""));
    if (!comparison.replay.basis.empty()) {
        diagnosis.details.push_back(comparison.replay.basis);
    } else if (diagnosis.order != OrderSource::Unknown) {
        diagnosis.details.push_back(fmt::format("A suspect scores {} dB below {}.", evidence.leastDrop,
                                                evidence.byBaseline ? "the baseline" : "the layers before it"));
    }
}

} // namespace assay::compare
