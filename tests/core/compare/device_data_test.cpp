// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/forms.h"
#include "core/graph/model_file.h"
#include "core/tensors/open_dump.h"
#include "tests/core/compare/made_pairs.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

using namespace assay;
using namespace assay::compare;
using namespace assay::test;
using tensors::CodeScale;
using tensors::Layer;
using tensors::Shape;

namespace {

Layer codesLayer(const Shape& shape, const Floats& values, double scale, int zeroPoint)
{
    std::string codes(values.size(), 0);
    std::ranges::transform(values, codes.begin(), [=](float value) {
        return static_cast<char>(std::clamp(std::lround(value / scale) + zeroPoint, -128L, 127L));
    });
    return {"a", tensors::ElementType::Int8, shape, ready(tensors::memoryBytes(codes))};
}

Comparison ofLayers(const Layer& reference, const Layer& candidate, Options options = {})
{
    return comparisonOf({dumpOfLayers({reference}), dumpOfLayers({candidate})}, std::move(options));
}

/// NCHW with a batch of two, as [N, C / block, H, W, block] with 7 in the padding. One block is channel-last.
Floats inBlocks(const Floats& values, std::int64_t channels, std::int64_t block)
{
    const std::int64_t blocks = (channels + block - 1) / block;
    const std::int64_t pixels = std::ssize(values) / 2 / channels;
    Floats stored(2 * blocks * pixels * block, 7);
    for (std::int64_t i = 0; i < std::ssize(values); ++i) {
        const std::int64_t channel = i / pixels % channels;
        stored[((i / pixels / channels * blocks + channel / block) * pixels + i % pixels) * block + channel % block] =
            values[i];
    }
    return stored;
}

} // namespace

class DeviceDataTest : public QObject {
    Q_OBJECT

private slots:
    void paddingAndBlocksAreUndoneOnEitherSide()
    {
        const Floats values = randomFloats(300, 1);
        const Layer plain = floatLayer("a", {2, 10, 3, 5}, values);
        for (const Layer& stored :
             {floatLayer("a", {2, 3, 3, 5, 4}, inBlocks(values, 10, 4)),
              floatLayer("a", {360}, inBlocks(values, 10, 4)), floatLayer("a", {2, 3, 5, 16}, inBlocks(values, 10, 16)),
              floatLayer("a", {480}, inBlocks(values, 10, 16))}) {
            const Comparison comparison = ofLayers(plain, stored);
            QCOMPARE(comparison.layers[0].figures.pass, 300U);
            QCOMPARE(comparison.layers[0].figures.absoluteMax, 0);
            VERIFY_CONTAINS(comparison.notes.at(0), "1 layer of the candidate");
        }
        QCOMPARE(ofLayers(floatLayer("a", {2, 3, 3, 5, 4}, inBlocks(values, 10, 4)), plain).layers[0].figures.pass,
                 300U);
    }

    void aFlatLayerIsInBlocksOnlyIfItsValuesSaySo()
    {
        const Floats values = randomFloats(240, 1);
        for (const Floats& stored : {values, inBlocks(values, 8, 4), inBlocks(values, 8, 8)}) {
            QCOMPARE(
                ofLayers(floatLayer("a", {2, 8, 3, 5}, values), floatLayer("a", {240}, stored)).layers[0].figures.pass,
                240U);
        }
    }

    void samplesAndWholeLayersAgreeOnEveryForm()
    {
        for (const Shape& stored :
             {Shape{2, 3, 3, 5, 4}, Shape{2, 16, 3, 5}, Shape{2, 10, 3, 8}, Shape{480}, Shape{2, 10, 3, 4, 5}}) {
            Floats indices(tensors::elementCount(stored));
            std::iota(indices.begin(), indices.end(), 0.F);
            const std::vector<Form> forms = possibleForms({2, 10, 3, 5}, stored);
            QVERIFY(!forms.empty());
            for (const Form& form : forms) {
                Doubles wanted(300);
                for (std::size_t i = 0; i < wanted.size(); ++i) {
                    wanted[i] = static_cast<double>(form.storedIndex(i));
                }
                QCOMPARE(valuesOfLayer(form.applyTo(floatLayer("a", stored, indices))), wanted);
            }
        }
    }

    void aLayerPastAFaultIsPaddedLikeTheOthers()
    {
        const Floats values = randomFloats(300, 1);
        const Comparison comparison = comparisonOf(
            {dumpOfLayers({floatLayer("a", {2, 10, 3, 5}, values), floatLayer("b", {1, 10}, randomFloats(10, 2))}),
             dumpOfLayers({floatLayer("a", {2, 3, 5, 16}, inBlocks(values, 10, 16)),
                           floatLayer("b", {1, 16}, randomFloats(16, 3))})});
        QCOMPARE(comparison.count(Status::Compared), 2U);
    }

    void anotherSizeIsNotTakenForPadding()
    {
        const auto statusOf = [](std::int64_t own, std::int64_t other, unsigned seed, Options options = {}) {
            Floats values = randomFloats(128, seed);
            values.resize(other);
            Floats wanted = randomFloats(128, 1);
            wanted.resize(own);
            return ofLayers(floatLayer("a", {1, own}, wanted), floatLayer("a", {1, other}, values), std::move(options))
                .layers[0]
                .status;
        };
        QCOMPARE(statusOf(60, 64, 1), Status::Compared);
        QCOMPARE(statusOf(60, 64, 1, {.findLayouts = false}), Status::SizeMismatch);
        QCOMPARE(statusOf(60, 64, 2), Status::SizeMismatch);
        QCOMPARE(statusOf(60, 61, 1), Status::SizeMismatch);
        QCOMPARE(statusOf(64, 60, 1), Status::SizeMismatch);
    }

    void aLastTokenIsComparedWithTheLastOfAll()
    {
        const Floats all = randomFloats(150, 1);
        const Layer tokens = floatLayer("a", {1, 3, 50}, all);
        for (const Shape& shape : {Shape{1, 1, 50}, Shape{1, 50}, Shape{50}}) {
            const Layer last = floatLayer("a", shape, {all.begin() + 100, all.end()});
            QCOMPARE(ofLayers(tokens, last).layers[0].figures.pass, 50U);
            VERIFY_CONTAINS(ofLayers(last, tokens).notes.at(0), "last token of 1 layer of the candidate");
        }
        QCOMPARE(ofLayers(tokens, floatLayer("a", {1, 50}, {all.begin(), all.begin() + 50})).layers[0].status,
                 Status::SizeMismatch);
    }

    void aFitFindsTheScaleDespiteClippingAndAWrongChannel()
    {
        const Shape shape{1, 8, 16, 16};
        const Floats values = randomFloats(2048, 1);
        Floats wrong = values;
        std::transform(wrong.begin(), wrong.begin() + 256, wrong.begin(), [](float value) { return value * 1.5F; });
        const Comparison comparison = ofLayers(floatLayer("a", shape, values), codesLayer(shape, wrong, 0.02, -20));
        const LayerResult& layer = comparison.layers[0];
        QVERIFY(std::abs(layer.candidate->step.value_or(0) / 0.02 - 1) < 0.002);
        VERIFY_CONTAINS(layer.candidate->conversion, "zero point of -20");
        QCOMPARE(layer.worstChannel, 0);
        VERIFY_CONTAINS(comparison.notes.at(0), "a fit, which hides a wrong gain");
    }

    void codesWithAFoldedReluPairWithTheRelu()
    {
        const Floats sums = randomFloats(500, 1);
        Floats active = sums;
        std::ranges::for_each(active, [](float& value) { value = std::max(value, 0.F); });
        Layer codes = codesLayer({500}, active, 0.02, -128);
        codes.name = "conv_quantized";
        const auto comparedWith = [&](const Floats& next) {
            return comparisonOf({dumpOfLayers({floatLayer("conv", {500}, sums), floatLayer("next", {500}, next)}),
                                 dumpOfLayers({codes})});
        };
        const Comparison folded = comparedWith(active);
        QVERIFY(folded.layers[0].status == Status::Missing && folded.layers[1].figures.snr() > 35);
        QCOMPARE(comparedWith(randomFloats(500, 2)).layers[0].status, Status::Compared);
    }

    void scalesThatAreNotUsedAreNamed()
    {
        const Floats values = randomFloats(500, 1);
        const Comparison comparison = ofLayers(floatLayer("a", {500}, values), codesLayer({500}, values, 0.03125, 3),
                                               {.scales = {{"a", {{0.03125}, {3}}}, {"cnov", {{1}, {0}}}}});
        VERIFY_CONTAINS(comparison.notes.at(1), "1 of the given scales was not used, such as that of cnov");
    }

    void aKnownScaleShowsTheGainThatAFitHides()
    {
        const Floats values = randomFloats(500, 1);
        const Layer reference = floatLayer("a", {500}, values);
        const Layer doubled = codesLayer({500}, values, 0.03125, 3);
        QVERIFY(ofLayers(reference, doubled).layers[0].figures.snr() > 35);
        QVERIFY(ofLayers(reference, doubled, {.scales = {{"a", {{0.0625}, {3}}}}}).layers[0].figures.snr() < 1);
        VERIFY_CONTAINS(ofLayers(reference, doubled, {.scales = {{"b", {{1}, {0}}}}}).notes.at(1), "None of the given");

        graph::Graph model{.nodes = {{"", "QuantizeLinear", {"a", "s", "z"}, {"q"}}, {"", "MaxPool", {"q"}, {"p"}}},
                           .inputs = {"a"},
                           .outputs = {"p"},
                           .initializers = {"s", "z"}};
        model.values["s"] = {"float32", Shape(), true, {}, {0.0625}};
        model.values["z"] = {"int8", Shape(), true, {-3}};
        const auto read = std::make_shared<const graph::Graph>(orThrow(graph::parseModel(serializeModel(model))));
        QVERIFY(scalesOf(*read).at("p") == (CodeScale{{0.0625}, {-3}, 1}));
        const Comparison comparison = comparisonOf({dumpOfLayers({reference}), dumpOfLayers({doubled}), nullptr, read});
        VERIFY_CONTAINS(comparison.layers[0].candidate->conversion, "the model's scale of 0.0625");
    }

    void wholeNumbersOnBothSidesAreNoCodes()
    {
        const Comparison comparison = ofLayers(floatLayer("a", {4}, {1, 2, 3, 4}), codesLayer({4}, {2, 4, 6, 8}, 1, 0));
        QCOMPARE(comparison.layers[0].figures.error, 4U);
    }

    void textHoldsCodesOnlyIfItsScaleIsClearlyAnother()
    {
        const Scratch scratch;
        Floats codes(40);
        std::iota(codes.begin(), codes.end(), 0.F);
        const Layer text = openedDump(scratch.write("a.csv", fmt::format("{}\n", fmt::join(codes, ",")))).layers.at(0);
        const auto errorsAgainst = [&](float scale) {
            Floats values = codes;
            std::ranges::for_each(values, [=](float& value) { value *= scale; });
            return ofLayers(floatLayer("a", {40}, values), text).layers[0].figures.error;
        };
        QCOMPARE(errorsAgainst(0.125), 0U);
        QCOMPARE(errorsAgainst(1.5), 39U);
    }

    void scalesReadAsPeopleSaveThem()
    {
        const auto read = [](const char* text) {
            const Scales scales = orThrow(parseScales(text));
            return Doubles{scales.at("a").scales.at(0), scales.at("a").zeroPoints.at(0), scales.at("b").scales.at(0),
                           scales.at("b").zeroPoints.at(0)};
        };
        for (const char* text :
             {"a,0.5,-3\nb,2", "Scales\r\nZero Point;Layer;Scale\r\n-3;a;0,5\r\n;b;2\r\n",
              R"({"a": [0.5, -3], "b": 2})",
              R"({"version": 1, "scales": {"a": {"scale": "0.5", "zeroPoint": -3}, "b": {"scale": [2, 3]}}})"}) {
            QVERIFY2(read(text) == (Doubles{0.5, -3, 2, 0}), text);
        }
        VERIFY_FAILS(parseScales("a,0,5,3"), "more cells");
        VERIFY_FAILS(parseScales("a,1\nb,-1"), "2: 'b' needs a scale");
        VERIFY_FAILS(parseScales("a,1\na,2"), "two different scales");
        VERIFY_FAILS(parseScales(R"({"a": {"scale": 1, "offset": -128}})"), "give its zero_point");
        VERIFY_FAILS(parseScales(R"({"version": 2, "scales": {}})"), "version 2");
        VERIFY_FAILS(parseScales(R"({"version": 2, "scales": [0.5, 0]})"), "version 2");
    }
};

ASSAY_TEST(DeviceDataTest)
#include "device_data_test.moc"
