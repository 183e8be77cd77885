// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/coverage/example.h"
#include "core/coverage/report.h"
#include "core/coverage/run.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::coverage;
using namespace assay::test;
using graph::Attribute;

namespace {

/// Each call as "producer+producer>operator", and each uncounted operator as "Operator:reason".
std::string mapped(const Sketch& sketch)
{
    const auto model = mapModel(sketch.inferred());
    Strings words;
    for (const auto& call : model.calls) {
        Strings producers;
        for (const auto producer : call.producers) {
            producers.emplace_back(infoOf(producer).name);
        }
        words.push_back(
            fmt::format("{}{}{}", join(producers, "+"), producers.empty() ? "" : ">", infoOf(call.op).name));
    }
    for (const auto& [what, count] : model.uncounted) {
        words.push_back(fmt::format("{}:{}", what.second, reasonName(what.first)));
    }
    return join(words, " ");
}

Signature lastSignature(const Sketch& sketch)
{
    return mapModel(sketch.inferred()).calls.back().signature;
}

Sketch reluThenSigmoid(const Shape& shape)
{
    Sketch net;
    net.node("Sigmoid", {net.node("Relu", {net.input(shape)})});
    return net;
}

Signature convolutionWith(const Sketch::Attributes& attributes)
{
    Sketch net;
    net.node("Conv", {net.input({1, 2, 4, 4}), net.weights({3, 2, 2, 2})}, attributes);
    return lastSignature(net);
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void countsRepeatsButNotTheirDiversity()
    {
        Tally tally;
        for (const Shape& shape : {Shape{2, 3}, Shape{2, 3}, Shape{3, 2}}) {
            tally.add(mapModel(reluThenSigmoid(shape).inferred()));
        }
        const double vertex = 2.0 / 1024 / 22;
        QCOMPARE(tally.summary().trend,
                 (std::vector<TrendPoint>{{2, vertex, 1.0 / 484}, {4, vertex, 1.0 / 484}, {6, 2 * vertex, 1.0 / 484}}));
        QCOMPARE(tally.summary().edges[Operator::Relu][Operator::Sigmoid], 3U);
        QCOMPARE(tally.summary().unseenPairs().size(), 483U);
    }

    void capsAScoreAtOne()
    {
        Tally tally;
        for (std::int64_t units = 0; units < 60; ++units) {
            tally.add(Call{Operator::Dense, {{1, 1}, {units}}});
        }
        QCOMPARE(tally.summary().total().vertex, 1.0 / 22);
    }

    void joinsAcrossIdentityButNotAcrossOtherOperators()
    {
        Sketch net;
        const auto relu = net.node("Relu", {net.input({2, 2})});
        net.node("Sigmoid", {relu});
        const auto softmax = net.node("Softmax", {net.node("Max", {net.node("Identity", {relu})})});
        net.node("Transpose", {net.node("Tanh", {softmax})});
        QCOMPARE(mapped(net), "nn.relu nn.relu>nn.softmax transpose Tanh:other-operator Sigmoid:unused");
    }

    void tellsABiasFromAnAddition()
    {
        Sketch net;
        const auto x = net.input({2, 3, 4});
        const auto biased = net.node("Add", {x, net.weights({3, 1})});
        net.node("Add", {net.node("Add", {biased, net.input({3, 1})}), net.weights({1, 3, 1})});
        QCOMPARE(mapped(net), "nn.bias_add nn.bias_add>add add>add");
        QCOMPARE(lastSignature(net), (Signature{{2, 3, 4}, {1, 3, 1}}));
    }

    void chainsAMaximumOfManyInputs()
    {
        Sketch net;
        net.node("Max", {net.input({3, 1}), net.input({4}), net.node("Relu", {net.input({1})})});
        QCOMPARE(mapped(net), "nn.relu maximum nn.relu+maximum>maximum");
        QCOMPARE(lastSignature(net), (Signature{{3, 4}, {1}}));
    }

    void splitsOffTheBiasOfConvAndGemm()
    {
        Sketch conv;
        conv.node("Conv", {conv.input({1, 2, 5}), conv.weights({3, 2, 2}), conv.weights({3})},
                  {{"strides", several({2})}});
        QCOMPARE(mapped(conv), "nn.conv1d nn.conv1d>nn.bias_add");
        QCOMPARE(lastSignature(conv), (Signature{{1, 3, 2}}));

        Sketch gemm;
        gemm.node("Gemm", {gemm.input({2, 5}), gemm.weights({3, 2}), gemm.weights({3})},
                  {{"transA", one(1)}, {"transB", one(1)}});
        QCOMPARE(mapModel(gemm.inferred()).calls.at(0).signature, (Signature{{5, 2}, {3}}));
        QCOMPARE(lastSignature(gemm), (Signature{{5, 3}}));
    }

    void fillsInDefaultsAndResolvesAutomaticPadding()
    {
        QCOMPARE(convolutionWith({}), convolutionWith({{"strides", several({1, 1})}, {"group", one(1)}}));
        QCOMPARE(convolutionWith({}), convolutionWith({{"auto_pad", Attribute::ofText("VALID")}}));
        const auto atTheEnd = convolutionWith({{"pads", several({0, 0, 1, 1})}});
        const auto atTheStart = convolutionWith({{"pads", several({1, 1, 0, 0})}});
        QVERIFY(atTheEnd != atTheStart);
        QCOMPARE(convolutionWith({{"auto_pad", Attribute::ofText("SAME_UPPER")}}), atTheEnd);
        QCOMPARE(convolutionWith({{"auto_pad", Attribute::ofText("SAME_LOWER")}}), atTheStart);
    }

    void keepsAReshapeTargetAsWritten()
    {
        Sketch net;
        net.node("Reshape", {net.input({2, 3, 4}), net.list({0, -1})});
        QCOMPARE(lastSignature(net), (Signature{{2, 3, 4}, {0, -1}}));
    }

    void saysWhyANodeIsNotCounted()
    {
        Sketch net;
        const auto product = net.node("MatMul", {net.input({2, 2, 2}), net.weights({2, 2})});
        net.node("Relu", {net.node("Reshape", {product, net.input({2}, "int64")})});
        QCOMPARE(mapped(net), "MatMul:other-rank Reshape:not-constant Relu:unknown-shape");
    }

    void countsWhatOnlyASubgraphReads()
    {
        Sketch net;
        const auto relu = net.node("Relu", {net.input({2})});
        const graph::Graph body{.nodes = {{"", "Sigmoid", {relu}, {"inner"}}}, .outputs = {"inner"}};
        const Attribute branch{.kind = Attribute::Kind::Graph, .graphs = {body}};
        net.node("If", {net.input({}, "bool")}, {{"then_branch", branch}, {"else_branch", branch}});
        QCOMPARE(mapped(net), "nn.relu If:other-operator Sigmoid:in-subgraph");
    }

    void goesThroughAFolderInNameOrderAndSkipsDamagedModels()
    {
        const Scratch scratch;
        Sketch lone;
        lone.node("Relu", {lone.input({graph::openSize})});
        scratch.write("z/c.ONNX", lone.bytes());
        scratch.write("a.onnx", reluThenSigmoid({2}).bytes());
        scratch.write("b.onnx", "not a model");
        scratch.write("notes.txt", "");
        Progress progress;
        const auto summary = orThrow(measure({{scratch.path()}}, progress));
        QCOMPARE(trendText(summary.trend), "2.0000 0.0001 0.0021\n3.0000 0.0001 0.0021\n");
        QCOMPARE(summary.skipped.size(), 1U);
        VERIFY_CONTAINS(summary.skipped[0].message(), "b.onnx: not an ONNX model");
        QCOMPARE(summary.modelsWithOpenSizes, 1U);
        QCOMPARE(summary.vertices[Operator::Relu], 2U);
        QCOMPARE(orThrow(measure({{scratch.path()}, 2}, progress)).vertices[Operator::Relu], 1U);
    }

    void failsWhenThereIsNothingToMeasure()
    {
        const Scratch scratch;
        Progress progress;
        VERIFY_FAILS(measure({{scratch.path()}}, progress), "no .onnx file");
        VERIFY_FAILS(measure({{scratch / "absent"}}, progress), "Cannot open");
        VERIFY_FAILS(measure({{scratch.write("a.onnx", "")}}, progress), "No model could be read");
    }

    void infersEveryShapeOfTheExample()
    {
        const Scratch scratch;
        VERIFY_OK(writeExampleModels(scratch / "models"));
        Progress progress;
        const auto groups = uncountedGroups(orThrow(measure({{scratch.path()}}, progress)));
        QCOMPARE(groups.size(), 1U);
        QCOMPARE(groups[0].reason, Reason::OtherOperator);
    }
};

ASSAY_TEST(MeasureTest)
#include "measure_test.moc"
