// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/runtime/types.h"
#include "tests/core/replay/replayed.h"
#include "tests/fixtures/graph/sketch.h"

using namespace assay;
using namespace assay::test;
using tensors::ElementType;

/// Five convolutions, each with a leaky ReLU.
class FloatReplayTest : public QObject {
    Q_OBJECT

    static constexpr std::int64_t channels = 6;
    static constexpr std::int64_t plane = 12 * 9;

    graph::ModelPtr network(float thirdGain = 1, const std::string& lastActivation = "LeakyRelu")
    {
        Sketch sketch;
        std::string last = sketch.input({1, channels, 12, 9});
        for (unsigned i = 0; i < 5; ++i) {
            const std::string weights = sketch.weights({channels, channels, 3, 3});
            Floats& values = sketch.graph().values[weights].floats = randomFloats(channels * channels * 9, i);
            std::ranges::for_each(values, [&](float& value) { value *= i == 2 ? thirdGain / 6 : 1.0F / 6; });
            last = sketch.node("Conv", {last, weights}, {{"pads", several({1, 1, 1, 1})}});
            last = sketch.node(i == 4 ? lastActivation : "LeakyRelu", {last});
        }
        return orThrow(graph::Model::parse(sketch.bytes(), "net.onnx"));
    }

    /// Rounds each layer to `type`, and keeps it as float32.
    Layers run(ElementType type, const std::map<std::string, Spoil>& faults = {}, unsigned seed = 1) const
    {
        const auto input = floatLayer("t0", {1, channels, 12, 9}, randomFloats(channels * plane, 100 + seed));
        return deviceRun(*m_model, input, m_names, [&](const tensors::Layer& layer) {
            const tensors::Layer made = faults.contains(layer.name) ? spoiled(layer, faults.at(layer.name)) : layer;
            return runtime::converted(runtime::converted(made, type), ElementType::Float32);
        });
    }

    static Spoil gain(float factor, std::optional<std::uint64_t> channel = {})
    {
        return [=](std::uint64_t place, float value) {
            return channel.value_or(place / plane) == place / plane ? value * factor : value;
        };
    }

    graph::ModelPtr m_model;
    Strings m_names;
    Layers m_reference;

private slots:
    void initTestCase()
    {
        m_model = network();
        m_names = m_model->layerNames();
        m_reference = run(ElementType::Float32);
    }

    void roundingIsNoFault()
    {
        for (const auto& [type, snr] :
             {std::pair(ElementType::Float16, 73.6), std::pair(ElementType::BFloat16, 55.6)}) {
            const auto comparison = replayed(m_reference, run(type), {m_model});
            QCOMPARE(suspectNames(comparison), Strings());
            VERIFY_CONTAINS(comparison.replay.basis, fmt::format("10 layers. Rounding to {} is", typeName(type)));
            // One rounding, however much is inherited.
            QVERIFY(std::abs(comparison.layers[9].own.value().figures.snr().value() - snr) < 1.5);
        }
    }

    void smallFaultsAfterALargeOneAreAllNamed()
    {
        const Spoil oneValue = [](std::uint64_t place, float value) { return place == 200 ? value + 0.5F : value; };
        const Layers candidate =
            run(ElementType::Float16, {{m_names[2], gain(0, 4)}, {m_names[5], gain(1.02F)}, {m_names[8], oneValue}});
        const auto comparison = replayed(m_reference, candidate, {m_model});
        const Strings named = suspectNames(comparison);
        QCOMPARE(std::set(named.begin(), named.end()), (std::set{m_names[2], m_names[5], m_names[8]}));
        QCOMPARE(named.front(), m_names[2]);
        QCOMPARE(comparison.diagnosis.suspects.front().channel, 4);
        QCOMPARE(comparison.diagnosis.suspectAt(6)->difference.kind, compare::DifferenceKind::Gain);
    }

    void aSparseChannelLastDumpIsReplayed()
    {
        const Layers whole = run(ElementType::Float16, {{m_names[4], gain(1.05F, 1)}});
        Layers candidate;
        for (std::size_t i = 2; i < whole.size(); i += 2) {
            const Doubles values = valuesOfLayer(whole[i]);
            candidate.push_back(
                floatLayer(whole[i].name, {1, 12, 9, channels},
                           transposedFloats({values.begin(), values.end()}, whole[i].shape, {0, 2, 3, 1})));
        }
        QCOMPARE(suspectNames(replayed(m_reference, candidate, {m_model})), Strings{m_names[5]});
    }

    void aFaultInOneOfSeveralInputsIsNamedWithIt()
    {
        compare::Inputs inputs;
        for (const unsigned seed : {1, 2, 3}) {
            const Layers candidate = run(ElementType::Float16, {{m_names[6], gain(seed == 2 ? 1.03F : 1)}}, seed);
            inputs.pool.push_back(
                {std::to_string(seed), dumpOfLayers(run(ElementType::Float32, {}, seed)), dumpOfLayers(candidate)});
        }
        inputs.reference = inputs.pool[0].reference;
        inputs.candidate = inputs.pool[0].candidate;
        const auto comparison = replayed(inputs, {m_model});
        QCOMPARE(suspectNames(comparison), Strings{m_names[6]});
        QCOMPARE(comparison.layers[7].worstInput, 1U);
        QCOMPARE(comparison.layers[7].own.value().figures.finite(), std::uint64_t(3 * channels * plane));
    }

    /// The device subtracts values that it holds more finely than it dumps them.
    void roundingThatALayerMagnifiesIsNoFault()
    {
        Sketch sketch;
        const std::string x = sketch.input({1, 512});
        const std::string offset = sketch.weights({1});
        sketch.graph().values[offset].floats = {300};
        const std::string raised = sketch.node("Add", {x, offset});
        const std::string lowered = sketch.node("Sub", {raised, offset});
        const auto model = orThrow(graph::Model::parse(sketch.bytes(), "offset.onnx"));
        const Layers reference =
            deviceRun(*model, floatLayer(x, {1, 512}, randomFloats(512, 1)), {raised, lowered}, std::identity());
        Layers candidate = reference;
        std::ranges::for_each(candidate, [](auto& layer) { layer = runtime::converted(layer, ElementType::Float16); });
        const auto comparison = replayed(reference, candidate, {model});
        QVERIFY(comparison.layers[2].own.value().figures.snr() < 30.0);
        QCOMPARE(suspectNames(comparison), Strings());
    }

    void aModelThatHasTheFaultItselfDoesNotHideIt()
    {
        const Layers candidate = run(ElementType::Float32, {{m_names[4], gain(1.5F)}});
        const auto comparison = replayed(m_reference, candidate, {network(1.5F)});
        QCOMPARE(suspectNames(comparison), Strings{m_names[4]});
        VERIFY_CONTAINS(join(comparison.notes, " "), "does not compute the reference's values");

        const auto both = replayed(m_reference, candidate, {m_model, network(1.5F)});
        QCOMPARE(suspectNames(both), Strings{m_names[4]});
        VERIFY_CONTAINS(both.diagnosis.headline, "The fault is in the converted model");
        QVERIFY(std::abs(both.replay.weights.at(2).snr - 6.02) < 0.01);
    }

    void whatCannotBeReplayedFallsBackOnTheDrop()
    {
        const Layers candidate = run(ElementType::Float16, {{m_names[9], gain(2)}});
        const auto unknown = replayed(m_reference, candidate, {network(1, "Mystery")});
        QCOMPARE(suspectNames(unknown), Strings{m_names[9]});
        QVERIFY(unknown.layers[9].own && !unknown.layers[10].own);
        VERIFY_CONTAINS(join(unknown.notes, " "), "1 layer could not be replayed");

        const auto without = replayed(m_reference, candidate, {.reference = m_model, .settings = {"absent.so"}});
        QCOMPARE(suspectNames(without), Strings{m_names[9]});
        VERIFY_CONTAINS(join(without.notes, " "), "Own errors were not worked out. Running a model needs ONNX Runtime");
    }
};

ASSAY_TEST(FloatReplayTest)
#include "float_test.moc"
