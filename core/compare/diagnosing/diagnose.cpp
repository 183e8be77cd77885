// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/diagnose.h"

#include "core/compare/diagnosing/order.h"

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

/// Returns the scores as they were.
std::vector<std::optional<double>> capScores(Comparison& comparison)
{
    const double cap = comparison.diagnosis.cap;
    std::vector<std::optional<double>> uncapped(comparison.layers.size());
    std::ranges::transform(comparison.layers, uncapped.begin(), &LayerResult::score);
    const auto limit = [&](std::optional<double>& score) { score = score > cap ? cap : score; };
    for (LayerResult& layer : comparison.layers) {
        limit(layer.score);
        limit(layer.baselineScore);
        std::ranges::for_each(layer.inputs, limit, &PairResult::score);
    }
    return uncapped;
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

/// Returns the first layer in which the sides are not of one kind.
std::optional<std::size_t> findStrays(Comparison& comparison)
{
    Diagnosis& diagnosis = comparison.diagnosis;
    const auto firstWith = [&](const auto& count) {
        const auto found = std::ranges::find_if(diagnosis.sequence, [&](std::size_t index) {
            return std::invoke(count, comparison.layers[index].figures) > 0;
        });
        return found != diagnosis.sequence.end() ? std::optional(*found) : std::nullopt;
    };
    diagnosis.firstInf = firstWith(&Figures::newInf);
    diagnosis.firstNan = firstWith(&Figures::newNan);
    return firstWith(&Figures::strays);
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
    progress.begin("Diagnosing");
    Diagnosis& diagnosis = comparison.diagnosis;
    const bool coarse = isCoarse(comparison.precision);
    diagnosis.cap = coarse ? coarseCap : fineCap;
    Evidence evidence;
    evidence.ancestors = comparison.inputs.model ? followModel(comparison) : std::nullopt;
    evidence.scores = capScores(comparison);
    if (comparison.inputs.replay) {
        comparison.inputs.replay(comparison, progress);
    }
    evidence.disorder = chooseOrder(comparison, evidence.ancestors.has_value());
    evidence.byBaseline = std::ranges::any_of(
        comparison.layers, [](const LayerResult& layer) { return layer.score && layer.baselineScore; });
    evidence.leastDrop = evidence.byBaseline ? baselineDrop : coarse ? coarseDrop : fineDrop;
    if (comparison.inputs.baseline && !evidence.byBaseline) {
        comparison.notes.emplace_back("The baseline shares no scored layer with the candidate, so it was not used.");
    }
    evidence.firstStray = findStrays(comparison);
    if (diagnosis.order != OrderSource::Unknown) {
        diagnosis.firstChange = firstChangeFromBaseline(comparison);
        findSuspects(comparison, evidence, progress);
    }
    reachVerdict(comparison, evidence, progress);
    explain(comparison, evidence);
}

} // namespace assay::compare
