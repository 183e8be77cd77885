// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"
#include "tests/core/compare/made_runs.h"
#include "tests/support/test.h"

#include <cfloat>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;

namespace {

/// The scores 1 and 2, which the candidate has as 1 and 2.02, beside one more value on each side.
Comparison besideScores(float reference, float candidate)
{
    return MadeRun()
        .add(floatLayer("s", {3}, {1, 2, reference}), floatLayer("s", {3}, {1, 2.02F, candidate}))
        .compared();
}

/// A run whose second sample is wrong from token 4 on, in a sequence and in its heads.
MadeRun runWithBadTail()
{
    const auto tailOn = [](int axis) {
        return [axis](float x, const tensors::Shape& at) { return at[0] == 1 && at[axis] >= 4 ? 3 * x : x; };
    };
    return MadeRun().add("embed", {2, 6, 8}).add("q", {2, 2, 6, 4}, tailOn(2)).add("out", {2, 6, 8}, tailOn(1));
}

} // namespace

class LeftOutTest : public QObject {
    Q_OBJECT

private slots:
    void anySpellingOfAMaskMeetsAnyOther()
    {
        const Floats spellings{-INFINITY, -FLT_MAX, -65504, -1e9F, -1e4F, -9984, -10003.5F};
        for (const float reference : spellings) {
            for (const float candidate : spellings) {
                const Comparison comparison = besideScores(reference, candidate);
                const Figures& figures = comparison.layers[0].figures;
                QVERIFY(std::abs(*figures.snr() - 40.97) < 0.01);
                QVERIFY(checkGates(comparison, {.maxErrorRate = 0, .minSnr = 40}).empty());
                Figures plain;
                plain.add(reference, candidate, {});
                QVERIFY(figures.pass == plain.pass + 2 && figures.error == plain.error && figures.inf == plain.inf);
            }
        }
    }

    void theSidesMustAgreeInKind()
    {
        for (const auto& [reference, candidate] : std::vector<std::pair<float, float>>{{-INFINITY, NAN},
                                                                                       {-INFINITY, INFINITY},
                                                                                       {-INFINITY, 0},
                                                                                       {INFINITY, 1e9F},
                                                                                       {NAN, 0},
                                                                                       {NAN, INFINITY},
                                                                                       {-FLT_MAX, NAN},
                                                                                       {-1e4F, 0},
                                                                                       {-70000, -INFINITY}}) {
            const Comparison comparison = besideScores(reference, candidate);
            QCOMPARE(checkGates(comparison, {.minSnr = 10}).size(), 1U);
            QCOMPARE(comparison.diagnosis.startsAt, 0U);
        }
        QVERIFY(checkGates(besideScores(NAN, NAN), {.minSnr = 10}).empty());
        QVERIFY(checkGates(besideScores(INFINITY, INFINITY), {.minSnr = 10}).empty());
    }

    void amongLargeValuesAnOverflowIsStillAnOverflow()
    {
        MadeRun run;
        run.add(floatLayer("a", {3}, {-40000, 50000, -65600}), floatLayer("a", {3}, {-40000, 50000, -INFINITY}));
        QCOMPARE(run.headline(), "Inf first appears at a.");
    }

    void anAttentionMaskLeavesPaddedTokensOut()
    {
        const auto withMask = [](const std::vector<std::int64_t>& mask) {
            const tensors::Layer layer = indexLayer("attention_mask", {2, 6}, mask);
            return runWithBadTail().add(layer, layer).compared();
        };
        const Comparison padded = withMask({1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0});
        QCOMPARE(padded.diagnosis.verdict, DumpVerdict::Agree);
        QCOMPARE(padded.layers[2].figures.error, 16U);
        QVERIFY(checkGates(padded, {.maxErrorRate = 0, .minSnr = 60}).empty());
        VERIFY_CONTAINS(withMask({1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1, 0}).diagnosis.headline, "at q, sample 1, token 4:");
    }

    void aSliceDoesSoByHand()
    {
        const auto verdictWithin = [](std::string_view text) {
            return runWithBadTail().compared({.slices = orThrow(parseSlices(text))}).diagnosis.verdict;
        };
        for (const char* text : {":, :4", "[:, 0:-2]", " Tokens = 0:4 ", "1=:4", "0", "sample=:1"}) {
            QVERIFY2(verdictWithin(text) == DumpVerdict::Agree, text);
        }
        for (const char* text : {"", ":", ":, :5", "token=-1", "token=50:60", "..., :2"}) {
            QVERIFY2(verdictWithin(text) == DumpVerdict::Diverges, text);
        }
        VERIFY_FAILS(parseSlices("0:8:2"), "neither an index nor a range");
        VERIFY_FAILS(parseSlices("tocken=1"), "'tocken' in the slice is no axis");
        VERIFY_FAILS(parseSlices(":, 4:2"), "keeps nothing");
        VERIFY_FAILS(parseSlices("1.5"), "not a whole number");
    }

    void float64HasTheSameFiguresAtAnyMagnitude()
    {
        for (const double size : {1e-305, 1e-162, 1.0, 1e170, 4e307}) {
            const Doubles reference{3 * size, -4 * size};
            const Doubles candidate{3.3 * size, -4.4 * size};
            MadeRun run;
            run.add(tensors::makeLayer("a", {2}, std::span(reference)),
                    tensors::makeLayer("a", {2}, std::span(candidate)));
            const LayerResult layer = run.compared().layers[0];
            QVERIFY(std::abs(*layer.figures.snr() - 20) < 1e-9 && std::abs(*layer.score - 20) < 1e-9);
            QCOMPARE(*layer.figures.cosine(), 1.0);
            QCOMPARE(*layer.figures.meanAbs() / size, 0.35);
            QCOMPARE(*layer.figures.rmse() / size, std::sqrt(0.125));
        }
    }
};

ASSAY_TEST(LeftOutTest)
#include "left_out_test.moc"
