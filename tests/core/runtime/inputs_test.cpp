// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/inputs.h"
#include "core/tensors/npz_writer.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::test;
using tensors::ElementType;

class ModelInputsTest : public QObject {
    Q_OBJECT

    /// Its inputs are t0, t1 and so on.
    static graph::ModelPtr modelTaking(const std::vector<graph::Value>& inputs)
    {
        Sketch sketch;
        for (const graph::Value& input : inputs) {
            sketch.input(input.shape.value_or(graph::Shape()), input.type);
        }
        sketch.node("Identity", {"t0"});
        return orThrow(graph::Model::parse(sketch.bytes(), "model.onnx"));
    }

    static Result<std::vector<runtime::Feed>> feeds(const graph::ModelPtr& model, const runtime::InputChoice& choice)
    {
        Progress progress;
        return makeFeeds(*model, choice, progress);
    }

    fs::path npy(const std::string& name, const tensors::Shape& shape, const Floats& values) const
    {
        const std::string bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float));
        return m_scratch.write(name, tensors::npyHeader(ElementType::Float32, shape) + bytes);
    }

    Scratch m_scratch;

private slots:
    void inputsAreTakenByNameAndFitted()
    {
        const auto model = modelTaking({{"float16", {{1, 2, -1}}}, {"int64", {{1, 2}}}});
        const auto file = savedNpz(m_scratch / "all.npz", {floatLayer("other", {1}, {0}), floatLayer("t1", {2}, {3, 4}),
                                                           floatLayer("t0", {2, 2}, {1, 2, 3, 0.5})});
        const auto made = feeds(model, {{file, file}});
        VERIFY_OK(made);
        QCOMPARE((Strings{made->at(0).name, made->at(1).name}), (Strings{"all", "all-2"}));
        const std::vector<tensors::Layer>& layers = made->front().layers;
        QCOMPARE(layers[0].type, ElementType::Float16);
        QCOMPARE(layers[0].shape, (tensors::Shape{1, 2, 2}));
        QCOMPARE(valuesOfLayer(layers[0]), (Doubles{1, 2, 3, 0.5}));
        QCOMPARE(layers[1].type, ElementType::Int64);
        QCOMPARE(valuesOfLayer(layers[1]), (Doubles{3, 4}));
    }

    void filesMayEachHoldOneInputOrOneSet()
    {
        const auto two = modelTaking({{"float32", {{1}}}, {"float32", {{1}}}});
        const auto together = feeds(two, {{npy("set/t1.npy", {1}, {2}), npy("set/T0.npy", {1}, {1})}});
        VERIFY_OK(together);
        QCOMPARE(together->size(), 1U);
        QCOMPARE(valuesOfLayer(together->front().layers[1]), Doubles{2});
        QCOMPARE(orThrow(feeds(two, {{m_scratch / "set"}})).size(), 1U);

        const auto single = modelTaking({{"float32", {{1, 2}}}});
        npy("images/cat10.npy", {1, 2}, {1, 2});
        npy("images/cat9.npy", {2, 2}, {3, 4, 5, 6});
        const auto each = feeds(single, {{m_scratch / "images"}});
        VERIFY_OK(each);
        QCOMPARE((Strings{each->at(0).name, each->at(1).name, each->at(2).name}),
                 (Strings{"cat9-0", "cat9-1", "cat10"}));
        QCOMPARE(valuesOfLayer(each->at(1).layers[0]), (Doubles{5, 6}));
    }

    void unfitInputsAreRefusedByName()
    {
        const auto model = modelTaking({{"int32", {{1, 2, 3}}}});
        VERIFY_FAILS(feeds(model, {}), "needs inputs to run on");
        VERIFY_FAILS(feeds(model, {{npy("turned.npy", {1, 3, 2}, Floats(6))}}),
                     "[1, 3, 2], but model.onnx takes [1, 2, 3]");
        const auto misnamed =
            savedNpz(m_scratch / "b.npz", {floatLayer("t00", {1}, {0}), floatLayer("image", {1}, {0})});
        VERIFY_FAILS(feeds(model, {{misnamed}}), "The nearest name there is \"t00\"");
        Progress progress;
        const auto halves = orThrow(feeds(model, {{npy("halves.npy", {6}, Floats(6, 0.5))}}));
        VERIFY_FAILS(readValues(halves.front().layers.front(), progress), "takes whole numbers");
    }

    void randomInputsFollowTheirSeedAndSizes()
    {
        const auto model = modelTaking({{"float32", {{-1, 3, -1}}}, {"int64", {{64}}}});
        const auto open = runtime::openDimensions(*model);
        QCOMPARE((Strings{open.at(0).name, open.at(1).name}), (Strings{"t0[0]", "t0[2]"}));
        VERIFY_FAILS(feeds(model, {.seed = 1}), "need a size for \"t0[2]\" (axis 2 of t0), which");
        VERIFY_FAILS(feeds(model, {.seed = 1, .sizes = {"t0=1x4x5"}}), "cannot be [1, 4, 5]");
        VERIFY_FAILS(feeds(model, {.seed = 1, .sizes = {"height=5"}}), "sizes nothing");
        const auto layer = [&](std::uint64_t seed, const std::string& size, std::size_t input) {
            return orThrow(feeds(model, {.seed = seed, .sizes = {size}})).front().layers.at(input);
        };
        QCOMPARE(layer(1, "t0[2]=50", 0).shape, (tensors::Shape{1, 3, 50}));
        const Doubles floats = valuesOfLayer(layer(1, "t0[2]=50", 0));
        QCOMPARE(valuesOfLayer(layer(1, "t0=1x3x50", 0)), floats);
        QVERIFY(valuesOfLayer(layer(2, "t0=1x3x50", 0)) != floats);
        QVERIFY(std::ranges::min(floats) >= 0 && std::ranges::min(floats) < 0.1);
        QVERIFY(std::ranges::max(floats) < 1 && std::ranges::max(floats) > 0.9);
        const Doubles integers = valuesOfLayer(layer(1, "t0[2]=1", 1));
        QCOMPARE(std::set(integers.begin(), integers.end()), (std::set<double>{0, 1}));
    }
};

ASSAY_TEST(ModelInputsTest)
#include "inputs_test.moc"
