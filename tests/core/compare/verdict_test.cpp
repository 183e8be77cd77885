// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"
#include "tests/core/compare/made_runs.h"
#include "tests/support/test.h"

#include <numeric>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;

namespace {

const tensors::Shape mapShape{1, 8, 6, 6};

/// A layer for each gain, named so that their order is not alphabetical.
MadeRun runWithGains(const Floats& gains, int bits = 10)
{
    MadeRun run{bits};
    for (const float gain : gains) {
        run.add(fmt::format("{}{}", run.reference.size() % 2 == 0 ? "relu" : "conv", run.reference.size()), mapShape,
                gainOf(gain));
    }
    return run;
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void roundingAloneIsAgreement()
    {
        QCOMPARE(runWithGains({1, 1, 1}).headline(),
                 "The sides agree in 3 layers, as far as float16 allows: the SNR is 74 dB at the end.");
        VERIFY_CONTAINS(runWithGains({1, 1, 1}, 7).headline(), "as far as bfloat16 allows");
    }

    void theSameLossIsGradualInFloat16AndAgreementInBfloat16()
    {
        const Floats gains{1, 1.001F, 1.002F, 1.004F, 1.007F, 1.007F};
        const Diagnosis diagnosis = runWithGains(gains).compared().diagnosis;
        QCOMPARE(diagnosis.verdict, DumpVerdict::Gradual);
        QVERIFY(!diagnosis.startsAt && diagnosis.suspects.empty() && diagnosis.nextStep == NextStep::AddModel);
        QCOMPARE(runWithGains(gains, 7).verdict(), "agree");
    }

    void theStartIsTheEarliestSuspectHoweverManyAreLarger()
    {
        const Comparison comparison = runWithGains({1, 1.004F, 1.04F, 1.4F, 5, 41}).compared();
        QCOMPARE(comparison.diagnosis.startsAt, 1U);
        QCOMPARE(comparison.diagnosis.suspects.size(), 3U);
        VERIFY_CONTAINS(comparison.diagnosis.headline, "starts at conv1: a gain of 1.004. A larger fault follows at ");
    }

    void aStepThatLastsIsAFaultAndOneThatPassesIsRounding()
    {
        QCOMPARE(runWithGains({1, 1, 1, 1.02F, 1.02F, 1.02F, 1.02F}, 7).compared().diagnosis.startsAt, 3U);
        QCOMPARE(runWithGains({1, 1, 1, 1.02F, 1.004F, 1.004F, 1.004F}, 7).verdict(), "agree");
    }

    void aDumpThatStartsWithItsInputIsNotBackwards()
    {
        MadeRun run = runWithGains({1.5, 1.5, 1.5, 1.5, 1.01F, 1.01F, 1.001F, 1.001F, 1, 1});
        QCOMPARE(run.verdict(), "order-unknown");
        run.reference.insert(run.reference.begin(), indexLayer("input_ids", {2}, {4, 7}));
        run.candidate.insert(run.candidate.begin(), run.reference[0]);
        QCOMPARE(run.compared().diagnosis.order, OrderSource::Reference);
    }

    void aGainThatLeavesNoTraceMayHaveBeenCancelled()
    {
        QCOMPARE(runWithGains({1, 1.25, 1, 1}, 22).headline(),
                 "The dump is stale, or a later layer cancels a gain of 1.25: conv1 differs, yet all layers that "
                 "follow agree.");
    }

    void aSmallFaultShowsAfterALongStretchInFloat32()
    {
        Floats gains(12, 1);
        std::fill(gains.begin() + 8, gains.end(), 1.0002F);
        QCOMPARE(runWithGains(gains, 22).compared().diagnosis.startsAt, 8U);
        // From the first layers on, this is what float16 weights do.
        std::fill(gains.begin() + 1, gains.end(), 1.0002F);
        VERIFY_CONTAINS(runWithGains(gains, 22).headline(), "as far as float16 or TF32 arithmetic allows");
    }

    void aNoisyChannelHidesNoFaultInAWholeLayer()
    {
        MadeRun run;
        for (const float noise : {0.003F, 0.012F, 0.045F}) {
            run.add(fmt::format("n{}", run.reference.size()), {1, 256, 4, 4},
                    [=](float x, const tensors::Shape& at) { return at[1] == 3 ? x + noise * unrelatedTo(x, at) : x; });
        }
        QCOMPARE(run.add("scaled", mapShape, gainOf(1.05F)).headline(), "Divergence starts at scaled: a gain of 1.05.");
    }

    void aGainInOneFeatureShowsThroughRoundingThatANoisyOneDoesNot()
    {
        const auto verdictWith = [](const MadeRun::Fault& fault) {
            MadeRun run{7};
            run.add("embed", {1, 32, 16}, [](float x, const auto& at) { return x + 0.02F * unrelatedTo(x, at); });
            return run.add("fc", {1, 32, 16}, [&](float x, const auto& at) { return at[2] == 5 ? fault(x, at) : x; })
                .verdict();
        };
        QCOMPARE(verdictWith(gainOf(1.08F)), "diverges");
        QCOMPARE(verdictWith([](float x, const auto& at) { return x + 0.11F * unrelatedTo(x, at); }), "gradual");
    }

    void oneBadInputIsNotLostAmongManySoundOnes()
    {
        const MadeRun sound = runWithGains({1, 1, 1}, 7);
        const MadeRun faulty = runWithGains({1, 1.15F, 1.15F}, 7);
        Inputs inputs{dumpOfLayers(sound.reference), dumpOfLayers(sound.candidate)};
        for (int i = 0; i < 100; ++i) {
            inputs.pool.push_back(
                {std::to_string(i), inputs.reference, i == 70 ? dumpOfLayers(faulty.candidate) : inputs.candidate});
        }
        QCOMPARE(comparisonOf(inputs).diagnosis.headline,
                 "Divergence starts at conv1: a gain of 1.15. The worst input is 70.");
    }

    void otherInputsAreNotBlamedOnALayer()
    {
        const auto withFirst = [](const std::string& name, const tensors::Shape& shape) {
            return MadeRun().add(name, shape, gainOf(255)).add("conv", mapShape, unrelatedTo);
        };
        const Diagnosis diagnosis = withFirst("input_1:0", {1, 40}).compared().diagnosis;
        QCOMPARE(diagnosis.headline, "The two runs had different inputs. They differ at input_1:0: a gain of 255.");
        QVERIFY(!diagnosis.startsAt);
        QCOMPARE(withFirst("camera", {1, 3, 8, 8}).verdict(), "input-differs");
        QCOMPARE(withFirst("input_layernorm", {1, 40}).verdict(), "diverges");
        QCOMPARE(MadeRun()
                     .add(indexLayer("input_ids", {1, 3}, {1, 50, 7}), indexLayer("input_ids", {1, 3}, {1, 51, 7}))
                     .add("embed", {1, 3, 8}, unrelatedTo)
                     .verdict(),
                 "input-differs");
    }

    void aDifferenceThatNoLaterLayerSharesIsStale()
    {
        const auto relu = [](float x, const tensors::Shape&) { return std::max(x, 0.F); };
        MadeRun run = runWithGains({1}).add("norm", mapShape, relu).add("act", mapShape).add("pool", mapShape);
        QCOMPARE(run.verdict(), "stale");
        // A side branch may come first, and its harm later.
        QCOMPARE(run.add("sum", mapShape, gainOf(1.01F)).compared().diagnosis.startsAt, 1U);
    }

    void unpairedLayersWidenTheStart()
    {
        MadeRun run = runWithGains({1, 1, 1, 1, 2, 2});
        run.candidate.erase(run.candidate.begin() + 2, run.candidate.begin() + 4);
        QCOMPARE(run.headline(), "Divergence starts between conv1 and relu4: a gain of 2.");
        QCOMPARE(run.compared().diagnosis.suspects.at(0).unpairedBefore, (std::vector<std::size_t>{2, 3}));
    }

    void aFewPairsByChanceProveNothing()
    {
        for (const float gain : {1.F, 2.F}) {
            MadeRun run = runWithGains({gain, 1, 1, 1, 1});
            std::for_each(run.candidate.begin() + 1, run.candidate.end(), [](tensors::Layer& layer) {
                layer.name = "other" + std::to_string(std::hash<std::string>()(layer.name));
            });
            const Comparison comparison = run.compared();
            QCOMPARE(comparison.diagnosis.verdict, DumpVerdict::Unpaired);
            QVERIFY(!checkGates(comparison, {.minSnr = -10}).at(0).layer);
        }
        // A candidate that holds only a few layers is all there.
        MadeRun few = runWithGains({1, 1, 1, 1, 1});
        few.candidate.resize(1);
        QVERIFY(checkGates(few.compared(), {.minSnr = 40}).empty());
    }

    void anOutputOfAnotherSizeIsNoAgreement()
    {
        QCOMPARE(runWithGains({1, 1}).add(floatLayer("out", {2}, {1, 2}), floatLayer("out", {1}, {1})).headline(),
                 "The sides agree up to conv1, but the layers after it could not be compared.");
    }

    void withoutAnOrderSoundDumpsStillAgree()
    {
        const auto verdictOf = [](const MadeRun& run) {
            return comparisonOf({dumpOfLayers(run.reference, tensors::Order::None),
                                 dumpOfLayers(run.candidate, tensors::Order::None)})
                .diagnosis.verdict;
        };
        QCOMPARE(verdictOf(runWithGains({1, 1, 1})), DumpVerdict::Agree);
        QCOMPARE(verdictOf(runWithGains({1, 1.1F, 1})), DumpVerdict::OrderUnknown);
    }

    void indicesAreJudgedByWhatNoiseCanFlip()
    {
        std::vector<std::int64_t> indices(200);
        std::iota(indices.begin(), indices.end(), 0);
        const auto withWrong = [&](int count, int bits) {
            std::vector<std::int64_t> other = indices;
            std::fill_n(other.begin(), count, 777);
            return runWithGains({1}, bits).add(indexLayer("top", {200}, indices), indexLayer("top", {200}, other));
        };
        QCOMPARE(withWrong(2, 22).compared().diagnosis.startsAt, 1U);
        QCOMPARE(withWrong(2, 10).verdict(), "agree");
        VERIFY_CONTAINS(withWrong(150, 10).headline(), "Divergence starts at top");
        // Once they do harm, the indices are the start, and not the layer that gathers by them.
        QCOMPARE(withWrong(2, 10).add("gathered", mapShape, gainOf(2)).compared().diagnosis.startsAt, 1U);
    }

    void anErrorIsNoiseOnlyIfPrecisionExplainsIt()
    {
        const auto kindAfter = [](const MadeRun::Fault& fault) {
            return runWithGains(Floats(9, 1))
                .add("last", mapShape, fault)
                .compared()
                .diagnosis.suspects.at(0)
                .difference.kind;
        };
        QCOMPARE(kindAfter([](float x, const auto& at) { return x + 0.03F * unrelatedTo(x, at); }),
                 DifferenceKind::Unclear);
        QCOMPARE(kindAfter([](float x, const auto&) { return std::round(x * 8) / 8; }), DifferenceKind::Noise);
    }

    void errorsAreGivenInSteps()
    {
        const auto quantise = [](float x, const tensors::Shape&) { return std::round(x / 0.05F) * 0.05F; };
        const StepErrors steps = MadeRun{22}.add("q", {1, 8, 16, 16}, quantise).compared().layers[0].steps.value();
        QVERIFY(std::abs(steps.step - 0.05) < 1e-6 && std::abs(steps.rms - 0.29) < 0.01 && steps.largest < 0.501);
    }

    void anOwnErrorOverrulesTheDrop()
    {
        const MadeRun run = runWithGains({1, 2, 2, 2, 2});
        Inputs inputs{dumpOfLayers(run.reference), dumpOfLayers(run.candidate)};
        inputs.replay = [](Comparison& comparison, Progress&) {
            for (LayerResult& layer : comparison.layers) {
                layer.own = OwnError{.excess = layer.place == 2 ? 3.0 : layer.place == 4 ? 9.0 : -1.0};
            }
        };
        const Diagnosis diagnosis = comparisonOf(inputs).diagnosis;
        QCOMPARE(diagnosis.startsAt, 2U);
        QVERIFY(diagnosis.suspects.size() == 2 && diagnosis.suspects[0].layer == 4);
    }
};

ASSAY_TEST(VerdictTest)
#include "verdict_test.moc"
