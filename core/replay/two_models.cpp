// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/two_models.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/compare/statistics.h"
#include "core/replay/layer_views.h"

#include <set>

namespace assay::replay {
namespace {

struct WeightPair {
    std::size_t layer = 0;
    Parameter reference;
    std::string candidate;
    /// Whether other constants follow, which a converter may have folded into the weights.
    bool mayBeFolded = false;
};

double decibels(double signal, double error)
{
    return error > 0 ? 10 * std::log10(signal / error) : INFINITY;
}

std::vector<Parameter> weightsOf(const Segment& segment)
{
    std::vector<Parameter> weights = segment.parameters;
    std::erase_if(weights, [](const Parameter& parameter) { return parameter.kind != Parameter::Kind::Weights; });
    return weights;
}

std::vector<WeightPair> pairWeights(const CutModel& reference, const CutModel& candidate)
{
    std::map<std::size_t, const Segment*> partners;
    for (const Segment& segment : candidate.segments()) {
        partners[segment.layer] = &segment;
    }
    std::vector<WeightPair> pairs;
    std::set<std::string> seen;
    for (const Segment& segment : reference.segments()) {
        const auto partner = partners.find(segment.layer);
        const std::vector<Parameter> ours = weightsOf(segment);
        const auto theirs = partner == partners.end() ? std::vector<Parameter>() : weightsOf(*partner->second);
        for (std::size_t i = 0; i < ours.size() && ours.size() == theirs.size(); ++i) {
            if (seen.insert(ours[i].name).second) {
                pairs.push_back({segment.layer, ours[i], theirs[i].name,
                                 segment.parameters.size() > partner->second->parameters.size()});
            }
        }
    }
    return pairs;
}

std::optional<compare::WeightError> errorOf(const WeightPair& weights, const tensors::Layer& reference,
                                            const tensors::Layer& candidate, Progress& progress)
{
    const auto rank = static_cast<int>(reference.shape.size());
    const int axis = rank > 0 ? (weights.reference.channelAxis + rank) % rank : 0;
    const bool transposed = rank == 2 && reference.shape != candidate.shape &&
                            reference.shape == tensors::Shape(candidate.shape.rbegin(), candidate.shape.rend());
    if (rank == 0 || reference.count() != candidate.count() || reference.shape[axis] > limits::channels) {
        return std::nullopt;
    }
    const auto pair = orThrow(
        compare::LayerPair::open(reference, candidate, transposed ? tensors::Axes{1, 0} : tensors::Axes(), progress));
    compare::WeightError found{weights.layer, weights.reference.name, 0, INFINITY, 0, weights.mayBeFolded};
    double signal = 0;
    double error = 0;
    for (const compare::ChannelFigures& channel : orThrow(channelFigures(pair, axis, {}, progress))) {
        const compare::Figures& sums = channel.figures;
        // The part of the candidate's weights that is a multiple of the reference's, by least squares.
        const double fitted = sums.referenceEnergy > 0 ? sums.product * sums.product / sums.referenceEnergy : 0;
        const bool refits = found.rescaled && fitted > 0;
        const double ownSignal = refits ? fitted : sums.referenceEnergy;
        const double ownError = refits ? std::max(0.0, sums.candidateEnergy - fitted) : sums.errorEnergy;
        signal += ownSignal;
        error += ownError;
        if (ownSignal > 0 && decibels(ownSignal, ownError) < found.worstChannelSnr) {
            found.worstChannelSnr = decibels(ownSignal, ownError);
            found.worstChannel = channel.channel;
        }
    }
    found.snr = decibels(signal, error);
    return found;
}

compare::QuantiserRange rangeOf(const Quantiser& quantiser, const compare::LayerResult& layer, Progress& progress)
{
    compare::QuantiserRange range{0, quantiser.low, quantiser.high, quantiser.step, INFINITY, -INFINITY};
    double count = 0;
    double signal = 0;
    double error = 0;
    const auto take = [&](std::uint64_t, std::span<const float> values) {
        for (const double value : values) {
            if (std::isfinite(value)) {
                const double beyond = std::max({0.0, range.low - value, value - range.high});
                range.least = std::min(range.least, value);
                range.greatest = std::max(range.greatest, value);
                range.clipped += beyond > range.step / 2 ? 1 : 0;
                error += beyond > range.step / 2 ? beyond * beyond : 0;
                signal += value * value;
                ++count;
            }
        }
    };
    const compare::PairResult& only = layer;
    for (const compare::PairResult& input : layer.inputs.empty() ? std::span(&only, 1) : std::span(layer.inputs)) {
        if (input.reference != nullptr && input.reference->source && input.status != compare::Status::Unreadable) {
            forEachStretch(*input.reference, progress, take);
        }
    }
    const double spanned = std::min(range.greatest, range.high) - std::max(range.least, range.low);
    range.clipped *= 100 / std::max(count, 1.0);
    range.used = std::max(0.0, 100 * spanned / (range.high - range.low));
    range.clippingSnr = decibels(signal, error);
    return range;
}

} // namespace

std::vector<compare::WeightError> weightErrors(const CutModel& reference, const CutModel& candidate, Progress& progress)
{
    const std::vector<WeightPair> pairs = pairWeights(reference, candidate);
    std::vector<std::string> names(pairs.size());
    std::ranges::transform(pairs, names.begin(), [](const WeightPair& pair) { return pair.reference.name; });
    const auto ours = reference.facts().staticValues(names);
    std::ranges::transform(pairs, names.begin(), &WeightPair::candidate);
    const auto theirs = candidate.facts().staticValues(names);
    std::vector<compare::WeightError> errors;
    for (const WeightPair& pair : pairs) {
        if (ours.contains(pair.reference.name) && theirs.contains(pair.candidate)) {
            if (auto error = errorOf(pair, ours.at(pair.reference.name), theirs.at(pair.candidate), progress)) {
                errors.push_back(std::move(*error));
            }
        }
    }
    return errors;
}

std::vector<compare::QuantiserRange> quantiserRanges(const CutModel& candidate, const compare::Comparison& comparison,
                                                     Progress& progress)
{
    std::vector<std::pair<std::size_t, const Quantiser*>> quantised;
    for (const auto& [layer, tensor] : candidate.cuts()) {
        if (const Quantiser* quantiser = candidate.facts().quantiserOf(candidate.facts().dequantised(tensor))) {
            quantised.emplace_back(layer, quantiser);
        }
    }
    std::vector<compare::QuantiserRange> ranges(quantised.size());
    parallelFor(quantised.size(), [&](std::size_t i) {
        ranges[i] = rangeOf(*quantised[i].second, comparison.layers[quantised[i].first], progress);
        ranges[i].layer = quantised[i].first;
    });
    return ranges;
}

} // namespace assay::replay
