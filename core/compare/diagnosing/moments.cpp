// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/moments.h"

#include "core/compare/measuring/pieces.h"

#include <array>
#include <cmath>
#include <random>

namespace assay::compare {
namespace {

void addToSaturation(Saturation& found, double held, double free, const Range& range)
{
    const bool low = held == range.low && free < held;
    if (std::isfinite(free) && (low || (held == range.high && free > held))) {
        (low ? found.below : found.above) += (free - held) * (free - held);
        found.beyond.includeFinite(free);
    }
}

/// For a few unrelated functions f, the sums of f(b) - f(a) and of its square.
struct Balances {
    static constexpr std::array waves{0.11, 0.19, 0.29, 0.43, 0.61};
    std::array<double, waves.size() + 1> sums{};
    std::array<double, waves.size() + 1> squares{};

    /// Takes values in units of their RMS.
    void add(double a, double b)
    {
        const auto addChange = [&](std::size_t i, double change) {
            sums[i] += change;
            squares[i] += change * change;
        };
        addChange(waves.size(), b - a);
        for (std::size_t i = 0; i < waves.size(); ++i) {
            const auto triangle = [&](double x) {
                const double turns = x * waves[i] + 0.3 * static_cast<double>(i);
                return std::abs(turns - std::floor(turns) - 0.5);
            };
            addChange(i, triangle(b) - triangle(a));
        }
    }

    Balances& operator+=(const Balances& other)
    {
        std::ranges::transform(sums, other.sums, sums.begin(), std::plus());
        std::ranges::transform(squares, other.squares, squares.begin(), std::plus());
        return *this;
    }
};

} // namespace

Moments& Moments::operator+=(const Moments& other)
{
    count += other.count;
    a += other.a;
    aa += other.aa;
    d += other.d;
    ad += other.ad;
    dd += other.dd;
    reference.include(other.reference);
    candidate.include(other.candidate);
    return *this;
}

double Moments::slope() const
{
    const double spread = aa - a * a / std::max(count, 1.0);
    return spread > 1e-12 * aa ? (ad - a * d / count) / spread : 0;
}

/// The sample is a short stretch from a random place in each of many equal parts.
template <typename Visit>
void MomentReader::forEachStretch(const Visit& visit) const
{
    constexpr std::uint64_t parts = 4096;
    constexpr std::uint64_t sampled = 256;
    const std::uint64_t count = m_pair.count();
    const std::uint64_t part = count / parts;
    if (part <= sampled) {
        return forEachBlock<double>(m_pair, {0, count}, visit);
    }
    std::mt19937_64 random;
    for (std::uint64_t i = 0; i < parts; ++i) {
        m_progress.stopIfCancelled();
        forEachBlock<double>(m_pair, {i * part + random() % (part - sampled + 1), sampled}, visit);
    }
}

std::vector<Moments> MomentReader::byChannel(std::optional<int> axis) const
{
    const ChannelRuns runs(m_pair.shape(), axis);
    std::vector<Moments> channels(runs.channels);
    forEachStretch([&](Stretch block, const double* a, const double* b) {
        runs.forEachRun(block, [&](std::uint64_t channel, std::size_t offset, std::size_t count) {
            Moments run;
            for (std::size_t i = offset; i < offset + count; ++i) {
                if (const double x = a[i], d = b[i] - x; std::isfinite(d)) {
                    run += {1, x, x * x, d, x * d, d * d, {x, x}, {b[i], b[i]}};
                }
            }
            channels[channel] += run;
        });
    });
    return channels;
}

std::array<Saturation, 2> MomentReader::saturations(const Moments& all) const
{
    std::array<Saturation, 2> found;
    forEachStretch([&](Stretch block, const double* a, const double* b) {
        for (std::size_t i = 0; i < block.count; ++i) {
            addToSaturation(found[0], a[i], b[i], all.reference);
            addToSaturation(found[1], b[i], a[i], all.candidate);
        }
    });
    return found;
}

/// Over a permutation, the changes of any function of the values cancel. Over other values, even of the same
/// distribution, they add up as a random walk does.
bool isReordered(const LayerPair& pair, const Figures& figures, Progress& progress)
{
    constexpr double fewestValues = 8;
    constexpr double shareOfWalk = 0.15;
    const auto count = static_cast<double>(figures.judged());
    const double walk = 2 * figures.referenceMax * std::sqrt(figures.errorEnergy);
    if (count < fewestValues || figures.referenceEnergy == 0 || figures.errorEnergy == 0 ||
        std::abs(figures.referenceEnergy - figures.candidateEnergy) > shareOfWalk * walk) {
        return false;
    }
    const double scale = std::sqrt(count / figures.referenceEnergy);
    const Balances balances = sumByChannel<Balances, double>(
        pair, std::nullopt, progress, [&](Balances& sums, const double* a, const double* b, std::size_t length) {
            for (std::size_t i = 0; i < length; ++i) {
                if (a[i] != b[i] && std::isfinite(a[i] - b[i])) {
                    sums.add(a[i] * scale, b[i] * scale);
                }
            }
        })[0];
    double walked = 0;
    for (std::size_t i = 0; i < balances.sums.size(); ++i) {
        walked += balances.squares[i] > 0 ? balances.sums[i] * balances.sums[i] / balances.squares[i] : 0;
    }
    return walked < shareOfWalk * shareOfWalk * static_cast<double>(balances.sums.size());
}

} // namespace assay::compare
