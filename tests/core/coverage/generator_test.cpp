// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/coverage/generator/generator.h"
#include "core/coverage/report.h"
#include "core/coverage/run.h"
#include "core/graph/model_file.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <onnx/checker.h>
#include <onnx/shape_inference/implementation.h>

using namespace assay;
using namespace assay::coverage;
using namespace assay::test;

namespace {

/// What ONNX's checker or its strict shape inference objects to; empty if nothing.
std::string objectionTo(const std::string& bytes)
{
    onnx::ModelProto model;
    if (!model.ParseFromString(bytes)) {
        return "not a model";
    }
    try {
        onnx::checker::check_model(model);
        onnx::shape_inference::InferShapes(model, onnx::OpSchemaRegistry::Instance(), {true, 1, true});
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

/// Whether each node shares a tensor, constants aside, with the nodes before it.
bool isConnected(const graph::Graph& graph)
{
    std::set<std::string> reached{graph.inputs.at(0)};
    return std::ranges::all_of(graph.nodes, [&](const graph::Node& node) {
        const bool joined = std::ranges::any_of(node.inputs, [&](const auto& name) { return reached.contains(name); });
        reached.insert(node.outputs.at(0));
        std::ranges::copy_if(node.inputs, std::inserter(reached, reached.end()),
                             [&](const auto& name) { return !graph.value(name).constant; });
        return joined;
    });
}

bool allWithin(const Integers& numbers, std::int64_t least, std::int64_t most)
{
    return std::ranges::all_of(numbers, [&](std::int64_t number) { return number >= least && number <= most; });
}

bool keepsTheLimits(const graph::Graph& graph)
{
    const auto tensorFits = [](const auto& named) {
        const auto& [name, value] = named;
        return value.type == "int64" || (value.shape->size() <= 5 && allWithin(*value.shape, 1, 4));
    };
    const auto nodeFits = [&](const graph::Node& node) {
        const auto pads = node.op == "Pad" ? graph.value(node.input(1)).integers : node.integers("pads");
        return allWithin(node.integers("kernel_shape"), 1, 3) && allWithin(node.integers("strides"), 1, 2) &&
               allWithin(node.integers("dilations"), 1, 2) && allWithin(pads, 0, 2) &&
               (node.op != "Concat" || node.inputs.size() <= 4);
    };
    return std::ranges::all_of(graph.values, tensorFits) && std::ranges::all_of(graph.nodes, nodeFits);
}

std::string modelsOfSeed(std::int64_t seed)
{
    Generator generator(seed);
    std::string bytes;
    for (int i = 0; i < 20; ++i) {
        bytes += serializeModel(generator.next());
    }
    return bytes;
}

} // namespace

class GeneratorTest : public QObject {
    Q_OBJECT

private slots:
    void makesValidConnectedGraphsWithinTheLimits()
    {
        Generator generator(42);
        for (int i = 0; i < 1000; ++i) {
            const auto graph = generator.next();
            QCOMPARE(objectionTo(serializeModel(graph)), "");
            QVERIFY(isConnected(graph));
            QVERIFY(keepsTheLimits(graph));
            const auto model = mapModel(graph);
            QCOMPARE(model.calls.size(), 32U);
            QVERIFY(model.uncounted.empty());
        }
    }

    void theCheckerCatchesAWrongShape()
    {
        auto graph = Generator(42).next();
        ++graph.values[graph.outputs.at(0)].shape->back();
        VERIFY_CONTAINS(objectionTo(serializeModel(graph)), "differ");
    }

    void reachesItsTargetsWithAnySeed()
    {
        for (const std::int64_t seed : {42, 0, -7}) {
            Progress progress;
            const auto summary = orThrow(generate({10'000, seed}, progress));
            QCOMPARE(summary.total().operators, 10'016U);
            QVERIFY(summary.total().vertex >= 0.49);
            QCOMPARE(summary.coveredPairs(), 468U);
            QCOMPARE(std::ranges::count(summary.calls.items, 0U), 0);
        }
    }

    void givesTheSameBytesForTheSameSeed()
    {
        QVERIFY(modelsOfSeed(1) == modelsOfSeed(1));
        QVERIFY(modelsOfSeed(1) != modelsOfSeed(2));
    }

    void believesWhatMeasuringItsFilesShows()
    {
        const Scratch scratch;
        Progress progress;
        const auto made = orThrow(generate({3000, 5, scratch / "out", scratch / "trend.txt"}, progress));
        QCOMPARE(jsonText(orThrow(measure({{scratch / "out"}}, progress))), jsonText(made));
        QCOMPARE(scratch.read("trend.txt"), trendText(made.trend));

        Generator generator(5);
        for (std::size_t i = 0; i < made.trend.size(); ++i) {
            generator.next();
        }
        QCOMPARE(generator.covered().total(), made.total());
    }

    void stopsOnceTheLimitIsReached()
    {
        Progress progress;
        QCOMPARE(orThrow(generate({64}, progress)).trend.size(), 2U);
        QCOMPARE(orThrow(generate({65}, progress)).trend.size(), 3U);
        VERIFY_FAILS(generate({0}, progress), "The limit must be from 1");
    }

    void rewritesTheTrendAfterEveryFifthGraphAndWhenStopped()
    {
        const Scratch scratch;
        scratch.write("trend.txt", "");
        Progress progress;
        std::vector<std::size_t> rows;
        const auto outcome = generate({.trendFile = scratch / "trend.txt"}, progress, [&](const Summary& soFar) {
            rows.push_back(splitLines(scratch.read("trend.txt")).size());
            if (soFar.trend.size() == 8) {
                progress.cancel();
            }
        });
        QVERIFY(!outcome && outcome.error().kind == Error::Kind::Cancelled);
        QCOMPARE(rows, (std::vector<std::size_t>{0, 1, 1, 1, 1, 1, 6, 6}));
        QCOMPARE(splitLines(scratch.read("trend.txt")).size(), 8U);
    }

    void overwritesNoModels()
    {
        const Scratch scratch;
        scratch.write("graph_000000.onnx", "mine");
        Progress progress;
        VERIFY_FAILS(generate({32, 1, scratch.path()}, progress), "already holds ONNX models");
        QCOMPARE(scratch.read("graph_000000.onnx"), "mine");
    }
};

ASSAY_TEST(GeneratorTest)
#include "generator_test.moc"
