// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model_file.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <fmt/ranges.h>

using namespace assay;
using namespace assay::graph;
using namespace assay::test;

namespace {

std::string shapeText(const Value& value)
{
    return value.shape ? fmt::format("{}", fmt::join(*value.shape, "x")) : "unknown";
}

std::string outputShape(const Sketch& sketch)
{
    const auto graph = sketch.inferred();
    return shapeText(graph.value(graph.outputs.at(0)));
}

Sketch smallNetwork()
{
    Sketch net;
    const auto image = net.input({openSize, 3, 8, 8});
    net.node("Relu", {net.node("Conv", {image, net.weights({4, 3, 3, 3})}, {{"strides", several({2, 1})}})});
    return net;
}

} // namespace

class GraphTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatItWrites()
    {
        const auto bytes = smallNetwork().bytes();
        const auto graph = orThrow(parseModel(bytes));
        QCOMPARE(graph.nodes.at(0).op, "Conv");
        QCOMPARE(graph.nodes[0].integers("strides"), (Integers{2, 1}));
        QCOMPARE(shapeText(graph.value(graph.inputs.at(0))), "-1x3x8x8");
        QVERIFY(graph.value(graph.nodes[0].input(1)).constant);
        QCOMPARE(serializeModel(graph), bytes);
    }

    void opensAnyIrVersion()
    {
        auto bytes = smallNetwork().bytes();
        QCOMPARE(bytes.substr(0, 2), "\x08\x08");
        bytes[1] = 13;
        const auto graph = orThrow(parseModel(bytes, {.inferShapes = true}));
        QCOMPARE(shapeText(graph.value(graph.outputs.at(0))), "-1x4x3x6");
    }

    void assumesOpenSizes()
    {
        const auto graph = orThrow(parseModel(smallNetwork().bytes(), {.inferShapes = true, .assumedSize = 5}));
        QVERIFY(graph.sizesAssumed);
        QCOMPARE(shapeText(graph.value(graph.outputs.at(0))), "5x4x3x6");
    }

    void sortsNodesThatAreOutOfOrder()
    {
        auto net = smallNetwork();
        net.graph().outputs = net.graph().nodes.back().outputs;
        std::ranges::reverse(net.graph().nodes);
        QCOMPARE(net.inferred().nodes.at(0).op, "Conv");
        QCOMPARE(outputShape(net), "1x4x3x6");
    }

    void namesWhatIsWrongWithADamagedModel()
    {
        const Scratch scratch;
        const auto bytes = smallNetwork().bytes();
        VERIFY_FAILS(readModel(scratch.write("cut.onnx", bytes.substr(0, 100))), "cut.onnx: not an ONNX model");
        VERIFY_FAILS(parseModel(""), "not an ONNX model");
        VERIFY_FAILS(parseModel("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull");

        auto net = smallNetwork();
        net.graph().nodes[0].inputs[0] = "ghost";
        VERIFY_FAILS(parseModel(net.bytes()), "\"ghost\", which nothing makes");
        net.graph().nodes[0].inputs[0] = net.graph().nodes[1].outputs[0];
        VERIFY_FAILS(parseModel(net.bytes()), "cycle");

        Sketch deep;
        deep.node("Relu", {deep.input(Shape(33, 1))});
        VERIFY_FAILS(parseModel(deep.bytes()), "rank 33");
    }

    void blamesTheInputForEveryChangedByte()
    {
        Sketch net;
        const auto pooled = net.node("MaxPool", {net.input({1, 2, 4, 4})},
                                     {{"kernel_shape", several({2, 2})}, {"strides", several({2, 2})}});
        net.node("Reshape", {net.node("Conv", {pooled, net.weights({2, 2, 1, 1})}), net.list({-1, 2})});
        const auto bytes = net.bytes();
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            for (const char replacement : {'\0', '\x03', '\x7f', '\xff'}) {
                auto changed = bytes;
                changed[at] = replacement;
                const auto graph = parseModel(changed, {.inferShapes = true});
                QVERIFY(graph || graph.error().kind == Error::Kind::Input);
            }
        }
    }

    void losesOnlyTheShapesThatDependOnAnUnknownOperator()
    {
        Sketch net;
        const auto x = net.input({2, 3});
        const auto after = net.node("Relu", {net.node("Mystery", {x})});
        const auto beside = net.node("Transpose", {x});
        const auto graph = net.inferred();
        QCOMPARE(shapeText(graph.value(after)), "unknown");
        QCOMPARE(shapeText(graph.value(beside)), "3x2");
    }

    void followsShapeArithmetic()
    {
        Sketch net;
        const auto x = net.input({2, 3, 4});
        const auto batch = net.node("Gather", {net.node("Shape", {x}), net.list({0})});
        const auto doubled = net.node("Mul", {batch, net.list({2})});
        net.node("Reshape", {x, net.node("Concat", {doubled, net.list({-1})}, {{"axis", one(0)}})});
        QCOMPARE(outputShape(net), "4x6");
        QVERIFY(!net.inferred().value(doubled).constant);
    }

    void knowsLaterOpsets()
    {
        Sketch net(21);
        auto x = net.node("Gelu", {net.input({2, 3, 5})});
        x = net.node("Pad", {x, net.list({1, 2}), "", net.list({-1})});
        QCOMPARE(outputShape(net), "2x3x8");
        x = net.node("ReduceMean", {x, net.list({1})}, {{"keepdims", one(0)}});
        x = net.node("QuantizeLinear", {x, net.weights({})}, {{"block_size", one(0)}});
        x = net.node("DequantizeLinear", {x, net.weights({})});
        net.node("Cast", {net.node("GreaterOrEqual", {x, net.input({4, 1, 1})})}, {{"to", one(1)}});
        QCOMPARE(outputShape(net), "4x2x8");
    }

    void leavesOutAPoolingWindowThatStartsInThePadding()
    {
        Sketch net;
        net.node("MaxPool", {net.input({1, 1, 2, 3})},
                 {{"kernel_shape", several({1, 2})}, {"strides", several({2, 2})}, {"ceil_mode", one(1)}});
        QCOMPARE(outputShape(net), "1x1x1x2");
    }

    void keepsInvalidNodesFromTheLibrary()
    {
        const auto shapeAfter = [](const std::string& op, const std::vector<Shape>& inputs,
                                   const Sketch::Attributes& attributes, std::int64_t opset = 17) {
            Sketch net(opset);
            Strings names;
            for (const auto& shape : inputs) {
                names.push_back(net.input(shape));
            }
            net.node(op, names, attributes);
            return outputShape(net);
        };
        const Sketch::Attributes still{{"kernel_shape", several({1, 1})}, {"strides", several({0, 0})}};
        QCOMPARE(shapeAfter("MaxPool", {{1, 1, 2, 2}}, still), "unknown");
        QCOMPARE(shapeAfter("Conv", {{1, 1, 2}, {1, 1, 1, 1, 1}}, {}), "unknown");
        QCOMPARE(shapeAfter("MaxUnpool", {{1, 1, 2, 2}, {}}, {{"kernel_shape", several({2, 2})}}), "unknown");
        QCOMPARE(shapeAfter("GatherND", {{2, 2, 2}, {2}}, {{"batch_dims", one(-7)}}), "unknown");
        QCOMPARE(shapeAfter("ConstantOfShape", {{INT64_MAX}}, {}), "unknown");
        QCOMPARE(shapeAfter("LSTM", {{}, {1, 4, 1}, {1, 4, 1}}, {{"hidden_size", one(1)}}, 6), "unknown");
    }
};

ASSAY_TEST(GraphTest)
#include "graph_test.moc"
