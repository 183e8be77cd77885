// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/statistics.h"

#include "core/base/limits.h"
#include "core/compare/measuring/kernel.h"
#include "core/compare/measuring/pieces.h"
#include "core/compare/measuring/score.h"

#include <cmath>

namespace assay::compare {
namespace {

constexpr Range emptyRange{INFINITY, -INFINITY};

void requireAxis(const LayerPair& pair, int axis)
{
    if (axis < 0 || axis >= std::ssize(pair.shape())) {
        throwFailure("A layer of the shape {} has no axis {}.", tensors::formatShape(pair.shape()), axis);
    }
}

/// Calls `visit(sample)` for the pairs of a piece that lie in a channel, or for all of them.
template <typename Visit>
void forEachSample(const LayerPair& pair, Stretch piece, const std::optional<Channel>& channel, const Visit& visit)
{
    const ChannelRuns runs(pair.shape(), channel ? std::optional(channel->axis) : std::nullopt);
    const std::uint64_t wanted = channel ? channel->index : 0;
    bool touched = false;
    runs.forEachRun(piece, [&](std::uint64_t number, auto, auto) { touched = touched || number == wanted; });
    if (!touched) {
        return;
    }
    forEachBlock<double>(pair, piece, [&](Stretch block, const double* a, const double* b) {
        runs.forEachRun(block, [&](std::uint64_t number, std::size_t offset, std::size_t count) {
            for (std::size_t i = offset; number == wanted && i < offset + count; ++i) {
                visit(Sample{block.first + i, a[i], b[i]});
            }
        });
    });
}

/// Keeps the pairs that differ most. Among equals the earlier one wins.
class WorstSamples {
public:
    explicit WorstSamples(std::size_t most) : m_most(most) {}

    void offer(const Sample& sample, double difference, DifferenceMode mode)
    {
        const double distance = std::abs(sample.candidate - sample.reference);
        Badness badness{1, mode == DifferenceMode::Relative ? difference : distance, distance};
        if (!std::isfinite(sample.reference) || !std::isfinite(sample.candidate)) {
            const bool same =
                sample.reference == sample.candidate || (std::isnan(sample.reference) && std::isnan(sample.candidate));
            badness = {same ? 0 : std::isfinite(sample.reference) ? 4 : 3, 0, 0};
        } else if (mode == DifferenceMode::PassFail && difference > 0) {
            badness = {2, distance, 0};
        }
        if (badness > m_least) {
            keep({badness, sample});
        }
    }

    void add(const WorstSamples& later)
    {
        std::ranges::for_each(later.m_kept, [&](const Entry& entry) { keep(entry); });
    }

    std::vector<Sample> finish()
    {
        trim();
        std::vector<Sample> samples(m_kept.size());
        std::ranges::transform(m_kept, samples.begin(), &Entry::sample);
        return samples;
    }

private:
    using Badness = std::tuple<int, double, double>;
    struct Entry {
        Badness badness;
        Sample sample;
    };

    void keep(const Entry& entry)
    {
        m_kept.push_back(entry);
        if (m_kept.size() > 2 * m_most) {
            trim();
        }
    }

    void trim()
    {
        std::ranges::stable_sort(m_kept, std::greater(), &Entry::badness);
        if (m_kept.size() > m_most) {
            m_least = m_kept[m_most].badness;
            m_kept.resize(m_most);
        }
    }

    std::size_t m_most;
    /// At first, that of a pair of equal values.
    Badness m_least{1, 0, 0};
    std::vector<Entry> m_kept;
};

/// What the first pass finds, which the bins of the second depend on.
struct Survey {
    WorstSamples worst;
    Range reference = emptyRange;
    Range candidate = emptyRange;
    Range difference = emptyRange;
    double sum = 0;
    std::uint64_t finite = 0;
    std::uint64_t notFinite = 0;
};

Survey surveyOf(const LayerPair& pair, const StatisticsRequest& request, Progress& progress)
{
    const auto measurePiece = [&](Stretch piece) {
        Survey part{WorstSamples(request.worstCount)};
        forEachSample(pair, piece, request.channel, [&](const Sample& sample) {
            const double difference = differenceOf(sample.reference, sample.candidate, request.mode, request.tolerance);
            part.reference.includeFinite(sample.reference);
            part.candidate.includeFinite(sample.candidate);
            part.difference.includeFinite(difference);
            ++(std::isfinite(difference) ? part.finite : part.notFinite);
            part.sum += std::isfinite(difference) ? difference : 0;
            part.worst.offer(sample, difference, request.mode);
        });
        return part;
    };
    Survey all{WorstSamples(request.worstCount)};
    foldPieces(pair.count(), progress, measurePiece, [&](const Survey& part) {
        all.worst.add(part.worst);
        all.reference.include(part.reference);
        all.candidate.include(part.candidate);
        all.difference.include(part.difference);
        all.sum += part.sum;
        all.finite += part.finite;
        all.notFinite += part.notFinite;
    });
    return all;
}

int binOf(double value, const Range& range, int bins)
{
    // Halves, so that the width of the widest range is still finite.
    const double place = (value / 2 - range.low / 2) / (range.high / 2 - range.low / 2) * bins;
    return place > 0 ? static_cast<int>(std::min<double>(place, bins - 1)) : 0;
}

void fillBins(const LayerPair& pair, const StatisticsRequest& request, Statistics& result, Progress& progress)
{
    using Counts = std::vector<std::uint64_t>;
    Histogram& histogram = result.histogram;
    Density& density = result.density;
    histogram.counts.resize(request.histogramBins);
    density.counts.resize(static_cast<std::size_t>(density.bins) * density.bins);
    const auto measurePiece = [&](Stretch piece) {
        std::pair part(Counts(histogram.counts.size()), Counts(density.counts.size()));
        forEachSample(pair, piece, request.channel, [&](const Sample& sample) {
            const double difference = differenceOf(sample.reference, sample.candidate, request.mode, request.tolerance);
            if (std::isfinite(difference)) {
                ++part.first[binOf(difference, histogram.range, request.histogramBins)];
            }
            if (std::isfinite(sample.reference) && std::isfinite(sample.candidate)) {
                ++part.second[binOf(sample.candidate, density.range, density.bins) * density.bins +
                              binOf(sample.reference, density.range, density.bins)];
            }
        });
        return part;
    };
    foldPieces(pair.count(), progress, measurePiece, [&](const std::pair<Counts, Counts>& part) {
        std::ranges::transform(histogram.counts, part.first, histogram.counts.begin(), std::plus());
        std::ranges::transform(density.counts, part.second, density.counts.begin(), std::plus());
    });
}

} // namespace

Result<std::vector<ChannelFigures>> channelFigures(const LayerPair& pair, int axis, const Tolerance& tolerance,
                                                   Progress& progress)
{
    return guarded([&] {
        requireAxis(pair, axis);
        if (pair.shape()[axis] > limits::channels) {
            throwFailure("Axis {} is longer than the limit of {} channels.", axis, limits::channels);
        }
        const auto sums = sumByChannel<Figures, double>(
            pair, axis, progress, [&](Figures& figures, const double* a, const double* b, std::size_t count) {
                figures += figuresOf(a, b, count, tolerance);
            });
        pair.checkUnchanged();
        double mean = 0;
        for (const Figures& figures : sums) {
            mean += figures.referenceEnergy / static_cast<double>(sums.size());
        }
        std::vector<ChannelFigures> channels;
        for (std::int64_t i = 0; i < std::ssize(sums) && pair.count() > 0; ++i) {
            channels.push_back({i, sums[i], channelScore(sums[i].referenceEnergy, mean, sums[i].errorEnergy)});
        }
        std::ranges::stable_sort(channels, std::greater(), [](const ChannelFigures& channel) {
            return std::pair(channel.figures.newNan + channel.figures.newInf, -channel.score);
        });
        return channels;
    });
}

Result<std::vector<AxisEnergies>> errorAlongAxes(const LayerPair& pair, Progress& progress)
{
    return guarded([&] {
        LayerSums sums = sumsOf(pair, longAxes(pair.shape()), {}, progress);
        pair.checkUnchanged();
        return std::move(sums.axes);
    });
}

Result<Statistics> statisticsOf(const LayerPair& pair, const StatisticsRequest& request, Progress& progress)
{
    return guarded([&] {
        if (request.channel) {
            requireAxis(pair, request.channel->axis);
        }
        Survey survey = surveyOf(pair, request, progress);
        const auto orZero = [](const Range& range) { return range == emptyRange ? Range() : range; };
        Range both = survey.reference;
        both.include(survey.candidate);
        const double mean = survey.sum / static_cast<double>(std::max<std::uint64_t>(survey.finite, 1));
        Statistics result{orZero(survey.reference), orZero(survey.candidate),
                          Histogram{orZero(survey.difference), {}, mean, survey.notFinite},
                          Density{orZero(both), request.densityBins}, survey.worst.finish()};
        fillBins(pair, request, result, progress);
        pair.checkUnchanged();
        return result;
    });
}

Result<> forEachError(const LayerPair& pair, const Tolerance& tolerance, std::uint64_t most, Progress& progress,
                      const std::function<void(const Sample&)>& visit)
{
    return guarded([&] {
        for (std::uint64_t first = 0; first < pair.count() && most > 0; first += blockValues) {
            progress.stopIfCancelled();
            const Stretch block{first, std::min<std::uint64_t>(blockValues, pair.count() - first)};
            forEachSample(pair, block, std::nullopt, [&](const Sample& sample) {
                if (most > 0 && judge(sample.reference, sample.candidate, tolerance) == ValueVerdict::Error) {
                    --most;
                    visit(sample);
                }
            });
        }
        pair.checkUnchanged();
    });
}

} // namespace assay::compare
