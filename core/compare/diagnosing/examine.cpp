// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/examine.h"

#include "core/base/text.h"
#include "core/compare/diagnosing/classify.h"
#include "core/compare/diagnosing/diagnose.h"
#include "core/compare/diagnosing/where.h"
#include "core/compare/measuring/rounding.h"
#include "core/compare/measuring/score.h"

namespace assay::compare {
namespace {

Cut cutTo(const AxisPart& part, std::int64_t length)
{
    Cut cut{part.axis, std::nullopt, std::vector<bool>(length)};
    for (const IndexRange& range : part.ranges) {
        std::fill(cut.kept.begin() + range.first, cut.kept.begin() + range.last + 1, true);
    }
    return cut;
}

/// `known` is what the candidate is held against, in the shape of the reference's layer.
Examination examineAgainst(const tensors::Layer& known, const LayerResult& layer, const Expectation& expected,
                           Progress& progress)
{
    const LayerPair whole = orThrow(LayerPair::open(known, *layer.candidate, layer.permutation, progress));
    const LayerPair pair = whole.filtered(layer.filter);
    const LayerSums sums = sumsOf(pair, longAxes(pair.shape()), {}, progress);
    ErrorContext context{sums.figures, layer.channelAxis, expected.noiseFloor, layer.filter.unit};
    Examination found{classify(pair, context, progress), whereWrong(sums, layer.roles, expected.soundScore)};
    // What the sound indices drown may show in the wrong ones alone.
    if (!isSpecific(found.difference.kind) && !found.where.empty()) {
        ValueFilter wrong = layer.filter;
        for (const AxisPart& part : found.where) {
            wrong.cuts.push_back(cutTo(part, pair.shape()[part.axis]));
        }
        context.figures = sumsOf(whole.filtered(wrong), {}, {}, progress).figures;
        context.channelAxis.reset();
        if (context.figures.errorEnergy > 0) {
            found.difference = classify(whole.filtered(wrong), context, progress);
        }
    }
    whole.checkUnchanged();
    return found;
}

/// Where the sides are not of one kind, or where indices differ: a count, and not a size, says how wrong they are.
std::optional<Difference> differenceInKind(const LayerResult& layer)
{
    const Figures& figures = layer.figures;
    if (figures.newInf > 0) {
        return Difference{DifferenceKind::Overflow,
                          fmt::format("overflow to Inf in {}", counted(figures.newInf, "value"))};
    }
    if (figures.newNan > 0) {
        return Difference{DifferenceKind::Unclear, fmt::format("NaN in {}", counted(figures.newNan, "value"))};
    }
    if (figures.unlike > 0) {
        return Difference{DifferenceKind::Unclear, fmt::format("{} of another kind than the reference's Inf or NaN",
                                                               counted(figures.unlike, "value"))};
    }
    if (layer.misplaced) {
        return Difference{DifferenceKind::Reordered, "the same values, with their axes in another order"};
    }
    return std::nullopt;
}

} // namespace

std::uint64_t unequalValues(const LayerResult& layer, Progress& progress)
{
    const LayerPair pair = orThrow(openPair(layer, progress)).filtered(layer.filter);
    return sumsOf(pair, {}, {0, 0}, progress).figures.error;
}

Examination examine(const LayerResult& layer, const Expectation& expected, Progress& progress)
{
    if (const auto difference = differenceInKind(layer)) {
        return {*difference};
    }
    // What a model computes from the same inputs, or a baseline with the same rounding, shows a fault more plainly.
    const tensors::Layer* closer = layer.own && layer.own->excess > 0 ? layer.own->expected.get() : layer.baseline;
    if (closer != nullptr && closer->shape == layer.reference->shape) {
        Examination found = examineAgainst(*closer, layer, expected, progress);
        if (isSpecific(found.difference.kind) || closer != layer.baseline) {
            return found;
        }
    }
    Examination found = examineAgainst(*layer.reference, layer, expected, progress);
    if (holdIndices(*layer.reference, *layer.candidate) && layer.figures.absoluteMax > 0 &&
        found.difference.kind != DifferenceKind::Reordered && found.difference.kind != DifferenceKind::Offset) {
        found.difference = {DifferenceKind::Unclear, fmt::format("other whole numbers in {} of {}",
                                                                 formatNumber(double(unequalValues(layer, progress))),
                                                                 counted(layer.reference->count(), "place"))};
    }
    return found;
}

Result<Examination> examineLayer(const Comparison& comparison, std::size_t layer, Progress& progress)
{
    if (const Drop* suspect = comparison.diagnosis.suspectAt(layer)) {
        return Examination{suspect->difference, suspect->where};
    }
    return guarded([&] {
        const double floor = explainedSnr(comparison.precision, comparison.layers.size());
        return examine(comparison.layers[layer], {floor, floor}, progress);
    });
}

} // namespace assay::compare
