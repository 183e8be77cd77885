// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/colour_map.h"
#include "core/compare/diagnosing/classify.h"
#include "core/compare/slice.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/test.h"

#include <numeric>
#include <random>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;
using tensors::Shape;

namespace {

/// What a change to each value of a noisy candidate, by its channel, is taken for.
std::string kindOfChange(const std::function<float(float, int)>& change, bool inReference = false)
{
    Floats a = randomFloats(8 * 100, 1);
    Floats b = withNoise(a, 1e-3F);
    for (int i = 0; i < std::ssize(b); ++i) {
        b[i] = change(b[i], i / 100);
    }
    if (inReference) {
        a.swap(b);
    }
    Progress progress;
    const LayerPair pair = pairOfFloats({1, 8, 10, 10}, a, b);
    const Difference found = classify(pair, {sumsOf(pair, {}, {}, progress).figures, 1}, progress);
    return fmt::format("{}: {}", kindName(found.kind), found.description);
}

std::vector<std::uint64_t> placesOf(const std::vector<Sample>& samples)
{
    std::vector<std::uint64_t> places(samples.size());
    std::ranges::transform(samples, places.begin(), &Sample::index);
    return places;
}

} // namespace

class LayerTest : public QObject {
    Q_OBJECT

private slots:
    void eachKindOfDifferenceIsNamed()
    {
        QCOMPARE(kindOfChange([](float x, int) { return x; }), "noise: noise, 60 dB below the signal");
        QCOMPARE(kindOfChange([](float x, int) { return x * 1.02F; }), "gain: a gain of 1.02");
        QCOMPARE(kindOfChange([](float x, int) { return x - 0.25F; }), "offset: an offset of -0.25");
        QCOMPARE(kindOfChange([](float x, int) { return 2 * x + 1; }), "gain: a gain of 2 and an offset of 1");
        QCOMPARE(kindOfChange([](float x, int c) { return c == 2 ? 0 : x; }),
                 "one-channel: one channel, with all values zero");
        QCOMPARE(kindOfChange([](float x, int c) { return c == 2 ? x + 0.5F : x; }),
                 "one-channel: one channel, with an offset of 0.5");
        QCOMPARE(kindOfChange([](float x, int c) { return c < 3 ? -x : x; }),
                 "some-channels: 3 of 8 channels, with a gain of -1");
        QCOMPARE(kindOfChange([](float x, int c) { return c % 2 == 0 ? x * 1.1F : x * 0.9F; }),
                 "gain: a gain that differs from channel to channel");
        QCOMPARE(kindOfChange([](float x, int) { return std::max(x, 0.F); }), "relu: a ReLU in the candidate only");
        QCOMPARE(kindOfChange([](float x, int) { return std::max(x, 0.F); }, true),
                 "relu: a ReLU in the reference only");
        QCOMPARE(kindOfChange([](float x, int) { return std::min(x, 1.5F); }),
                 "clipping: the candidate is clipped at 1.5");
        QCOMPARE(kindOfChange([](float x, int) { return std::clamp(x, -1.F, 1.F); }),
                 "clipping: the candidate is clipped at -1 and 1");
        VERIFY_CONTAINS(kindOfChange([](float x, int) { return x > 2 ? INFINITY : x; }), "overflow: overflow to Inf");
        QCOMPARE(kindOfChange([](float x, int) { return std::sin(1000 * x); }),
                 "unclear: the values have little in common");
    }

    void everyCellKeepsTheLargestDifferenceOfItsValues()
    {
        std::mt19937 random(4);
        const Shape shape{3, 23, 5, 140};
        const Floats a = randomFloats(tensors::elementCount(shape), 1);
        const Floats b = withNoise(a, 0.1F);
        const LayerPair pair = pairOfFloats(shape, a, b);
        for (int trial = 0; trial < 60; ++trial) {
            const int rowAxis = static_cast<int>(random() % 4);
            const int columnAxis = (rowAxis + 1 + static_cast<int>(random() % 3)) % 4;
            const auto extent = [&] {
                return Extent{int(random() % 3), 1 + int(random() % 150), 1 + int(random() % 30)};
            };
            const SliceRequest request{
                {rowAxis, columnAxis, tensors::positionOf(random() % a.size(), shape)}, extent(), extent()};
            Progress progress;
            const Slice slice = orThrow(readSlice(pair, request, progress));
            QVERIFY(slice.rows <= request.rows.mostCells && slice.columns <= request.columns.mostCells);
            Doubles wanted(slice.cells.size());
            Shape at = request.plane.position;
            const auto end = [&](const Extent& e, int axis) { return std::min(shape[axis], e.first + e.count); };
            for (at[rowAxis] = slice.firstRow; at[rowAxis] < end(request.rows, rowAxis); ++at[rowAxis]) {
                for (auto& c = at[columnAxis] = slice.firstColumn; c < end(request.columns, columnAxis); ++c) {
                    const auto i = tensors::flatIndexOf(at, shape);
                    double& cell = wanted.at((at[rowAxis] - slice.firstRow) / slice.rowStep * slice.columns +
                                             (c - slice.firstColumn) / slice.columnStep);
                    cell = std::max(cell, std::abs(double(b[i]) - a[i]));
                }
            }
            for (std::size_t i = 0; i < wanted.size(); ++i) {
                QCOMPARE(std::abs(slice.cells[i].difference), wanted[i]);
                QCOMPARE(slice.cells[i].worst.candidate, b[slice.cells[i].worst.index]);
            }
        }
    }

    void tensorsOfAnyRankHaveAPlane()
    {
        QVERIFY(defaultPlane({1, 4, 4, 8}, 3, 9) == (Plane{1, 2, {0, 0, 1, 1}}));
        QVERIFY(defaultPlane({1, 8, 1, 1}, 1) == (Plane{std::nullopt, 1, {0, 0, 0, 0}}));
        Progress progress;
        QCOMPARE(readSlice(pairOfFloats({}, {1}, {3}), {defaultPlane({}, {})}, progress)->at(0, 0).difference, 2);
        QCOMPARE(readSlice(pairOfFloats({0, 3}, {}, {}), {defaultPlane({0, 3}, {})}, progress)->rows, 0);
        const auto folded = readSlice(pairOfFloats({3}, {1, 1, 1}, {INFINITY, NAN, 9}),
                                      {defaultPlane({3}, {}), {}, {0, 3, 1}}, progress);
        QCOMPARE(folded->at(0, 0).worst.index, 1U);
        VERIFY_FAILS(readSlice(pairOfFloats({1, 1}, {1}, {1}), {{std::nullopt, 1, {5, 0}}}, progress), "no such plane");
    }

    void statisticsCountEveryPairAndRankTheWorst()
    {
        using Places = std::vector<std::uint64_t>;
        const LayerPair pair = pairOfFloats({3, 2}, {100, 1, 1, 5, 2, NAN}, {104, 2, NAN, 5, 0, NAN});
        Progress progress;
        const Statistics all = orThrow(statisticsOf(pair, {.histogramBins = 3, .densityBins = 2}, progress));
        QVERIFY(all.histogram.range == (Range{-2, 4}) && all.reference == (Range{1, 100}));
        QCOMPARE(all.histogram.counts, (Places{1, 2, 1}));
        QCOMPARE(all.histogram.notFinite, 2U);
        QCOMPARE(all.histogram.mean, 0.75);
        QCOMPARE(all.density.counts, (Places{3, 0, 0, 1}));
        QCOMPARE(placesOf(all.worst), (Places{2, 0, 4, 1}));
        QCOMPARE(placesOf(statisticsOf(pair, {.mode = DifferenceMode::PassFail, .worstCount = 2}, progress)->worst),
                 (Places{2, 4}));
        QCOMPARE(placesOf(statisticsOf(pair, {Channel{1, 1}}, progress)->worst), Places{1});

        const auto rows = orThrow(channelFigures(pair, 0, {}, progress));
        QCOMPARE((Shape{rows.at(0).channel, rows.at(1).channel, rows.at(2).channel}), (Shape{1, 0, 2}));
        Places errors;
        VERIFY_OK(forEachError(pair, {}, 5, progress, [&](const Sample& sample) { errors.push_back(sample.index); }));
        QCOMPARE(errors, (Places{1, 4}));
    }

    void coloursSpanTheirRangeAndSetNanAndInfApart()
    {
        QCOMPARE(colourOf(ColourMap::Grey, -5, {0, 1}), 0xFF000000);
        QCOMPARE(colourOf(ColourMap::Grey, 0.5, {0, 1}), 0xFF808080);
        QCOMPARE(colourOf(ColourMap::Grey, 5, {0, 1}), 0xFFFFFFFF);
        QCOMPARE(colourOf(ColourMap::Viridis, NAN, {}), nanColour);
        QCOMPARE(colourOf(ColourMap::Viridis, -INFINITY, {}), infColour);
        QVERIFY(differenceRange(DifferenceMode::Signed, {-1, 3}) == (Range{-3, 3}));
    }
};

ASSAY_TEST(LayerTest)
#include "layer_test.moc"
