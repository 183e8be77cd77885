// SPDX-License-Identifier: GPL-3.0-only
#include "core/crosscheck/crosscheck.h"
#include "core/graph/model_file.h"
#include "core/graph/proto_edits.h"
#include "core/mixing/excerpt.h"
#include "core/mixing/output_figures.h"
#include "core/mixing/sensitivity.h"
#include "core/runtime/inputs.h"
#include "core/sources/request.h"
#include "tests/fixtures/graph/quantised_pair.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <onnx/checker.h>

using namespace assay;
using namespace assay::test;
using mixing::Sensitivity;

namespace {

runtime::Models modelsOf(const QuantisedPair& pair)
{
    runtime::Models models{orThrow(graph::Model::read(pair.reference)), orThrow(graph::Model::read(pair.quantised))};
    models.feeds = {runtime::randomFeed(*models.reference, 1, {}), runtime::randomFeed(*models.reference, 2, {})};
    return models;
}

/// Empty if ONNX's own checker accepts the model.
std::string objectionTo(const std::string& bytes)
{
    return messageOf(
        guarded([&] { onnx::checker::check_model(orThrow(graph::Model::parse(bytes, "model.onnx"))->proto()); }));
}

} // namespace

class MixingTest : public QObject {
    Q_OBJECT

    Progress m_progress;

private slots:
    void ranksTheCoarseLayerFirstAndGainsByKeepingIt()
    {
        const Scratch scratch;
        const auto ranking = orThrow(Sensitivity::rank(modelsOf(writeQuantisedPair(scratch.path())), m_progress));
        QCOMPARE(ranking->costs().size(), 3U);
        QCOMPARE(ranking->layer(ranking->costs()[0].layer).tensor.name, "coarse");
        QCOMPARE(ranking->layer(0).nodes, (Strings{"the conv", "the stem"}));
        const auto choice = orThrow(ranking->propose(1, m_progress));
        QCOMPARE(ranking->nodesOf(choice.kept), Strings{"the coarse"});
        QVERIFY(choice.snr > ranking->snrBefore() + 10);
    }

    void makesAValidModelOfEverySet()
    {
        for (const std::int64_t floatOpset : {13, 11}) {
            const Scratch scratch;
            const auto ranking =
                orThrow(Sensitivity::rank(modelsOf(writeQuantisedPair(scratch.path(), floatOpset)), m_progress));
            for (const mixing::LayerSet& kept :
                 std::vector<mixing::LayerSet>{{}, {0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}}) {
                QCOMPARE(objectionTo(ranking->mixer().mix(kept)), "");
            }
            QCOMPARE(orThrow(ranking->measure({0, 1, 2}, m_progress)).snr, double(INFINITY));
        }
    }

    void anOldSoftmaxKeepsItsMeaningWhateverItsShape()
    {
        Sketch net;
        net.node("Softmax", {net.node("Relu", {net.input({2, 3, 4})})});
        onnx::ModelProto old = orThrow(graph::Model::parse(net.bytes(), "old.onnx"))->proto();
        old.mutable_opset_import(0)->set_version(11);
        const auto outputOf = [&](const onnx::ModelProto& proto) {
            const graph::ModelPtr model = orThrow(graph::Model::parse(proto.SerializeAsString(), "model.onnx"));
            const runtime::Feed feed = runtime::randomFeed(*model, 1, {});
            return orThrow(runtime::Runtime().run(*model, {feed}, {}, m_progress)).at(0).layers.at(0);
        };
        const onnx::ModelProto converted = graph::inOpset(old, 13);
        QCOMPARE(converted.opset_import(0).version(), 13);
        QVERIFY(mixing::outputSnr(mixing::outputFigures(outputOf(old), outputOf(converted), m_progress)) > 100);
    }

    void pairsAConvolutionThatKeptItsNameWithTheNorm()
    {
        const Scratch scratch;
        const runtime::Models models = modelsOf(writeQuantisedPair(scratch.path()));
        graph::Graph quantised = models.candidate->graph();
        for (graph::Node& node : quantised.nodes) {
            std::ranges::replace(node.inputs, "stem", "conv");
            std::ranges::replace(node.outputs, "stem", "conv");
        }
        const auto paired = mixing::pairTensors(models.reference->graph(), quantised);
        QCOMPARE(paired.at(0).name, "stem");
        QCOMPARE(paired.at(0).raw, "conv");
    }

    void proposesNothingThatMeasuresWorse()
    {
        // The quantised form makes up for a scale of its own later on, so half of it in float is ruin.
        const Scratch scratch;
        const QuantisedPair pair = writeQuantisedPair(scratch.path());
        graph::Graph fixed = orThrow(graph::readModel(pair.quantised));
        fixed.values["half"] = {"float32", graph::Shape(), true, {}, {0.2F}};
        fixed.values["coarse_scale"].floats = {0.01F};
        fixed.initializers.emplace_back("half");
        const auto insert = [&](const std::string& op, const std::string& tensor, bool asInput) {
            const auto node = std::ranges::find(fixed.nodes, "the " + tensor, &graph::Node::name);
            std::string& end = asInput ? node->inputs.back() : node->outputs.front();
            const std::string old = std::exchange(end, op + " of " + tensor);
            fixed.nodes.push_back({op, op, {asInput ? old : end, "half"}, {asInput ? end : old}});
        };
        insert("Mul", "coarse", false);
        insert("Div", "out_QuantizeLinear_Input", true);
        orThrow(writeFile(pair.quantised, serializeModel(fixed)));
        const auto ranking = orThrow(Sensitivity::rank(modelsOf(pair), m_progress));
        QVERIFY(orThrow(ranking->measure({ranking->costs()[0].layer}, m_progress)).snr < ranking->snrBefore());
        const auto choice = orThrow(ranking->propose(1, m_progress));
        QVERIFY(choice.kept.empty());
        QCOMPARE(choice.snr, ranking->snrBefore());
    }

    void saysWhenAModelIsNotQuantised()
    {
        const Scratch scratch;
        const QuantisedPair pair = writeQuantisedPair(scratch.path());
        VERIFY_FAILS(Sensitivity::rank(modelsOf({pair.reference, pair.reference}), m_progress), "No quantised layer");
    }

    void embedsOnlyWeightsFromTheModelsFolder()
    {
        const Scratch scratch;
        scratch.write("model/weights", "....abcd");
        scratch.write("other", "abcd");
        const auto embedded = [&](const std::string& location) {
            onnx::ModelProto model;
            onnx::TensorProto& tensor = *model.mutable_graph()->add_initializer();
            tensor.set_data_location(onnx::TensorProto::EXTERNAL);
            for (const auto& [key, value] :
                 std::map<std::string, std::string>{{"location", location}, {"offset", "4"}}) {
                auto* entry = tensor.add_external_data();
                entry->set_key(key);
                entry->set_value(value);
            }
            return guarded([&] {
                graph::embedWeights(model, scratch / "model/m.onnx");
                return tensor.raw_data();
            });
        };
        QCOMPARE(orThrow(embedded("weights")), "abcd");
        VERIFY_FAILS(embedded("../other"), "outside its folder");
    }

    void savesTheLayersUpToOneWithTheirInputs()
    {
        const Scratch scratch;
        const QuantisedPair pair = writeQuantisedPair(scratch.path());
        const auto inputs =
            sources::openInputs({.dumps = {{{pair.reference}, {pair.quantised}}}, .input = {.seed = 1}}, m_progress);
        const auto comparison = orThrow(compare::compareDumps(inputs.value(), {}, m_progress));
        const std::size_t layer =
            std::ranges::find(comparison.layers, "coarse", &compare::LayerResult::name) - comparison.layers.begin();
        VERIFY_OK(mixing::saveExcerpt(comparison, layer, scratch / "bug.onnx", {}, m_progress));
        QCOMPARE(objectionTo(scratch.read("bug.onnx")), "");
        const graph::Graph excerpt = orThrow(graph::readModel(scratch / "bug.onnx"));
        QCOMPARE(std::ranges::count(excerpt.nodes, "Sigmoid", &graph::Node::op), 1);
        QCOMPARE(std::ranges::count(excerpt.nodes, "Add", &graph::Node::op), 0);

        const auto again =
            sources::openInputs({.dumps = {{{scratch / "bug.inputs.npz"}, {scratch / "bug.onnx"}}}}, m_progress);
        const auto repeated = orThrow(compare::compareDumps(again.value(), {}, m_progress));
        QCOMPARE(repeated.count(compare::Status::Compared), 2U);
        QCOMPARE(repeated.layers.back().figures.snr(), double(INFINITY));

        VERIFY_OK(mixing::checkModelTarget(scratch / "bug.onnx", {}));
        VERIFY_FAILS(mixing::checkModelTarget(pair.reference, {}), "it is a model");
    }

    void listsTheModelsThatDisagreeOrFail()
    {
        const Scratch scratch;
        const auto modelOf = [&](const std::string& op) {
            Sketch net;
            net.node(op, {net.node("Relu", {net.input({2, 8})})});
            return scratch.write(op + ".onnx", net.bytes());
        };
        // Without a seed, a runtime draws other numbers each time that it is asked.
        const std::vector models{modelOf("Sigmoid"), modelOf("RandomUniformLike"), modelOf("NoSuchOperator")};
        const auto trials = orThrow(crosscheck::runTrials(models, {}, m_progress));
        QCOMPARE(trials.summary(), "Of 3 models, 1 disagrees and 1 fails.");
        QCOMPARE(trials.all[0].agreement, crosscheck::Agreement::Agrees);
        VERIFY_CONTAINS(trials.all[2].reason, "NoSuchOperator");
        VERIFY_FAILS(crosscheck::runTrials(models, {.otherLibrary = scratch / "absent.so"}, m_progress), "absent.so");
    }
};

ASSAY_TEST(MixingTest)
#include "mixing_test.moc"
