// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/diagnose.h"

#include "core/compare/diagnosing/model.h"
#include "core/compare/diagnosing/order.h"
#include "core/compare/statistics.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace assay::compare {
namespace {

/// In dB. Above a cap, a fall is only the first rounding to the narrower type.
constexpr double fineCap = 66;
constexpr double coarseCap = 48;
constexpr double fineDrop = 15;
constexpr double coarseDrop = 20;
constexpr double baselineDrop = 3;

void capScores(Comparison& comparison)
{
    for (LayerResult& layer : comparison.layers) {
        for (std::optional<double>* score : {&layer.score, &layer.baselineScore}) {
            if (*score) {
                **score = std::min(**score, comparison.diagnosis.cap);
            }
        }
    }
}

/// Returns why the reference's order was not taken.
std::string chooseOrder(Comparison& comparison, bool byModel)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    diagnosis.sequence.resize(comparison.layers.size());
    std::iota(diagnosis.sequence.begin(), diagnosis.sequence.end(), 0);
    const auto forced = comparison.options.order;
    if (byModel) {
        diagnosis.order = OrderSource::Graph;
        return {};
    }
    std::string disorder;
    for (const OrderSource side : {OrderSource::Reference, OrderSource::Candidate}) {
        DumpOrder order = orderOfDump(comparison, side);
        if (forced ? side == forced : order.doubt.empty()) {
            diagnosis.order = side;
            diagnosis.sequence = std::move(order.sequence);
            break;
        }
        disorder = disorder.empty() ? order.doubt : disorder;
    }
    return disorder;
}

void findNotFinite(Comparison& comparison)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    for (const std::size_t index : diagnosis.sequence) {
        const Figures& figures = comparison.layers[index].figures;
        if (figures.newInf > 0 && !diagnosis.firstInf) {
            diagnosis.firstInf = index;
        }
        if (figures.newNan > 0 && !diagnosis.firstNan) {
            diagnosis.firstNan = index;
        }
    }
}

/// Gives the layers their drops, and returns those before the first new Inf or NaN, in order.
std::vector<Drop> measureDrops(Comparison& comparison, const std::optional<AncestorScores>& ancestors)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    std::vector<Drop> drops;
    double lowest = diagnosis.cap;
    bool finite = true;
    for (const std::size_t index : diagnosis.sequence) {
        LayerResult& layer = comparison.layers[index];
        finite = finite && index != diagnosis.firstInf && index != diagnosis.firstNan;
        if (!layer.score || (ancestors && index >= ancestors->size())) {
            continue;
        }
        layer.drop = std::max(0.0, (ancestors ? (*ancestors)[index].value_or(lowest) : lowest) - *layer.score);
        lowest = std::min(lowest, *layer.score);
        if (finite && layer.own) {
            drops.push_back({index, layer.own->worstChannel, layer.own->excess, Drop::Ground::OwnError});
        } else if (finite) {
            drops.push_back({index, layer.worstChannel, *layer.drop});
        }
    }
    return drops;
}

std::vector<Drop> largestOf(std::vector<Drop> drops, double least, std::size_t most)
{
    std::erase_if(drops, [&](const Drop& drop) {
        return drop.ground == Drop::Ground::OwnError ? drop.decibels <= 0 : drop.decibels < least;
    });
    std::ranges::stable_sort(drops, std::greater(), &Drop::decibels);
    drops.resize(std::min(most, drops.size()));
    return drops;
}

std::vector<Drop> firstBelowBaseline(const Comparison& comparison, const std::vector<Drop>& drops)
{
    for (const Drop& drop : drops) {
        const LayerResult& layer = comparison.layers[drop.layer];
        if (layer.baselineScore && *layer.baselineScore - *layer.score >= baselineDrop) {
            return {{drop.layer, drop.channel, *layer.baselineScore - *layer.score, Drop::Ground::Baseline}};
        }
    }
    return {};
}

/// Equal values give equal figures to the last bit, so this sees a change of any size.
std::optional<std::size_t> firstChangeFromBaseline(const Comparison& comparison)
{
    for (const std::size_t index : comparison.diagnosis.sequence) {
        const LayerResult& layer = comparison.layers[index];
        if (layer.status == Status::Compared && layer.baselineFigures && *layer.baselineFigures != layer.figures) {
            return index;
        }
    }
    return std::nullopt;
}

/// A baseline has the candidate's rounding too, so a fault shows more plainly against it than against the reference.
Difference differenceAt(const LayerResult& layer, Progress& progress)
{
    const auto against = [&](const tensors::Layer& known) {
        const auto found =
            LayerPair::open(known, *layer.candidate, layer.permutation, progress).and_then([&](const LayerPair& pair) {
                return classifyDifference(pair, layer.channelAxis, progress);
            });
        progress.stopIfCancelled();
        return found.value_or(Difference());
    };
    if (layer.baseline != nullptr && layer.baseline->shape == layer.reference->shape) {
        if (Difference found = against(*layer.baseline);
            found.kind != DifferenceKind::Unclear && found.kind != DifferenceKind::Noise) {
            return found;
        }
    }
    return against(*layer.reference);
}

} // namespace

std::string_view orderName(OrderSource order)
{
    constexpr std::array<std::string_view, 4> names{"unknown", "graph", "reference", "candidate"};
    return names.at(static_cast<std::size_t>(order));
}

std::string_view verdictName(DumpVerdict verdict)
{
    constexpr std::array<std::string_view, 7> names{"agree", "diverges", "gradual",      "input-differs",
                                                    "stale", "unpaired", "order-unknown"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string_view verdictTitle(DumpVerdict verdict)
{
    constexpr std::array<std::string_view, 7> titles{"They agree",    "Diverges",   "Grows gradually",
                                                     "Inputs differ", "Stale dump", "Too little pairs",
                                                     "Order unknown"};
    return titles.at(static_cast<std::size_t>(verdict));
}

const Drop* Diagnosis::suspectAt(std::size_t layer) const
{
    const auto found = std::ranges::find(suspects, layer, &Drop::layer);
    return found != suspects.end() ? &*found : nullptr;
}

void diagnose(Comparison& comparison, Progress& progress)
{
    const bool coarse = isCoarse(comparison.precision);
    constexpr std::size_t mostSuspects = 3;
    constexpr std::size_t mostDrops = 5;
    constexpr double leastListed = 0.05;
    progress.begin("Diagnosing");
    Diagnosis& diagnosis = comparison.diagnosis;
    diagnosis.cap = coarse ? coarseCap : fineCap;
    capScores(comparison);
    const auto ancestors = comparison.inputs.model ? followModel(comparison) : std::nullopt;
    if (comparison.inputs.replay) {
        comparison.inputs.replay(comparison, progress);
    }

    Rules rules{coarse};
    rules.disorder = chooseOrder(comparison, ancestors.has_value());
    rules.byBaseline = std::ranges::any_of(comparison.layers,
                                           [](const LayerResult& layer) { return layer.score && layer.baselineScore; });
    rules.leastDrop = rules.byBaseline ? baselineDrop : coarse ? coarseDrop : fineDrop;
    if (comparison.inputs.baseline && !rules.byBaseline) {
        comparison.notes.emplace_back("The baseline shares no scored layer with the candidate, so it was not used.");
    }
    findNotFinite(comparison);
    if (diagnosis.order != OrderSource::Unknown) {
        const std::vector<Drop> drops = measureDrops(comparison, ancestors);
        diagnosis.firstChange = firstChangeFromBaseline(comparison);
        diagnosis.largestDrops = largestOf(drops, leastListed, mostDrops);
        diagnosis.suspects =
            rules.byBaseline ? firstBelowBaseline(comparison, drops) : largestOf(drops, rules.leastDrop, mostSuspects);
    }
    for (Drop& suspect : diagnosis.suspects) {
        suspect.difference = differenceAt(comparison.layers[suspect.layer], progress);
    }
    explain(comparison, rules);
}

} // namespace assay::compare
