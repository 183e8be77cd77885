// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/measure.h"

#include "core/compare/measuring/kernel.h"
#include "core/compare/measuring/pieces.h"

#include <cmath>

namespace assay::compare {
namespace {

/// A layer's figures, and the energies of its channels.
struct Energies {
    Figures figures;
    std::vector<double> signal;
    std::vector<double> error;
};

template <typename Value>
Energies energiesOfRuns(const LayerPair& pair, std::optional<int> axis, const Tolerance& tolerance, Progress& progress)
{
    const auto add = [&](Figures& sums, const Value* a, const Value* b, std::size_t count) {
        sums += figuresOf(a, b, count, tolerance);
    };
    Energies all;
    for (const Figures& channel : sumByChannel<Figures, Value>(pair, axis, progress, add)) {
        all.figures += channel;
        all.signal.push_back(channel.referenceEnergy);
        all.error.push_back(channel.errorEnergy);
    }
    return all;
}

/// For channels that change with every value. Rows of whole pixels are summed lane by lane.
template <typename Value>
Energies energiesOfPixels(const LayerPair& pair, std::size_t channels, const Tolerance& tolerance, Progress& progress)
{
    constexpr std::size_t shortestRow = 256;
    const std::size_t row = (shortestRow + channels - 1) / channels * channels;
    const auto measurePiece = [&](Stretch piece) {
        Energies part{{}, std::vector<double>(row), std::vector<double>(row)};
        forEachBlock<Value>(pair, piece, [&](Stretch block, const Value* a, const Value* b) {
            part.figures += figuresOf(a, b, block.count, tolerance);
            for (std::size_t done = 0, at = block.first % row; done < block.count; done += row - at, at = 0) {
                addSquares(a + done, b + done, std::min(row - at, block.count - done), &part.signal[at],
                           &part.error[at]);
            }
        });
        return part;
    };
    Energies all{{}, std::vector<double>(channels), std::vector<double>(channels)};
    foldPieces(pair.count(), progress, measurePiece, [&](const Energies& part) {
        all.figures += part.figures;
        for (std::size_t i = 0; i < row; ++i) {
            all.signal[i % channels] += part.signal[i];
            all.error[i % channels] += part.error[i];
        }
    });
    return all;
}

template <typename Value>
Energies energiesOf(const LayerPair& pair, std::optional<int> axis, const Tolerance& tolerance, Progress& progress)
{
    const ChannelRuns runs(pair.shape(), axis);
    return runs.length == 1 ? energiesOfPixels<Value>(pair, runs.channels, tolerance, progress)
                            : energiesOfRuns<Value>(pair, axis, tolerance, progress);
}

/// Beside a reference of zeros, mere rounding would score as the worst of faults and hide all that follows.
bool givesScore(const Figures& figures)
{
    constexpr double rounding = 1e-4;
    return figures.finite() > 0 && std::isfinite(figures.referenceEnergy) &&
           (figures.referenceEnergy > 0 || figures.absoluteMax == 0 || figures.absoluteMax > rounding);
}

} // namespace

Measurement measure(const LayerPair& pair, std::optional<int> channelAxis, const Tolerance& tolerance,
                    Progress& progress)
{
    const Energies all = pair.fitsFloat() ? energiesOf<float>(pair, channelAxis, tolerance, progress)
                                          : energiesOf<double>(pair, channelAxis, tolerance, progress);
    Measurement result{all.figures};
    if (!givesScore(all.figures)) {
        return result;
    }
    const double mean = all.figures.referenceEnergy / static_cast<double>(all.signal.size());
    const auto badness = [&](std::size_t c) { return all.error[c] / (mean > 0 ? all.signal[c] + mean : 1); };
    std::size_t worst = 0;
    for (std::size_t channel = 1; channel < all.signal.size(); ++channel) {
        worst = badness(channel) > badness(worst) ? channel : worst;
    }
    result.score = channelScore(all.signal[worst], mean, all.error[worst]);
    if (channelAxis && all.error[worst] > 0) {
        result.worstChannel = worst;
    }
    return result;
}

double channelScore(double signal, double meanSignal, double error)
{
    // A floor keeps drops finite where the reference is all zero.
    constexpr double lowest = -100;
    return error > 0 ? std::max(lowest, 10 * std::log10((signal + meanSignal) / 2 / error)) : INFINITY;
}

} // namespace assay::compare
