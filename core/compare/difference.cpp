// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/compare/measuring/pieces.h"
#include "core/compare/statistics.h"

#include <array>
#include <cmath>
#include <numeric>

// Each kind is a guess at how the candidate follows from the reference. It holds if it explains most of the error.
namespace assay::compare {
namespace {

using enum DifferenceKind;

constexpr double mostOfError = 0.8;
constexpr double fewestToFit = 4;

/// Sums over finite pairs, with a the reference, b the candidate and d = b - a.
struct Moments {
    double count = 0, a = 0, aa = 0, d = 0, ad = 0, dd = 0, largestDd = 0;
    Range reference{INFINITY, -INFINITY};
    Range candidate{INFINITY, -INFINITY};
    std::uint64_t newInf = 0;

    void add(double x, double y)
    {
        if (std::isfinite(x) && std::isfinite(y)) {
            const double change = y - x;
            *this += {1, x, x * x, change, x * change, change * change, change * change, {x, x}, {y, y}};
        } else if (std::isfinite(x) && std::isinf(y)) {
            ++newInf;
        }
    }

    Moments& operator+=(const Moments& other)
    {
        count += other.count;
        a += other.a;
        aa += other.aa;
        d += other.d;
        ad += other.ad;
        dd += other.dd;
        largestDd = std::max(largestDd, other.largestDd);
        reference.include(other.reference);
        candidate.include(other.candidate);
        newInf += other.newInf;
        return *this;
    }

    /// The error energy that the best gain, the best offset, and both together take away.
    double byGain() const { return aa > 0 ? ad * ad / aa : 0; }
    double byOffset() const { return count > 0 ? d * d / count : 0; }
    double byBoth() const { return byOffset() + slope() * (ad - a * d / std::max(count, 1.0)); }
    double slope() const
    {
        const double spread = aa - a * a / std::max(count, 1.0);
        return spread > 1e-12 * aa ? (ad - a * d / count) / spread : 0;
    }
};

/// The error of the pairs in which one side stands at the end of its range while the other goes beyond it.
struct Saturation {
    double below = 0;
    double above = 0;
    std::uint64_t count = 0;

    void add(double held, double free, const Range& range)
    {
        const bool low = held == range.low && free < held;
        if (std::isfinite(free) && (low || (held == range.high && free > held))) {
            (low ? below : above) += (free - held) * (free - held);
            ++count;
        }
    }
};

struct Saturations {
    Saturation reference;
    Saturation candidate;

    Saturations& operator+=(const Saturations& other)
    {
        for (const auto side : {&Saturations::reference, &Saturations::candidate}) {
            (this->*side).below += (other.*side).below;
            (this->*side).above += (other.*side).above;
            (this->*side).count += (other.*side).count;
        }
        return *this;
    }
};

std::string shortNumber(double value)
{
    return formatNumber(value, 3);
}

/// With as many digits as it takes to tell it from 1.
std::string gainText(double change)
{
    return formatNumber(1 + change, static_cast<int>(std::clamp(2 - std::log10(std::abs(change)), 3.0, 8.0)));
}

std::optional<Difference> asSaturation(const Saturation& found, const Range& range, double error, std::string_view side)
{
    constexpr double largestFloat16 = 65504;
    if (found.count < 2 || found.below + found.above < mostOfError * error || range.low == range.high) {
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
    return Difference{
        Clipping, fmt::format("the {} is clipped at {}", side,
                              both ? shortNumber(range.low) + " and " + shortNumber(range.high) : shortNumber(bound))};
}

std::optional<Difference> asGainOrOffset(const Moments& sums)
{
    if (sums.candidate == Range()) {
        return Difference{Gain, "all values zero"};
    }
    if (sums.count < fewestToFit || sums.byBoth() < mostOfError * sums.dd) {
        return std::nullopt;
    }
    if (std::max(sums.byGain(), sums.byOffset()) < 0.9 * sums.byBoth()) {
        return Difference{Gain, fmt::format("a gain of {} and an offset of {}", gainText(sums.slope()),
                                            shortNumber((sums.d - sums.slope() * sums.a) / sums.count))};
    }
    return sums.byGain() > sums.byOffset() ? Difference{Gain, "a gain of " + gainText(sums.ad / sums.aa)}
                                           : Difference{Offset, "an offset of " + shortNumber(sums.d / sums.count)};
}

/// A few channels that are 10 dB worse than all others, both by their score and for their own size.
std::optional<Difference> asFewChannels(std::vector<Moments> channels, const Moments& all)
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
        const auto how = asGainOrOffset(worst);
        const std::string detail = how ? ", with " + how->description : "";
        return count == 1
                   ? Difference{OneChannel, "one channel" + detail}
                   : Difference{SomeChannels, fmt::format("{} of {} channels{}", count, channels.size(), detail)};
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

/// Noise is spread over the values, and is well below them.
Difference asNoise(const Moments& all)
{
    constexpr double enoughValues = 16;
    if (all.count < enoughValues || all.largestDd > all.dd / 2 || all.aa < 4 * all.dd) {
        return {};
    }
    return {Noise, fmt::format("noise, {:.0f} dB below the signal", 10 * std::log10(all.aa / all.dd))};
}

Difference classify(const LayerPair& pair, std::optional<int> channelAxis, Progress& progress)
{
    const auto channels = sumByChannel<Moments, double>(
        pair, channelAxis, progress, [](Moments& sums, const double* a, const double* b, std::size_t count) {
            Moments run;
            for (std::size_t i = 0; i < count; ++i) {
                run.add(a[i], b[i]);
            }
            sums += run;
        });
    Moments all;
    std::ranges::for_each(channels, [&](const Moments& channel) { all += channel; });
    if (all.newInf > 0) {
        return {Overflow, fmt::format("overflow to Inf in {}", counted(all.newInf, "value"))};
    }
    if (all.dd == 0 || !std::isfinite(all.dd + all.aa)) {
        return {};
    }
    const Saturations held = sumByChannel<Saturations, double>(
        pair, std::nullopt, progress, [&](Saturations& sums, const double* a, const double* b, std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) {
                sums.reference.add(a[i], b[i], all.reference);
                sums.candidate.add(b[i], a[i], all.candidate);
            }
        })[0];
    for (const auto& guess :
         {asSaturation(held.candidate, all.candidate, all.dd, "candidate"),
          asSaturation(held.reference, all.reference, all.dd, "reference"), asFewChannels(channels, all),
          asGainOrOffset(all), asGainOrOffsetByChannel(channels, all)}) {
        if (guess) {
            return *guess;
        }
    }
    return asNoise(all);
}

} // namespace

std::string_view kindName(DifferenceKind kind)
{
    constexpr std::array<std::string_view, 10> names{"unclear", "one-channel", "some-channels", "gain",  "offset",
                                                     "relu",    "clipping",    "overflow",      "noise", "reordered"};
    return names.at(static_cast<std::size_t>(kind));
}

Result<Difference> classifyDifference(const LayerPair& pair, std::optional<int> channelAxis, Progress& progress)
{
    return guarded([&] {
        Difference difference = classify(pair, channelAxis, progress);
        pair.checkUnchanged();
        return difference;
    });
}

} // namespace assay::compare
