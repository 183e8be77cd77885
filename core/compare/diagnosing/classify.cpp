// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/classify.h"

#include "core/base/text.h"
#include "core/compare/diagnosing/moments.h"

#include <array>
#include <cmath>
#include <numeric>

// Each kind is a guess at how the candidate follows from the reference. It holds if it explains most of the error.
namespace assay::compare {
namespace {

using enum DifferenceKind;

constexpr double mostOfError = 0.8;
constexpr double fewestToFit = 4;

std::string shortNumber(double value)
{
    return formatNumber(value, 3);
}

/// With as many digits as it takes to tell it from 1.
std::string gainText(double change)
{
    return formatNumber(1 + change, static_cast<int>(std::clamp(2 - std::log10(std::abs(change)), 3.0, 8.0)));
}

std::optional<Difference> asSaturation(const Saturation& found, const Range& range, double error, double unit,
                                       std::string_view side)
{
    constexpr double largestFloat16 = 65504;
    // One value that is too large, however often it repeats, shows no clipping.
    if (!(found.beyond.low < found.beyond.high) || found.below + found.above < mostOfError * error ||
        range.low == range.high) {
        return std::nullopt;
    }
    if (range.low == 0 && found.below >= mostOfError * error) {
        return Difference{Relu, fmt::format("a ReLU in the {} only", side)};
    }
    const bool both = std::min(found.below, found.above) > 0.01 * error;
    const double bound = found.above > found.below ? range.high : range.low;
    if (std::abs(bound) == largestFloat16) {
        return Difference{Overflow, fmt::format("overflow: the {} stops at float16's largest value", side)};
    }
    return Difference{Clipping,
                      fmt::format("the {} is clipped at {}", side,
                                  both ? shortNumber(range.low * unit) + " and " + shortNumber(range.high * unit)
                                       : shortNumber(bound * unit))};
}

std::optional<Difference> asGainOrOffset(const Moments& sums, double unit)
{
    if (sums.candidate == Range()) {
        return Difference{Gain, "all values zero"};
    }
    if (sums.count < fewestToFit || sums.byBoth() < mostOfError * sums.dd) {
        return std::nullopt;
    }
    if (std::max(sums.byGain(), sums.byOffset()) < 0.9 * sums.byBoth()) {
        return Difference{Gain, fmt::format("a gain of {} and an offset of {}", gainText(sums.slope()),
                                            shortNumber((sums.d - sums.slope() * sums.a) / sums.count * unit))};
    }
    return sums.byGain() > sums.byOffset()
               ? Difference{Gain, "a gain of " + gainText(sums.ad / sums.aa)}
               : Difference{Offset, "an offset of " + shortNumber(sums.d / sums.count * unit)};
}

/// A few channels that are 10 dB worse than all others, both by their score and for their own size.
std::optional<Difference> asFewChannels(std::vector<Moments> channels, const Moments& all, double unit)
{
    constexpr double farWorse = 10;
    const double mean = all.aa / static_cast<double>(channels.size());
    const auto badness = [&](const Moments& sums) { return sums.dd / (mean > 0 ? sums.aa + mean : 1); };
    std::ranges::sort(channels, std::greater(), badness);
    Moments worst;
    for (std::size_t count = 1; 2 * count <= channels.size(); ++count) {
        worst += channels[count - 1];
        if (badness(channels[count - 1]) <= farWorse * badness(channels[count]) ||
            (all.dd - worst.dd) * worst.aa * farWorse > worst.dd * (all.aa - worst.aa) + 1e-12 * all.dd * all.aa) {
            continue;
        }
        const auto how = asGainOrOffset(worst, unit);
        const std::string detail = how ? ", with " + how->description : "";
        const DifferenceKind within = how ? how->kind : Unclear;
        return count == 1 ? Difference{OneChannel, "one channel" + detail, within}
                          : Difference{SomeChannels, fmt::format("{} of {} channels{}", count, channels.size(), detail),
                                       within};
    }
    return std::nullopt;
}

std::optional<Difference> asGainOrOffsetByChannel(const std::vector<Moments>& channels, const Moments& all)
{
    if (channels.size() < 2 || all.count < 2 * fewestToFit * static_cast<double>(channels.size())) {
        return std::nullopt;
    }
    const auto explains = [&](double (Moments::*fit)() const) {
        return std::transform_reduce(channels.begin(), channels.end(), 0.0, std::plus(), std::mem_fn(fit)) / all.dd;
    };
    if (explains(&Moments::byBoth) < 0.9) {
        return std::nullopt;
    }
    if (std::max(explains(&Moments::byGain), explains(&Moments::byOffset)) < 0.9) {
        return Difference{Gain, "a gain and an offset that differ from channel to channel"};
    }
    return explains(&Moments::byGain) > explains(&Moments::byOffset)
               ? Difference{Gain, "a gain that differs from channel to channel"}
               : Difference{Offset, "an offset that differs from channel to channel"};
}

/// Noise is spread over the values, and is no more than rounding explains.
Difference asNoise(const Figures& figures, double floor)
{
    constexpr std::uint64_t enoughValues = 16;
    constexpr double unrelated = 3;
    const double snr = figures.snr().value_or(-INFINITY);
    if (snr < unrelated) {
        return {Unclear, figures.referenceEnergy > 0 ? "the values have little in common"
                                                     : "values where the reference has zeros"};
    }
    if (figures.judged() >= enoughValues && figures.absoluteMax * figures.absoluteMax > figures.errorEnergy / 2) {
        return {Unclear, "most of the error is in one value"};
    }
    return snr >= floor
               ? Difference{Noise, fmt::format("noise, {:.0f} dB below the signal", snr)}
               : Difference{Unclear,
                            fmt::format("an error {:.0f} dB below the signal, more than rounding explains", snr)};
}

} // namespace

Difference classify(const LayerPair& pair, const ErrorContext& context, Progress& progress)
{
    const Figures& figures = context.figures;
    if (figures.newInf > 0) {
        return {Overflow, fmt::format("overflow to Inf in {}", counted(figures.newInf, "value"))};
    }
    if (figures.errorEnergy == 0 || !std::isfinite(figures.errorEnergy + figures.referenceEnergy)) {
        return {};
    }
    if (isReordered(pair, figures, progress)) {
        return {Reordered, "the same values in another order"};
    }
    const MomentReader reader(pair, progress);
    const std::vector<Moments> channels = reader.byChannel(context.channelAxis);
    Moments all;
    std::ranges::for_each(channels, [&](const Moments& channel) { all += channel; });
    // A sample that has missed most of the error says nothing of its kind.
    if (4 * all.dd * static_cast<double>(figures.judged()) > figures.errorEnergy * all.count) {
        const auto [reference, candidate] = reader.saturations(all);
        for (const auto& guess : {asSaturation(candidate, all.candidate, all.dd, context.unit, "candidate"),
                                  asSaturation(reference, all.reference, all.dd, context.unit, "reference"),
                                  asFewChannels(channels, all, context.unit), asGainOrOffset(all, context.unit),
                                  asGainOrOffsetByChannel(channels, all)}) {
            if (guess) {
                return *guess;
            }
        }
    }
    return asNoise(figures, context.noiseFloor);
}

std::string_view kindName(DifferenceKind kind)
{
    constexpr std::array<std::string_view, 10> names{"unclear", "one-channel", "some-channels", "gain",  "offset",
                                                     "relu",    "clipping",    "overflow",      "noise", "reordered"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace assay::compare
