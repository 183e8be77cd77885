// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"
#include "core/compare/pairing/link_order.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/test.h"

#include <climits>
#include <cmath>
#include <random>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;

namespace {

const tensors::Shape streamShape{1, 8, 6, 6};

Floats blend(Floats values, const Floats& added, float weight)
{
    std::ranges::transform(values, added, values.begin(), [=](float a, float b) { return a + weight * b; });
    return values;
}

/// A residual stream, in which each layer resembles its neighbours. From `faultAt` on, it carries an error.
std::vector<tensors::Layer> residualStream(const std::string& prefix, unsigned length, unsigned faultAt = UINT_MAX,
                                           float fault = 1)
{
    const std::size_t count = tensors::elementCount(streamShape);
    std::vector<tensors::Layer> layers;
    layers.reserve(length);
    Floats values = randomFloats(count, 1000);
    for (unsigned i = 0; i < length; ++i) {
        values =
            blend(blend(values, randomFloats(count, i), 0.6F), randomFloats(count, 2000), i == faultAt ? fault : 0);
        layers.push_back(floatLayer(prefix + std::to_string(i), streamShape, values));
    }
    return layers;
}

Floats floatsOf(const tensors::Layer& layer)
{
    const Doubles values = valuesOfLayer(layer);
    return {values.begin(), values.end()};
}

/// The partner of each layer of the reference, with a question mark if it is doubtful.
Strings pairedByValues(const std::vector<tensors::Layer>& reference, const std::vector<tensors::Layer>& candidate,
                       const NameMap& map = {}, MatchMode mode = MatchMode::Auto)
{
    Progress progress;
    Strings names;
    for (const Partner& partner :
         matchLayers(*dumpOfLayers(reference), *dumpOfLayers(candidate), map, mode, progress).partners) {
        names.push_back(partner.layer ? candidate[*partner.layer].name + (partner.doubtful ? "?" : "") : "");
    }
    return names;
}

} // namespace

class ByValuesTest : public QObject {
    Q_OBJECT

private slots:
    void unrelatedNamesPairPastAFault()
    {
        const Comparison comparison =
            comparisonOf({dumpOfLayers(residualStream("r", 8)), dumpOfLayers(residualStream("c", 8, 4, 0.5))});
        for (const LayerResult& layer : comparison.layers) {
            QCOMPARE(layer.partnerPlace, layer.place);
            QCOMPARE(layer.matchedBy, MatchedBy::Values);
            QCOMPARE(layer.likeness > 0.9999, layer.place < 4);
        }
        QCOMPARE(comparison.diagnosis.suspects.at(0).layer, 4U);
    }

    void theModeSaysWhenValuesCount()
    {
        QCOMPARE(pairedByValues(residualStream("r", 2), residualStream("c", 2), {}, MatchMode::Names), Strings(2));
        auto crossed = residualStream("r", 2);
        std::swap(crossed[0].name, crossed[1].name);
        QCOMPARE(pairedByValues(residualStream("r", 2), crossed), (Strings{"r0", "r1"}));
        QCOMPARE(pairedByValues(residualStream("r", 2), crossed, {}, MatchMode::Values), (Strings{"r1", "r0"}));
    }

    void aFoldedNormTakesTheConvolutionsName()
    {
        auto reference = residualStream("r", 5);
        auto candidate = residualStream("c", 5);
        candidate.erase(candidate.begin() + 1);
        reference[1].name = candidate[1].name = "conv";
        QCOMPARE(pairedByValues(reference, candidate), (Strings{"c0", "", "conv", "c3", "c4"}));
    }

    void orderAndLayoutDoNotMatter()
    {
        std::vector<tensors::Layer> reference;
        std::vector<tensors::Layer> candidate;
        Strings wanted;
        for (unsigned i = 0; i < 300; ++i) {
            const Floats values = randomFloats(tensors::elementCount(streamShape), i);
            reference.push_back(floatLayer(fmt::format("r{}", i), streamShape, values));
            candidate.push_back(
                floatLayer(fmt::format("c{}", i), {1, 6, 6, 8},
                           withNoise(transposedFloats(values, streamShape, {0, 2, 3, 1}), 0.1F, 500 + i)));
            wanted.push_back(candidate.back().name);
        }
        std::ranges::shuffle(candidate, std::mt19937(1));
        QCOMPARE(pairedByValues(reference, candidate), wanted);
    }

    void paddedCodesPairToo()
    {
        std::vector<tensors::Layer> candidate = residualStream("c", 4);
        for (tensors::Layer& layer : candidate) {
            Floats values = floatsOf(layer);
            values.resize(2 * values.size());
            std::string codes(values.size(), 0);
            std::ranges::transform(values, codes.begin(),
                                   [](float value) { return static_cast<char>(std::lround(value * 16) + 9); });
            layer = {layer.name, tensors::ElementType::Int8, {1, 16, 6, 6}, ready(tensors::memoryBytes(codes))};
        }
        for (const LayerResult& layer :
             comparisonOf({dumpOfLayers(residualStream("r", 4)), dumpOfLayers(candidate)}).layers) {
            QCOMPARE(layer.partnerPlace, layer.place);
            QVERIFY(layer.figures.snr() > 30);
        }
    }

    void aLayerBeatsItsScaledCopyAndTheFirstOfEqualOnesWins()
    {
        const Floats values = randomFloats(64, 1);
        QCOMPARE(pairedByValues({floatLayer("linear", {64}, values), floatLayer("block", {64}, values)},
                                {floatLayer("scaled", {64}, blend(values, values, 1)),
                                 floatLayer("same", {8, 8}, values), floatLayer("other", {3}, {1, 2, 3})})
                     .at(0),
                 std::string("same"));
    }

    void layersThatOnlyResembleEachOtherStayApart()
    {
        auto reference = residualStream("r", 6);
        auto candidate = residualStream("c", 7);
        const Floats input = randomFloats(200, 77);
        reference.insert(reference.begin() + 2, floatLayer("before", {200}, input));
        candidate.insert(candidate.begin() + 2, floatLayer("after", {200}, withNoise(input, 0.5F)));
        QCOMPARE(pairedByValues(reference, candidate), (Strings{"c0", "c1", "", "c2", "c3", "c4", "c5"}));
    }

    void onlyADifferenceThatVanishesShowsALookalike()
    {
        const auto fateOfSecond = [](const Doubles& distances) { return fatesOf(distances).at(1); };
        QCOMPARE(fateOfSecond({1e-5, 2e-5, 0.1, 0.1}), Fate::Usual);
        QCOMPARE(fateOfSecond({1e-5, 0.1, 1e-3, 1e-3, 1e-3}), Fate::Inherited);
        QCOMPARE(fateOfSecond({1e-5, 0.1, 1e-5, 1e-5, 0.05, 0.05}), Fate::Unclear);
        QCOMPARE(fateOfSecond({1e-5, 3e-3, 1e-3, 1e-5, 1e-5}), Fate::Inherited);
        QCOMPARE(fateOfSecond({1e-5, 0.1}), Fate::Unclear);
        QCOMPARE(fateOfSecond({1e-5, 0.1, 0.2, 2e-5, 3e-5}), Fate::Vanishes);
        QCOMPARE(fateOfSecond({0, 0.1, 0, 0, 0, 0, 0, 0, 0.2, 0.2}), Fate::Vanishes);
        QCOMPARE(fateOfSecond({1e-5, 0.1, 1e-5, 0, 0.2, 0.2, 0.2, 0, 0.1, 0.1, 0.1, 0, 0.1, 0.1, 0.1}), Fate::Unclear);
    }

    void unrelatedDumpsDoNotPair()
    {
        QCOMPARE(pairedByValues({floatLayer("a", {99}, randomFloats(99, 1)), floatLayer("b", {2}, {1, 2})},
                                {floatLayer("x", {99}, randomFloats(99, 2)), floatLayer("y", {2}, {1, 2})}),
                 Strings(2));
    }

    void whereValuesAreLostThePlacePairsWithDoubt()
    {
        auto candidate = residualStream("c", 4);
        for (const std::size_t i : {2, 3}) {
            candidate[i] = floatLayer(candidate[i].name, streamShape, Floats(candidate[i].count(), NAN));
        }
        QCOMPARE(pairedByValues(residualStream("r", 4), candidate), (Strings{"c0", "c1", "c2?", "c3?"}));
        candidate.erase(candidate.begin() + 2);
        QCOMPARE(pairedByValues(residualStream("r", 4), candidate), (Strings{"c0", "c1", "", "c3?"}));
    }

    void anExtraLayerDoesNotKeepAFaultyOneFromItsPlace()
    {
        auto candidate = residualStream("c", 12);
        candidate[3] = floatLayer("c3", streamShape, randomFloats(candidate[3].count(), 99));
        candidate.insert(candidate.begin() + 8, floatLayer("cast", {50}, randomFloats(50, 98)));
        QCOMPARE(pairedByValues(residualStream("r", 12), candidate).at(3), "c3?");
    }

    void aFaultyLayerPairsBesideASoundBranch()
    {
        auto reference = residualStream("r", 6);
        auto candidate = residualStream("c", 9, 3);
        reference.insert(reference.begin() + 2, floatLayer("keys", {200}, randomFloats(200, 77)));
        candidate.insert(candidate.begin() + 2, floatLayer("wrong", {200}, randomFloats(200, 78)));
        QCOMPARE(pairedByValues(reference, candidate).at(2), "wrong?");
    }

    void differentInputsPairByTheirPlace()
    {
        const auto run = [](const std::string& first, const tensors::Shape& shape, unsigned seed) {
            return dumpOfLayers({floatLayer(first, shape, randomFloats(288, seed)),
                                 floatLayer(first + "_fc", {99}, randomFloats(99, seed + 1))});
        };
        const auto verdictFor = [&](const tensors::Shape& shape) {
            return comparisonOf({run("pixel_values", streamShape, 1), run("t", shape, 3)}).diagnosis.verdict;
        };
        QCOMPARE(verdictFor({1, 6, 6, 8}), DumpVerdict::InputDiffers);
        QCOMPARE(verdictFor({1, 72, 2, 2}), DumpVerdict::Unpaired);
    }

    void aGateFailsIfTheLastLayersFindNoPartner()
    {
        auto reference = residualStream("r", 7);
        auto candidate = residualStream("c", 7);
        const auto breaches = [&] {
            return checkGates(comparisonOf({dumpOfLayers(reference), dumpOfLayers(candidate)}), {.minSnr = -10}).size();
        };
        QCOMPARE(breaches(), 0U);
        for (unsigned i = 0; i < 3; ++i) {
            reference.push_back(floatLayer(fmt::format("head{}", i), {200}, randomFloats(200, 70 + i)));
            candidate.push_back(floatLayer(fmt::format("t{}", i), {150}, randomFloats(150, 80 + i)));
        }
        QCOMPARE(breaches(), 1U);
    }

    void theMapCorrectsPairsAndKeepsThem()
    {
        const Inputs inputs{dumpOfLayers(residualStream("r", 5)), dumpOfLayers(residualStream("c", 5))};
        const NameMap saved = mapOfPairs(comparisonOf(inputs, {.map = {{"r0", {"c1"}}, {"r4", {}}}}));
        QVERIFY(saved == (NameMap{{"r0", {"c1"}}, {"r1", {"c0"}}, {"r2", {"c2"}}, {"r3", {"c3"}}, {"r4", {}}}));
        QVERIFY(mapOfPairs(comparisonOf(inputs, {.map = saved})) == saved);
    }
};

ASSAY_TEST(ByValuesTest)
#include "by_values_test.moc"
