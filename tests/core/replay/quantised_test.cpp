// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_models.h"
#include "tests/core/replay/replayed.h"

using namespace assay;
using namespace assay::test;
using example::Variant;

/// The example network, whose layers are computed without ONNX Runtime.
class QuantisedReplayTest : public QObject {
    Q_OBJECT

    static Layers layersOf(const std::vector<example::FeatureMap>& maps)
    {
        Layers layers(maps.size());
        std::ranges::transform(maps, layers.begin(), [](const example::FeatureMap& map) {
            return floatLayer(map.name, {map.shape.begin(), map.shape.end()}, map.values);
        });
        return layers;
    }

    /// The sound dump as far as this layer, which is spoiled.
    Layers endingAt(std::size_t layer, const Spoil& spoil) const
    {
        Layers layers(m_sound.begin(), m_sound.begin() + std::ptrdiff_t(layer));
        layers.push_back(spoiled(m_sound[layer], spoil));
        return layers;
    }

    Strings suspectsIn(const Layers& candidate, const runtime::Models& models) const
    {
        return suspectNames(
            replayed({m_reference.begin(), m_reference.begin() + std::ssize(candidate)}, candidate, models));
    }

    static Layers layersFrom(const graph::Model& model, const tensors::Layer& input)
    {
        Progress progress;
        return orThrow(runtime::Runtime().dumpLayers(model, {{"", {input}}}, false, progress)).front().layers;
    }

    float stepOf(std::size_t layer) const { return example::codesFor(m_maps[layer].values).scale; }

    std::vector<example::FeatureMap> m_maps;
    Layers m_reference;
    Layers m_sound;
    graph::ModelPtr m_float;
    graph::ModelPtr m_int8;

private slots:
    void initTestCase()
    {
        m_maps = example::runNetwork(Variant::Reference);
        m_reference = layersOf(m_maps);
        m_sound = layersOf(example::runNetwork(Variant::Quantised));
        m_float = orThrow(graph::Model::parse(floatModel(m_maps), "float.onnx"));
        m_int8 = orThrow(graph::Model::parse(quantisedModel(m_maps), "int8.onnx"));
    }

    void theDevicesFaultIsNamedWithEitherModel()
    {
        const Layers device = layersOf(example::runNetwork(Variant::Device));
        const Strings faulty{std::string(example::faultyLayer)};
        QCOMPARE(suspectsIn(device, {m_float}), faulty);
        const auto comparison = replayed(m_reference, device, {m_float, m_int8});
        QCOMPARE(suspectNames(comparison), faulty);
        QCOMPARE(comparison.diagnosis.suspects.front().channel, example::faultyChannel);
        VERIFY_CONTAINS(comparison.diagnosis.headline, "the device's fault, not quantisation's");
    }

    void aFaithfulDeviceLeavesTheHarmOfQuantisation()
    {
        QCOMPARE(suspectsIn(m_sound, {m_float}), Strings());
        const auto comparison = replayed(m_reference, m_sound, {m_float, m_int8});
        QCOMPARE(suspectNames(comparison), Strings());
        VERIFY_CONTAINS(comparison.replay.blame, "The device matches int8.onnx. The loss is the harm of quantisation");
        VERIFY_CONTAINS(comparison.replay.blame,
                        "most at " + comparison.layers.at(comparison.diagnosis.focusLayer.value()).name() + " (");

        // Weights that are uniform over 255 codes have 20 log 254 dB.
        QCOMPARE(comparison.replay.weights.size(), 9U);
        for (const compare::WeightError& weights : comparison.replay.weights) {
            QVERIFY(std::abs(weights.snr - 48.1) < 1);
        }
        QCOMPARE(comparison.replay.quantisers.size(), 24U);
        for (const compare::QuantiserRange& range : comparison.replay.quantisers) {
            QCOMPARE(range.step, double(stepOf(range.layer)));
            QCOMPARE(range.clipped, 0.0);
        }
    }

    void codesThatAreCutOffOrLoneAndFarOffAreFaults()
    {
        const float step = stepOf(4);
        const auto lowered = [&](std::uint64_t oneIn, float steps) {
            return endingAt(
                4, [=](std::uint64_t place, float value) { return place % oneIn == 1 ? value - steps * step : value; });
        };
        QCOMPARE(suspectsIn(lowered(5, 1), {m_float, m_int8}), Strings());
        QCOMPARE(suspectsIn(lowered(2, 1), {m_float, m_int8}), Strings{m_maps[4].name});
        QCOMPARE(suspectsIn(lowered(1'000'000, 4), {m_float, m_int8}), Strings{m_maps[4].name});
    }

    void noQuantiserClipsBothEndsOfHalfItsCodes()
    {
        const float step = stepOf(4);
        const auto clipped = [&](float low, float high) {
            return endingAt(4, [=](std::uint64_t, float value) { return std::clamp(value, low * step, high * step); });
        };
        QCOMPARE(suspectsIn(clipped(-255, 85), {m_float}), Strings());
        QCOMPARE(suspectsIn(clipped(-85, 85), {m_float}), Strings{m_maps[4].name});
    }

    void whatAFaultDrivesOutOfRangeLaterIsNoFault()
    {
        Strings names;
        for (std::size_t i = 1; i < m_maps.size(); ++i) {
            names.push_back(m_maps[i].name);
        }
        const auto device = [&](const tensors::Layer& layer) {
            const auto map = std::ranges::find(m_maps, layer.name, &example::FeatureMap::name);
            const example::Codes codes = example::codesFor(map->values);
            const float gain = layer.name == m_maps[1].name ? 3 : 1;
            return spoiled(layer, [=](std::uint64_t, float value) {
                const float code = std::clamp(std::round(value / codes.scale) + float(codes.zeroPoint), -128.F, 127.F);
                return (code - float(codes.zeroPoint)) * codes.scale * gain;
            });
        };
        QCOMPARE(suspectsIn(deviceRun(*m_float, m_reference.front(), names, device), {m_float}),
                 Strings{m_maps[1].name});
    }

    void anInputThatItsQuantiserClipsIsStillTheSameInput()
    {
        std::vector<example::FeatureMap> calibration = m_maps;
        std::ranges::for_each(calibration[0].values, [](float& value) { value *= 0.7F; });
        const auto narrow = orThrow(graph::Model::parse(quantisedModel(calibration), "narrow.onnx"));
        const auto verdictOn = [&](const tensors::Layer& input, bool ran) {
            return replayed(m_reference, layersFrom(*narrow, input), {m_float, narrow, true, ran}).diagnosis.verdict;
        };
        const auto negative = spoiled(m_reference.front(), [](std::uint64_t, float value) { return -value; });
        for (const bool ran : {false, true}) {
            QVERIFY(verdictOn(m_reference.front(), ran) != compare::DumpVerdict::InputDiffers);
            QCOMPARE(verdictOn(negative, ran), compare::DumpVerdict::InputDiffers);
        }
    }

    void wrongWeightsAreNotTheHarmOfQuantisation()
    {
        std::vector<example::FeatureMap> converted = m_maps;
        std::ranges::reverse(converted[4].weights);
        const auto wrong = orThrow(graph::Model::parse(quantisedModel(converted), "wrong.onnx"));
        const auto comparison =
            replayed(m_reference, layersFrom(*wrong, m_reference.front()), {m_float, wrong, true, true});
        VERIFY_CONTAINS(comparison.diagnosis.headline,
                        "The fault is in the converted model: its weights for " + m_maps[4].name);
    }

    void aNarrowQuantiserShowsWhatItClips()
    {
        std::vector<example::FeatureMap> calibration = m_maps;
        std::ranges::for_each(calibration[4].values, [](float& value) { value /= 10; });
        const auto narrow = orThrow(graph::Model::parse(quantisedModel(calibration), "narrow.onnx"));
        const auto comparison =
            replayed(m_reference, layersFrom(*narrow, m_reference.front()), {m_float, narrow, true, true});
        QCOMPARE(suspectNames(comparison), Strings{m_maps[4].name});
        VERIFY_CONTAINS(comparison.diagnosis.headline, "the harm of quantisation");

        const compare::QuantiserRange& range = comparison.replay.quantisers.at(4);
        const auto outside = std::ranges::count_if(m_maps[4].values, [&](float value) {
            return value < range.low - range.step / 2 || value > range.high + range.step / 2;
        });
        QCOMPARE(range.clipped, 100.0 * double(outside) / double(m_maps[4].values.size()));
        QVERIFY(range.clipped > 10 && std::abs(range.greatest / range.high - 10) < 0.2);
    }
};

ASSAY_TEST(QuantisedReplayTest)
#include "quantised_test.moc"
