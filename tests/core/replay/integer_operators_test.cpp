// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model_file.h"
#include "core/runtime/types.h"
#include "tests/core/replay/replayed.h"

using namespace assay;
using namespace assay::test;

/// A quantised model whose operators read codes, of which one has a ReLU folded into its range.
class IntegerOperatorsTest : public QObject {
    Q_OBJECT

    static constexpr float step = 0.02F;
    static constexpr std::int64_t middle = 128;

    static graph::ModelPtr network(bool quantised)
    {
        graph::Graph net{.name = "net", .opset = 13, .inputs = {"x"}, .outputs = {"out"}};
        net.values["x"] = net.values["out"] = {"float32", graph::Shape{64, 8}};
        const auto constant = [&](const std::string& name, graph::Value value) {
            value.constant = true;
            net.values[name] = std::move(value);
            net.initializers.push_back(name);
        };
        graph::Integers codes(64);
        std::ranges::transform(randomFloats(64, 2), codes.begin(),
                               [](float value) { return middle + std::lround(12 * value); });
        if (quantised) {
            constant("w", {.type = "uint8", .shape = graph::Shape{8, 8}, .integers = codes});
            constant("step", {.type = "float32", .shape = graph::Shape(), .floats = {step}});
            constant("middle", {.type = "uint8", .shape = graph::Shape(), .integers = {middle}});
            constant("zero", {.type = "uint8", .shape = graph::Shape(), .integers = {0}});
            net.nodes = {{"", "QuantizeLinear", {"x", "step", "middle"}, {"x_quantized"}},
                         {"",
                          "QLinearMatMul",
                          {"x_quantized", "step", "middle", "w", "step", "middle", "step", "zero"},
                          {"sum_quantized"}},
                         {"",
                          "QLinearMatMul",
                          {"sum_quantized", "step", "zero", "w", "step", "middle", "step", "middle"},
                          {"out_quantized"}},
                         {"", "DequantizeLinear", {"out_quantized", "step", "middle"}, {"out"}}};
        } else {
            std::vector<float> weights(codes.size());
            std::ranges::transform(codes, weights.begin(),
                                   [](std::int64_t code) { return step * float(code - middle); });
            constant("w", {.type = "float32", .shape = graph::Shape{8, 8}, .floats = weights});
            net.nodes = {{"", "MatMul", {"x", "w"}, {"sum"}},
                         {"", "Relu", {"sum"}, {"relu"}},
                         {"", "MatMul", {"relu", "w"}, {"out"}}};
        }
        return orThrow(graph::Model::parse(serializeModel(net), quantised ? "int8.onnx" : "float.onnx"));
    }

    static Layers layersFrom(const graph::Model& model)
    {
        Progress progress;
        const runtime::Feed feed{"", {floatLayer("x", {64, 8}, randomFloats(512, 1))}};
        return orThrow(runtime::Runtime().dumpLayers(model, {feed}, false, progress)).front().layers;
    }

    compare::Comparison compared(const Layers& device) const
    {
        compare::Inputs inputs{dumpOfLayers(layersFrom(*m_float)), dumpOfLayers(device)};
        inputs.candidateModel = {m_int8, &m_int8->graph()};
        return replayed(std::move(inputs), {m_float, m_int8});
    }

    graph::ModelPtr m_float = network(false);
    graph::ModelPtr m_int8 = network(true);

private slots:
    void aFaithfulDeviceIsNotBlamed()
    {
        const compare::Comparison comparison = compared(layersFrom(*m_int8));
        QCOMPARE(suspectNames(comparison), Strings());
        VERIFY_CONTAINS(comparison.replay.blame, "The device matches int8.onnx");
        QCOMPARE(comparison.layers[0].candidate->name, "x_quantized");
        QCOMPARE(comparison.layers[2].own.value().figures.absoluteMax, 0.0);
    }

    void aFaultInCodesIsTheDevices()
    {
        Layers device = layersFrom(*m_int8);
        device.resize(3);
        const Spoil halved = [](std::uint64_t place, float code) {
            return place % 8 == 3 ? std::floor(code / 2) : code;
        };
        device[2] = runtime::converted(spoiled(device[2], halved), tensors::ElementType::UInt8);
        const compare::Comparison comparison = compared(device);
        QCOMPARE(suspectNames(comparison), Strings{"relu"});
        VERIFY_CONTAINS(comparison.diagnosis.headline, "the device's fault");
    }
};

ASSAY_TEST(IntegerOperatorsTest)
#include "integer_operators_test.moc"
