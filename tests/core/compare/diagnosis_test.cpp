// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/rounding.h"
#include "core/graph/graph.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/test.h"

#include <bit>
#include <cmath>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;
using tensors::Order;

namespace {

const Strings unsortedNames{"stem", "b", "a", "d", "c", "f", "e", "head"};

/// Flat layers with exactly these SNRs against those of chainOf({}). An SNR of -Inf gives Inf, and NaN NaN.
tensors::DumpPtr chainOf(const Doubles& snrs, const Strings& names = unsortedNames, Order order = Order::AsSaved)
{
    std::vector<tensors::Layer> layers;
    for (std::size_t i = 0; i < (snrs.empty() ? names.size() : snrs.size()); ++i) {
        Floats values = randomFloats(64, 5);
        for (float& value : values) {
            value *= snrs.empty() ? 1 : static_cast<float>(1 + std::pow(10, -snrs[i] / 20));
        }
        layers.push_back(floatLayer(names[i], {64}, values));
    }
    return dumpOfLayers(layers, order);
}

Strings suspectsOf(const Comparison& comparison)
{
    Strings found;
    for (const Drop& drop : comparison.diagnosis.suspects) {
        found.push_back(fmt::format("{} {:.0f}", comparison.layers[drop.layer].name(), drop.decibels));
    }
    return found;
}

Comparison diagnosed(const Doubles& snrs, const Strings& names = unsortedNames)
{
    return comparisonOf({chainOf({}, names), chainOf(snrs, names)});
}

} // namespace

class DiagnosisTest : public QObject {
    Q_OBJECT

private slots:
    void suspectsFallBelowTheCapAndAllEarlierLayers()
    {
        QCOMPARE(suspectsOf(diagnosed({120, 70, 50, 65, 49, 20, 20, 20})), (Strings{"f 29", "a 16"}));
        const Comparison gradual = diagnosed({120, 60, 46, 40, 35, 30, 25, 20});
        QCOMPARE(gradual.diagnosis.verdict, DumpVerdict::Gradual);
        QCOMPARE(gradual.diagnosis.largestDrops.at(0).layer, 2U);
        QCOMPARE(comparisonOf({chainOf({}), chainOf({})}).diagnosis.verdict, DumpVerdict::Agree);
        QCOMPARE(comparisonOf({chainOf({}), chainOf({}, {"other"})}, {.match = MatchMode::Names}).diagnosis.verdict,
                 DumpVerdict::Unpaired);
    }

    void suspectsAreSoughtOnlyBeforeInfAndNan()
    {
        const Comparison comparison = diagnosed({70, 70, -INFINITY, 10, NAN, 10, 10, 10});
        QCOMPARE(suspectsOf(comparison), Strings{"a 0"});
        QCOMPARE(comparison.diagnosis.headline, "Inf first appears at a, and NaN at c.");
        QCOMPARE(suspectsOf(diagnosed({70, 30, NAN})), (Strings{"b 36", "a 0"}));
    }

    void anOverflowOutranksNoiseThatHeals()
    {
        const Floats values = randomFloats(64, 5);
        const auto headlineAfter = [&](float noise) {
            const auto candidate = dumpOfLayers({floatLayer("stem", {64}, withNoise(values, 0.02F)),
                                                 floatLayer("b", {64}, withNoise(values, noise)),
                                                 floatLayer("a", {64}, Floats(64, INFINITY))});
            return comparisonOf({chainOf({}), candidate}).diagnosis.headline;
        };
        QCOMPARE(headlineAfter(0.0005F), "Inf first appears at a.");
        VERIFY_CONTAINS(headlineAfter(0.02F), "Divergence starts at stem");
    }

    void theHeadlineNamesLayerChannelAndKind()
    {
        const Floats values = randomFloats(8 * 36, 1);
        Floats faulty = withNoise(values, 1e-4F);
        std::for_each_n(faulty.begin() + 5 * 36, 36, [](float& value) { value *= 1.25F; });
        const tensors::Shape shape{1, 8, 6, 6};
        for (const tensors::Axes& axes : {tensors::Axes{0, 1, 2, 3}, {0, 2, 3, 1}}) {
            const auto dump = [&](const Floats& floats) {
                return dumpOfLayers(
                    {floatLayer("conv", tensors::permuted(shape, axes), transposedFloats(floats, shape, axes))});
            };
            QCOMPARE(comparisonOf({dump(values), dump(faulty)}).diagnosis.headline,
                     "Divergence starts at conv, channel 5: one channel, with a gain of 1.25.");
        }
    }

    void aDumpThatIsSortedOrBackwardsHasNoOrder()
    {
        const Doubles snrs{70, 70, 70, 30, 30, 30, 30, 30};
        const Comparison sorted = diagnosed(snrs, {"a", "b", "c", "d", "e", "f", "g", "h"});
        QCOMPARE(sorted.diagnosis.verdict, DumpVerdict::OrderUnknown);
        QCOMPARE(suspectsOf(sorted), Strings());
        QCOMPARE(diagnosed({snrs.rbegin(), snrs.rend()}).diagnosis.order, OrderSource::Unknown);
        QCOMPARE(suspectsOf(diagnosed(snrs, {"0_h", "1_g", "2_f", "3_e", "4_d", "5_c", "6_b", "7_a"})),
                 Strings{"3_e 36"});
        QCOMPARE(suspectsOf(diagnosed({70, 30, 30, 70, 70, 30, 30, 30}, {"l1.out", "l10.out", "l11.out", "l2.out",
                                                                         "l3.out", "l4.out", "l5.out", "l6.out"})),
                 Strings{"l4.out 36"});
    }

    void theCandidateOrTheUserMaySupplyTheOrder()
    {
        const auto reference = chainOf({}, {"a", "b", "stem"}, Order::None);
        const Comparison comparison = comparisonOf({reference, chainOf({70, 30, 29})});
        QCOMPARE(comparison.diagnosis.order, OrderSource::Candidate);
        QCOMPARE(comparison.layers[0].name(), "a");
        QCOMPARE(suspectsOf(comparison), Strings{"b 36"});
        QCOMPARE(suspectsOf(comparisonOf({reference, chainOf({70, 30, 29})}, {.order = OrderSource::Reference})),
                 Strings{"a 37"});
    }

    void aGraphMeasuresFromTheNearestScoredAncestors()
    {
        // b is a noisy side branch, which without the graph hides the fault at a.
        auto model = std::make_shared<graph::Graph>();
        model->inputs = {"stem"};
        model->nodes = {
            {"b", "Sigmoid", {"stem"}, {"side"}}, {"", "Pad", {"stem"}, {"hidden"}}, {"", "Conv", {"hidden"}, {"a"}}};
        const auto reference = chainOf({}, {"a", "b", "extra", "stem"}, Order::None);
        const auto candidate = chainOf({60, 50, 40});
        QCOMPARE(suspectsOf(comparisonOf({reference, candidate})), Strings());
        const Comparison comparison = comparisonOf({reference, candidate, nullptr, model});
        QCOMPARE(suspectsOf(comparison), Strings{"a 20"});
        QCOMPARE(comparison.layers[2].operatorType, "Conv");
        QCOMPARE(comparison.layers[3].name(), "extra");

        const Comparison other = comparisonOf({chainOf({}), candidate, nullptr, model});
        QCOMPARE(other.diagnosis.order, OrderSource::Reference);
        VERIFY_CONTAINS(other.notes.at(0), "not used");
    }

    void aBaselineShowsTheFirstLayerThatFallsBelowIt()
    {
        const auto baseline = chainOf({40, 35, 30, 25, 20});
        QCOMPARE(suspectsOf(comparisonOf({chainOf({}), chainOf({40, 33, 26, 10, 10}), baseline})), Strings{"a 4"});
        QCOMPARE(suspectsOf(comparisonOf({chainOf({}), baseline, baseline})), Strings());
        VERIFY_CONTAINS(
            comparisonOf({chainOf({}), baseline, chainOf({}, {"other"})}, {.match = MatchMode::Names}).notes.at(0),
            "not used");
    }

    void theHeadlineSaysHowFarABaselineCanBeTrusted()
    {
        const auto headlineOf = [](const Doubles& snrs) {
            return comparisonOf({chainOf({}), chainOf(snrs), chainOf({40, 35, 30})}).diagnosis.headline;
        };
        VERIFY_CONTAINS(headlineOf({40, 34.9, 30}), ". The candidate equals the baseline until b.");
        VERIFY_CONTAINS(headlineOf({40, 34.9, 20}), "a gain of 1.07. The candidate equals the baseline until b.");
        VERIFY_CONTAINS(headlineOf({41, 34, 20}), "may be chance");
        // The gain is that against the baseline: 1.1 / 1.032.
        QCOMPARE(headlineOf({40, 35, 20}), "Divergence starts at a: a gain of 1.07.");
    }

    void coarseValuesLowerTheCapWhateverTheirType()
    {
        const Floats values = randomFloats(500, 1);
        const auto capAfter = [&](float (*round)(float)) {
            Floats rounded(values.size());
            std::ranges::transform(values, rounded.begin(), round);
            return comparisonOf({dumpOfLayers({floatLayer("a", {500}, values)}),
                                 dumpOfLayers({floatLayer("a", {500}, rounded)})})
                .diagnosis.cap;
        };
        QCOMPARE(capAfter([](float x) { return std::bit_cast<float>(std::bit_cast<unsigned>(x) & ~0xffffU); }), 48);
        QCOMPARE(capAfter([](float x) { return std::round(x / 0.031F) * 0.031F; }), 48);
        QCOMPARE(capAfter([](float x) { return std::bit_cast<float>(std::bit_cast<unsigned>(x) & ~0x1fffU); }), 66);
        QCOMPARE(roundingOfValues(Doubles{0, 1, 0, 1}).precision, Precision::Unknown);
    }
};

ASSAY_TEST(DiagnosisTest)
#include "diagnosis_test.moc"
