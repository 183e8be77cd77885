// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/fixed_point_figures.h"

#include "core/compare/statistics.h"
#include "core/kneron/case/layer_values.h"

#include <algorithm>
#include <cmath>

namespace assay::kneron {
namespace {

std::optional<double> snrOf(const compare::Figures& figures)
{
    return figures.finite() > 0 && figures.errorEnergy == 0 ? HUGE_VAL : figures.snr();
}

void addCodes(std::span<const std::int32_t> codes, FixedPointFigures& figures)
{
    const auto [lowest, highest] = std::ranges::minmax(codes);
    figures.codes += codes.size();
    figures.lowestCode = std::min(figures.lowestCode, lowest);
    figures.highestCode = std::max(figures.highestCode, highest);
}

void addDecoded(std::span<const std::int32_t> codes, const float* reference, const float* fixed,
                const Quantiser& quantiser, FixedPointFigures& figures)
{
    // What printing the values with as few as six decimals, or in another precision, can change.
    constexpr float printed = 1e-6F;
    double noise = 0;
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const float value = quantiser.value(codes[i]);
        const double error = double{reference[i]} - value;
        noise += std::isfinite(error) && std::isfinite(fixed[i]) ? error * error : 0;
        figures.atLimit += codes[i] <= quantiser.lowest() || codes[i] >= quantiser.highest() ? 1 : 0;
        figures.disagreeing += std::abs(value - fixed[i]) > printed * (1 + std::abs(value)) ? 1 : 0;
    }
    figures.noiseOfCodes += noise;
    figures.decoded += codes.size();
}

void addAllCodes(const LayerInfo& layer, const compare::LayerPair& pair, const tensors::Bytes& stored,
                 std::vector<FixedPointFigures>& channels, Progress& progress)
{
    const std::size_t block = std::min<std::uint64_t>(1 << 14, pair.count());
    std::vector<float> reference(block);
    std::vector<float> fixed(block);
    std::vector<std::int32_t> codes(block);
    const auto addStretch = [&](std::size_t channel, std::size_t first, std::size_t end) {
        const std::span stretch(&codes[first], end - first);
        addCodes(stretch, channels[channel]);
        if (layer.quantisation) {
            addDecoded(stretch, &reference[first], &fixed[first], {*layer.quantisation, channel}, channels[channel]);
        }
    };
    for (std::uint64_t start = 0; start < pair.count(); start += block) {
        progress.stopIfCancelled();
        const std::size_t count = std::min<std::uint64_t>(block, pair.count() - start);
        pair.read(start, count, reference.data(), fixed.data());
        stored.read(start * sizeof(std::int32_t), codes.data(), count * sizeof(std::int32_t));
        forEachChannelStretch(layer.info, start, count, addStretch);
    }
}

} // namespace

FixedPointFigures& FixedPointFigures::operator+=(const FixedPointFigures& other)
{
    values += other.values;
    hasSteps = hasSteps || other.hasSteps;
    squaredSteps += other.squaredSteps;
    maxSteps = std::max(maxSteps, other.maxSteps);
    codes += other.codes;
    lowestCode = std::min(lowestCode, other.lowestCode);
    highestCode = std::max(highestCode, other.highestCode);
    decoded += other.decoded;
    atLimit += other.atLimit;
    disagreeing += other.disagreeing;
    noiseOfCodes += other.noiseOfCodes;
    return *this;
}

std::optional<double> FixedPointFigures::snr() const
{
    return snrOf(values);
}

std::optional<double> FixedPointFigures::snrFromCodes() const
{
    compare::Figures ofCodes = values;
    ofCodes.errorEnergy = noiseOfCodes;
    return decoded == values.finite() + notFinite() ? snrOf(ofCodes) : std::nullopt;
}

std::optional<double> FixedPointFigures::rmsSteps() const
{
    const auto count = static_cast<double>(values.finite());
    return count > 0 && hasSteps ? std::optional(std::sqrt(squaredSteps / count)) : std::nullopt;
}

double FixedPointFigures::percentAtLimit() const
{
    return decoded > 0 ? 100 * static_cast<double>(atLimit) / static_cast<double>(decoded) : 0;
}

std::vector<FixedPointFigures> figuresByChannel(const LayerInfo& layer, const compare::LayerPair& pair,
                                                const tensors::Bytes* codes, Progress& progress)
{
    const auto axis = layer.info.channelAxis;
    const compare::LayerPair whole = axis ? pair : pair.reshaped({1, static_cast<std::int64_t>(pair.count())});
    const auto measured = orThrow(compare::channelFigures(whole, axis.value_or(0), {}, progress));
    std::vector<FixedPointFigures> channels(measured.size());
    for (const compare::ChannelFigures& channel : measured) {
        FixedPointFigures& figures = channels[channel.channel];
        figures.values = channel.figures;
        if (layer.quantisation) {
            const double step = layer.quantisation->step(channel.channel);
            figures.hasSteps = true;
            figures.squaredSteps = figures.values.errorEnergy / (step * step);
            figures.maxSteps = figures.values.absoluteMax / step;
        }
    }
    if (codes) {
        addAllCodes(layer, pair, *codes, channels, progress);
    }
    return channels;
}

} // namespace assay::kneron
