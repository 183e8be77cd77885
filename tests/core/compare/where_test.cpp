// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"
#include "core/compare/reports.h"
#include "tests/core/compare/made_runs.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::compare;
using namespace assay::test;
using tensors::Axes;
using tensors::Shape;

namespace {

const Shape sequenceShape{1, 96, 64};

/// Where the suspect is said to be wrong, if its values are doubled at these positions.
std::string whereDoubled(const std::function<bool(const Shape&)>& isWrong, const Shape& shape = sequenceShape)
{
    MadeRun run;
    run.add("embed", sequenceShape).add("norm", sequenceShape);
    run.add("attn", shape, [&](float x, const Shape& at) { return isWrong(at) ? 2 * x : x; });
    return describeWhere(run.compared().diagnosis.suspects.at(0).where);
}

/// Layers of one shape, each of which the candidate stores with these axes.
MadeRun storedWith(const Shape& shape, const std::vector<Axes>& layouts)
{
    MadeRun run;
    for (const Axes& axes : layouts) {
        const std::string name = fmt::format("conv{}", run.reference.size());
        const Floats values = randomFloats(tensors::elementCount(shape), static_cast<unsigned>(run.reference.size()));
        run.add(floatLayer(name, shape, values),
                floatLayer(name, tensors::permuted(shape, axes), transposedFloats(values, shape, axes)));
    }
    return run;
}

} // namespace

class WhereTest : public QObject {
    Q_OBJECT

private slots:
    void theWrongIndicesOfASequenceAreNamed()
    {
        QCOMPARE(whereDoubled([](const Shape& at) { return at[2] == 37; }), "feature 37");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[1] >= 64; }), "from token 64 on");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[1] > 0; }), "all tokens but the first");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[2] % 2 == 1; }), "the odd features");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[1] == 5 && at[2] < 3; }), "token 5; features 0 to 2");
        QCOMPARE(whereDoubled([](const Shape& at) { return (0b1011010 >> (at[2] / 8) & 1) != 0; }),
                 "heads 1, 3, 4 and 6 (8 features each)");
        QCOMPARE(whereDoubled([](const Shape&) { return true; }), "");
    }

    void headsAreFoundOnEitherSideOfTheTokens()
    {
        QCOMPARE(whereDoubled([](const Shape& at) { return at[1] == 2; }, {1, 4, 96, 16}), "head 2");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[2] == 2; }, {1, 96, 4, 16}), "head 2");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[3] >= 90; }, {1, 2, 96, 96}), "from key 90 on");
        QCOMPARE(whereDoubled([](const Shape& at) { return at[2] == 6; }, {1, 8, 7, 9}), "row 6");
    }

    void aConvolutionOverASequenceHasChannels()
    {
        const auto fault = [](float x, const Shape& at) { return at[1] == 5 ? 2 * x : x; };
        VERIFY_CONTAINS(
            MadeRun().add("conv", {1, 24, 96}, fault).add("a", sequenceShape).add("b", sequenceShape).headline(),
            "conv, channel 5");
    }

    void oneChannelMayStandOutAmongThoseThatAreWrong()
    {
        const auto fault = [](float x, const Shape& at) { return at[1] == 5 ? 2 * x : (at[1] == 9 ? 1.2F * x : x); };
        VERIFY_CONTAINS(MadeRun().add("stem", {1, 24, 7, 9}).add("conv", {1, 24, 7, 9}, fault).headline(),
                        "conv, channels 5 and 9: mostly one channel, with a gain of 2");
    }

    void eachSquareMapShowsWhereItsChannelsLie()
    {
        const Comparison comparison =
            MadeRun().add("conv", {1, 12, 8, 8}).add("norm", {1, 8, 8, 12}).add("fc", {1, 8, 8, 48}).compared();
        QVERIFY(comparison.layers[0].channelAxis == 1 && comparison.layers[1].channelAxis == 3);
    }

    void eachTokenHasAScore()
    {
        const auto late = [](float x, const Shape& at) { return at[1] == 599 ? -x : x; };
        const LayerResult layer = MadeRun().add("a", {1, 600, 8}).add("b", {1, 600, 8}, late).compared().layers[1];
        QCOMPARE(layer.tokensPerCell, 3);
        QVERIFY(layer.tokenScores.size() == 200 && layer.tokenScores[198] > 60 && layer.tokenScores[199] < 3);
    }

    void aLayerTooLargeToReadAgainIsSampledForItsKind()
    {
        const auto oneChannel = [](float x, const Shape& at) { return at[1] == 7 ? 1.25F * x : x; };
        QCOMPARE(MadeRun().add("big", {1, 12, 300, 300}, oneChannel).headline(),
                 "Divergence starts at big, channel 7: one channel, with a gain of 1.25.");
    }

    void valuesInAnotherOrderAreToldFromOtherValues()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const Floats values = randomFloats(96, seed);
            const auto kindOf = [&](const Floats& other) {
                return MadeRun()
                    .add(floatLayer("q", {12, 8}, values), floatLayer("q", {12, 8}, withNoise(other, 0.003F)))
                    .compared()
                    .diagnosis.suspects.at(0)
                    .difference.kind;
            };
            QCOMPARE(kindOf(transposedFloats(values, {12, 2, 4}, {0, 2, 1})), DifferenceKind::Reordered);
            QCOMPARE(kindOf(randomFloats(96, seed + 100)), DifferenceKind::Unclear);
        }
    }

    void smallValuesThatShareAScaleWithLargeOnesAreLost()
    {
        const Shape shape{1, 12, 50};
        Floats values = randomFloats(600, 1);
        Floats codes(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] *= i < 200 ? 100 : 0.1F;
            codes[i] = std::round(values[i] / 2.5F) * 2.5F;
        }
        QCOMPARE(MadeRun().add(floatLayer("out", shape, values), floatLayer("out", shape, codes)).headline(),
                 "Divergence starts at out, rows 4 to 11: all values zero.");
    }

    void aDumpHasOneLayout()
    {
        const Axes asIs{0, 1, 2, 3};
        const Axes last{0, 2, 3, 1};
        const Axes swapped{0, 3, 2, 1};
        for (const Shape& shape : {Shape{1, 4, 6, 6}, Shape{1, 4, 6, 10}, Shape{1, 6, 6, 6}}) {
            QCOMPARE(storedWith(shape, {last, last, last}).verdict(), "agree");
            // Runtimes leave the input as they were given it.
            QCOMPARE(storedWith(shape, {asIs, last, last, last}).verdict(), "agree");
            const Comparison faulty = storedWith(shape, {last, last, swapped, swapped, swapped}).compared();
            QCOMPARE(faulty.diagnosis.startsAt, 2U);
            QCOMPARE(faulty.diagnosis.suspects.at(0).difference.kind, DifferenceKind::Reordered);
            QCOMPARE(checkGates(faulty, {.minSnr = 40}).at(0).layer, 2U);
        }
        QCOMPARE(storedWith({1, 4, 6, 10}, {asIs, last, asIs, last, asIs}).verdict(), "agree");
        QCOMPARE(storedWith({1, 4, 6, 10}, {asIs, asIs, {0, 1, 3, 2}}).compared().diagnosis.startsAt, 2U);
    }
};

ASSAY_TEST(WhereTest)
#include "where_test.moc"
