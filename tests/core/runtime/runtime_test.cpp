// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/system_process.h"
#include "core/base/text.h"
#include "core/runtime/runtime.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <QScopeGuard>

#include <onnx/onnx_pb.h>

#include <sys/prctl.h>
#include <thread>

using namespace assay;
using namespace assay::test;
using runtime::Runtime;

class RuntimeTest : public QObject {
    Q_OBJECT

    /// x, then x + 1, its ReLU, and that doubled.
    struct Chain {
        Sketch sketch;
        std::string x = sketch.input({-1});
        std::string sum = sketch.node("Add", {x, sketch.weights({1})});
        std::string relu = sketch.node("Relu", {sum});
        std::string twice = sketch.node("Add", {relu, relu});

        graph::ModelPtr model() const { return orThrow(graph::Model::parse(sketch.bytes(), "chain.onnx")); }
        runtime::Feed feed(const Floats& values) const { return {"", {floatLayer(x, {std::ssize(values)}, values)}}; }
    };

    static runtime::Settings fake() { return {sys::programPath().parent_path() / "libfake-runtime.so"}; }

    Progress m_progress;

private slots:
    void dumpsEveryLayerOfEveryInputInOrder()
    {
        const Chain chain;
        const auto dumps =
            Runtime().dumpLayers(*chain.model(), {chain.feed({-3, 2}), chain.feed({5})}, false, m_progress);
        VERIFY_OK(dumps);
        QCOMPARE(layerNames(dumps->at(0)), (Strings{chain.x, chain.sum, chain.relu, chain.twice}));
        QCOMPARE(dumps->at(0).order, tensors::Order::Execution);
        QCOMPARE(valuesOfLayer(dumps->at(0).layers[1]), (Doubles{-2, 3}));
        QCOMPARE(valuesOfLayer(dumps->at(0).layers[3]), (Doubles{0, 6}));
        QCOMPARE(valuesOfLayer(dumps->at(1).layers[3]), Doubles{12});
    }

    void aFedTensorIsReadByOthersAndStillComputed()
    {
        const Chain chain;
        runtime::Feed feed = chain.feed({-3, 2});
        feed.layers.push_back(floatLayer(chain.relu, {2}, {10, 20}));
        const auto dumps = Runtime().run(*chain.model(), {feed}, {{chain.relu, chain.twice}}, m_progress);
        VERIFY_OK(dumps);
        QCOMPARE(valuesOfLayer(dumps->at(0).layers[0]), (Doubles{0, 3}));
        QCOMPARE(valuesOfLayer(dumps->at(0).layers[1]), (Doubles{20, 40}));
    }

    /// The sizes after NonZero cannot be inferred, so the model runs in several stages, which a sequence must cross.
    void stagesHandTheirValuesOn()
    {
        Sketch sketch;
        const std::string x = sketch.input({3});
        const std::string sequence = sketch.node("SequenceConstruct", {x, x});
        std::string last = sketch.node("Cast", {sketch.node("NonZero", {x})}, {{"to", one(onnx::TensorProto::FLOAT)}});
        for (int i = 0; i < 100; ++i) {
            last = sketch.node("Add", {last, sketch.weights({1})});
        }
        sketch.node("ConcatFromSequence", {sequence}, {{"axis", one(0)}});
        const auto model = orThrow(graph::Model::parse(sketch.bytes(), "long.onnx"));
        const auto dumps = Runtime().dumpLayers(*model, {{"", {floatLayer(x, {3}, {7, 0, 9})}}}, false, m_progress);
        VERIFY_OK(dumps);
        const std::vector<tensors::Layer>& layers = dumps->front().layers;
        QCOMPARE(valuesOfLayer(layers[layers.size() - 2]), (Doubles{100, 102}));
        QCOMPARE(valuesOfLayer(layers.back()), (Doubles{7, 0, 9, 7, 0, 9}));
        VERIFY_CONTAINS(dumps->front().notes.at(0), "Left out 1 value, such as " + sequence);
    }

    void theOptimiserFusesLayersAway()
    {
        Sketch sketch;
        const std::string x = sketch.input({1, 1, 1, 2});
        const std::string relu = sketch.node("Relu", {sketch.node("Conv", {x, sketch.weights({1, 1, 1, 1})})});
        const auto model = orThrow(graph::Model::parse(sketch.bytes(), "conv.onnx"));
        const auto dumps =
            Runtime().dumpLayers(*model, {{"", {floatLayer(x, {1, 1, 1, 2}, {-1, 4})}}}, true, m_progress);
        VERIFY_OK(dumps);
        QCOMPARE(layerNames(dumps->front()), (Strings{x, relu}));
        QCOMPARE(valuesOfLayer(dumps->front().layers[1]), (Doubles{0, 4}));
    }

    void externalWeightsAreFoundBesideTheModel()
    {
        const Chain chain;
        onnx::ModelProto proto = chain.model()->proto();
        onnx::TensorProto& weights = *proto.mutable_graph()->mutable_initializer(0);
        weights.clear_float_data();
        weights.set_data_location(onnx::TensorProto::EXTERNAL);
        weights.add_external_data()->set_key("location");
        weights.mutable_external_data(0)->set_value("weights.data");
        const Scratch scratch;
        const auto model = orThrow(graph::Model::read(scratch.write("in/model.onnx", proto.SerializeAsString())));
        Runtime runtime;
        VERIFY_FAILS(runtime.run(*model, {chain.feed({1})}, {}, m_progress), "weights.data, which is not there");
        scratch.write("in/weights.data", bytesOfNumber(10.0F));
        for (const bool optimise : {false, true}) {
            const auto dumps = runtime.dumpLayers(*model, {chain.feed({1})}, optimise, m_progress);
            VERIFY_OK(dumps);
            QCOMPARE(valuesOfLayer(dumps->front().layers.back()), Doubles{22});
        }
        // As in a cache of downloads, where each file is a link to a blob.
        fs::rename(scratch / "in/weights.data", scratch / "blob");
        fs::create_symlink("../blob", scratch / "in/weights.data");
        VERIFY_OK(runtime.dumpLayers(*model, {chain.feed({1})}, false, m_progress));
    }

    void anUnknownOperatorCostsOnlyItsOwnLayer()
    {
        Chain chain;
        chain.sketch.graph().nodes[1].op = "Mystery";
        runtime::Feed feed = chain.feed({1});
        feed.layers.push_back(floatLayer(chain.relu, {1}, {4}));
        const Strings wanted{chain.sum, chain.relu, chain.twice};
        Runtime runtime;
        VERIFY_FAILS(runtime.run(*chain.model(), {feed}, {wanted}, m_progress), "could not run chain.onnx");
        const auto dumps = runtime.run(*chain.model(), {feed}, {.wanted = wanted, .keepGoing = true}, m_progress);
        VERIFY_OK(dumps);
        QCOMPARE(valuesOfLayer(dumps->front().layers[0]), Doubles{2});
        VERIFY_CONTAINS(dumps->front().layers[1].problem, "Mystery");
        QCOMPARE(valuesOfLayer(dumps->front().layers[2]), Doubles{8});
    }

    void wantOfMemoryCostsAMessage()
    {
        Sketch sketch;
        sketch.node("ConstantOfShape", {sketch.list({1 << 20, 1 << 20, 16})});
        Runtime runtime;
        const auto failed =
            runtime.run(*orThrow(graph::Model::parse(sketch.bytes(), "huge.onnx")), {{}}, {}, m_progress);
        VERIFY_FAILS(failed, "could not run huge.onnx");
#ifndef __SANITIZE_ADDRESS__
        VERIFY_FAILS(failed, "more memory than there is");
#endif
        const Chain chain;
        VERIFY_OK(runtime.run(*chain.model(), {chain.feed({1})}, {}, m_progress));
    }

    void aCrashCostsAMessageAndANewProcess()
    {
        const Chain chain;
        Runtime runtime(fake());
        // The emulator reports a crash too, and so has the last word.
        const char* words = qEnvironmentVariableIsSet("QEMU_CPU") ? "crashed: qemu" : "crashed: last words";
        VERIFY_FAILS(runtime.run(*chain.model(), {chain.feed({1})}, {}, m_progress), words);
        VERIFY_OK(runtime.version(m_progress));
    }

    void aHangEndsWithPatienceOrStop()
    {
        qputenv("FAKE_RUNTIME_HANGS", "1");
        const auto restore = qScopeGuard([] { qunsetenv("FAKE_RUNTIME_HANGS"); });
        const Chain chain;
        VERIFY_FAILS(
            Runtime({fake().library, std::chrono::seconds(1)}).run(*chain.model(), {chain.feed({1})}, {}, m_progress),
            "no answer in 1 second");

        Runtime runtime(fake());
        Progress progress;
        VERIFY_OK(runtime.version(progress));
        const std::jthread stopper([&] {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            progress.cancel();
        });
        const auto stopped = runtime.run(*chain.model(), {chain.feed({1})}, {}, progress);
        QVERIFY(!stopped);
        QCOMPARE(stopped.error().kind, Error::Kind::Cancelled);
    }

    void theLibraryCannotOpenASocket()
    {
        if (::prctl(PR_GET_SECCOMP) < 0) {
            QSKIP("This kernel or emulator cannot filter system calls.");
        }
        QCOMPARE(orThrow(Runtime(fake()).version(m_progress)), std::string("without sockets"));
    }

    void saysWhatIsLackingWithoutTheLibrary()
    {
        const Scratch scratch;
        const auto absent = Runtime({scratch / "libonnxruntime.so"}).version(m_progress);
        VERIFY_FAILS(absent, "needs ONNX Runtime");
        VERIFY_FAILS(absent, "there is no " + (scratch / "libonnxruntime.so").string());
        VERIFY_FAILS(Runtime({scratch.write("notes.so", "text")}).version(m_progress), "--runtime");
    }
};

ASSAY_TEST(RuntimeTest)
#include "runtime_test.moc"
