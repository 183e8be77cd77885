// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/parallel.h"
#include "core/compare/measuring/kernel.h"
#include "core/compare/measuring/score.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/test.h"

#include <hwy/targets.h>

#include <cmath>
#include <numeric>
#include <random>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;

namespace {

template <typename Value>
Figures plainFigures(const std::vector<Value>& a, const std::vector<Value>& b, const Tolerance& tolerance)
{
    Figures figures;
    for (std::size_t i = 0; i < a.size(); ++i) {
        figures.add(a[i], b[i], tolerance);
    }
    return figures;
}

bool isClose(double a, double b, double scale)
{
    return a == b || std::abs(a - b) <= 1e-11 * scale + 1e-300 || !std::isfinite(scale);
}

bool agree(const Figures& a, const Figures& b)
{
    const auto exact = [](const Figures& f) {
        return std::tie(f.pass, f.error, f.nan, f.inf, f.newNan, f.newInf, f.unlike, f.absoluteMax, f.referenceMax);
    };
    return exact(a) == exact(b) && isClose(a.referenceEnergy, b.referenceEnergy, b.referenceEnergy) &&
           isClose(a.candidateEnergy, b.candidateEnergy, b.candidateEnergy) &&
           isClose(a.errorEnergy, b.errorEnergy, b.errorEnergy) &&
           isClose(a.absoluteSum, b.absoluteSum, b.absoluteSum) &&
           isClose(a.product, b.product, b.referenceEnergy + b.candidateEnergy);
}

/// A pair on or next to a bound, of any magnitude, or one with a special value.
template <typename Value>
std::pair<Value, Value> awkwardPair(std::mt19937& random, const Tolerance& tolerance)
{
    using Limits = std::numeric_limits<Value>;
    const std::array<Value, 8> special{0, -0.0, NAN, INFINITY, -INFINITY, Limits::max(), Limits::min(), 1};
    if (random() % 6 == 0) {
        return {special[random() % special.size()], special[random() % special.size()]};
    }
    const int lowest = Limits::min_exponent - Limits::digits;
    const std::array exponents{0, -12, lowest, lowest + static_cast<int>(random() % (Limits::max_exponent - lowest))};
    const auto a = std::ldexp(static_cast<Value>(static_cast<int>(random() % 4001) - 2000), exponents[random() % 4]);
    const double wide = a;
    const std::array bounds{wide * (100 - tolerance.percent) / 100, wide * (100 + tolerance.percent) / 100,
                            wide + tolerance.absolute};
    auto b = static_cast<Value>(bounds[random() % 3]);
    for (auto steps = random() % 3; steps > 0; --steps) {
        b = std::nextafter(b, random() % 2 == 0 ? Limits::max() : Limits::lowest());
    }
    return {a, b};
}

/// One awkward pair among clear ones, so that nothing else sends the kernel down its exact path.
template <typename Value>
std::string firstDisagreement()
{
    std::mt19937 random(7);
    for (int trial = 0; trial < 20000; ++trial) {
        const Tolerance tolerance{std::array{10.0, 10.0, 1.0, 0.0, 1e-13, 0.3, 100.0, 250.0}[random() % 8],
                                  std::array{0.0, 0.0, 0.125, 1e-30}[random() % 4]};
        std::vector<Value> a(1 + random() % 37);
        std::vector<Value> b(a.size());
        for (std::size_t i = 0; i < a.size(); ++i) {
            a[i] = static_cast<Value>(random() % 1000) / 7 - 70;
            b[i] = a[i] * (random() % 2 == 0 ? 1.02F : -4.5F);
        }
        const std::size_t at = random() % a.size();
        std::tie(a[at], b[at]) = awkwardPair<Value>(random, tolerance);
        if (!agree(figuresOf(a.data(), b.data(), a.size(), tolerance), plainFigures(a, b, tolerance))) {
            return fmt::format("{} against {} at {}% and {}", a[at], b[at], tolerance.percent, tolerance.absolute);
        }
    }
    return {};
}

} // namespace

class KernelTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("target");
        for (const auto target : hwy::SupportedAndGeneratedTargets()) {
            QTest::newRow(hwy::TargetName(target)) << static_cast<qint64>(target);
        }
    }

    void init()
    {
        QFETCH_GLOBAL(qint64, target);
        hwy::SetSupportedTargetsForTest(target);
    }

    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void floatsFollowThePlainLoop() { QCOMPARE(firstDisagreement<float>(), ""); }
    void doublesFollowThePlainLoop() { QCOMPARE(firstDisagreement<double>(), ""); }

    void allFloat16PatternsFollowThePlainLoop()
    {
        std::vector<std::uint16_t> patterns(65536 + 97);
        std::iota(patterns.begin(), patterns.end(), 0);
        const auto layerFrom = [&](std::size_t first) {
            const std::span<const std::uint16_t> part = std::span(patterns).subspan(first, 65536);
            return tensors::Layer{
                "a", tensors::ElementType::Float16, {65536}, tensors::ready(tensors::memoryBytes(part))};
        };
        Progress progress;
        const auto pair = LayerPair::open(layerFrom(0), layerFrom(97), {}, progress);
        QVERIFY(agree(sumsOf(*pair, {}, {}, progress).figures,
                      plainFigures(valuesOfLayer(layerFrom(0)), valuesOfLayer(layerFrom(97)), {})));
    }

    void theWorstChannelIsTheSameAlongAnyAxisAndOnAnyNumberOfThreads()
    {
        const tensors::Shape shape{3, 37, 53, 47};
        static const Floats a = randomFloats(tensors::elementCount(shape), 1);
        static const Floats noisy = withNoise(a, 0.01F);
        for (const int axis : {1, 3}) {
            Floats b = noisy;
            b[5] = NAN;
            Doubles signal(shape[axis]);
            double error = 0;
            for (std::size_t i = 0, stride = tensors::stridesOf(shape)[axis]; i < a.size(); ++i) {
                const std::size_t channel = i / stride % signal.size();
                b[i] *= channel == 29 ? 1.25F : 1;
                signal[channel] += i == 5 ? 0 : double(a[i]) * a[i];
                error += channel == 29 ? std::pow(double(a[i]) - b[i], 2) : 0;
            }
            const double mean = std::reduce(signal.begin(), signal.end()) / static_cast<double>(signal.size());
            const LayerPair pair = pairOfFloats(shape, a, b);
            const int threads = threadCount();
            Progress progress;
            setThreadCount(1);
            const LayerSums alone = sumsOf(pair, {axis}, {}, progress);
            setThreadCount(7);
            const LayerSums together = sumsOf(pair, {axis}, {}, progress);
            setThreadCount(threads);
            QVERIFY(alone.figures == together.figures && alone.axes[0].error == together.axes[0].error);
            QVERIFY(agree(alone.figures, plainFigures(a, b, {})));
            QCOMPARE(scoreOf(alone, axis).worstChannel, 29);
            QVERIFY(isClose(*scoreOf(alone, axis).decibels, 10 * std::log10((signal[29] + mean) / 2 / error), 100));
        }
    }
};

ASSAY_TEST(KernelTest)
#include "kernel_test.moc"
