// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model_file.h"
#include "tests/ui/featuremaps/desk.h"
#include "ui/widgets/strings.h"

#include <QDockWidget>
#include <QLineEdit>
#include <QSignalSpy>
#include <QThread>

using namespace assay;
using namespace assay::test;
using assay::ui::qs;

namespace {

float doubledFromRelu(int layer, int /*index*/, float value)
{
    return layer >= 2 ? 2 * value : value;
}

std::string rawBytes(const std::vector<float>& values)
{
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

} // namespace

class InputsTest : public QObject {
    Q_OBJECT
private slots:
    void theDialogOpensAPairAndRecentItemsRememberIt()
    {
        Desk desk;
        click(desk.window, "Open dumps");
        answerDialog({desk.write("a ü.npz", smallNetwork())});
        click(desk.window, "Reference file");
        answerDialog({desk.write("ref.npz", smallNetwork(doubledFromRelu))});
        click(desk.window, "Candidate file");
        click(desk.window, "Compare");
        VERIFY_CONTAINS(desk.diagnosis(), "relu");

        choose(desk.window, "Close");
        clickRow(find<QAbstractItemView>(desk.window, "recentItems"), "ref.npz");
        VERIFY_CONTAINS(visibleText(desk.window), "a ü.npz vs ref.npz");
    }

    void aDropFindsTheReferenceByName()
    {
        Desk desk;
        drop(*desk.workspace,
             {desk.write("fp16.npz", smallNetwork(doubledFromRelu)), desk.write("fp32.npz", smallNetwork())});
        VERIFY_CONTAINS(visibleText(desk.window), "fp32.npz vs fp16.npz");
        QCOMPARE(desk.cell("relu", "SNR"), std::string("0.0 dB"));
        choose(desk.window, "Swap the sides");
        VERIFY_CONTAINS(visibleText(desk.window), "fp16.npz vs fp32.npz");
        QCOMPARE(desk.cell("relu", "SNR"), std::string("6.0 dB"));

        drop(*desk.workspace, {desk.write("fixed.npz", smallNetwork())});
        click(desk.window, "Compare");
        VERIFY_CONTAINS(visibleText(desk.window), "fp32.npz vs fixed.npz");
        QCOMPARE(desk.cell("relu", "SNR"), std::string("exact"));
    }

    void aBadFileIsNamedAndLosesNothing()
    {
        Desk desk;
        const fs::path good = desk.write("good.npz", smallNetwork());
        desk.open({good, desk.folder / "absent.npz"});
        QCOMPARE(desk.workspace->state(), ui::Workspace::State::Start);
        VERIFY_CONTAINS(visibleText(desk.window), "absent.npz");

        desk.open({good, good});
        desk.open({good, desk.folder.write("cut.npz", desk.folder.read("good.npz").substr(0, 40))});
        VERIFY_CONTAINS(desk.banner(), "cut.npz");
        desk.open({good, good, good, good});
        VERIFY_CONTAINS(desk.banner(), "4 files are too many");
        QCOMPARE(desk.rows().size(), 4U);
    }

    void rawFilesAreAskedAbout()
    {
        Desk desk;
        desk.open({desk.folder.write("a/x.bin", rawBytes({1.1F, 2.2F, 3.3F, 4.4F, 5.5F, 6.6F})),
                   desk.folder.write("b/x.bin", rawBytes({1.1F, 2.2F, 3.3F, 4.4F, 9.9F, 6.6F}))});
        type(find<QLineEdit>(desk.window, "Shape"), "4x2");
        QVERIFY(!find<QPushButton>(desk.window, "ahead").isEnabled());
        type(find<QLineEdit>(desk.window, "Shape"), "2, -1");
        VERIFY_CONTAINS(visibleText(desk.window), "24 bytes give the shape [2, 3].");
        click(desk.window, "Read as raw values");
        click(desk.window, "Read as raw values");
        VERIFY_CONTAINS(visibleText(desk.window), "a/x.bin vs b/x.bin");
        QCOMPARE(desk.label("pickedIndex"), std::string("[1, 1]"));
        QCOMPARE(desk.label("pickedCandidate"), std::string("9.9"));
    }

    void oneFileSuppliesTwoRuns()
    {
        auto dump = std::make_shared<tensors::Dump>();
        dump->runs = {{"ort", 0}, {"ort", 1}, {"trt", 0}};
        for (const float value : {1.0F, 2.0F, 3.0F}) {
            dump->layers.push_back(layerOf("x", {4}, [=](int) { return value; }));
            dump->layers.back().run = dump->layers.size() - 1;
        }
        Desk desk;
        desk.open({{dump, dump}});
        QCOMPARE(desk.label("pickedCandidate"), std::string("3"));
        desk.select("Reference run", "ort/1");
        QCOMPARE(desk.label("pickedReference"), std::string("2"));
        desk.select("Candidate run", "ort/0");
        QCOMPARE(desk.label("pickedCandidate"), std::string("1"));
    }

    void aModelGivesTheOrderAndTheOperators()
    {
        Layers reference = smallNetwork();
        Layers candidate = smallNetwork(doubledFromRelu);
        const auto unordered = [](const Layers& layers) { return Layers{layers[3], layers[1], layers[0], layers[2]}; };
        graph::Graph model{.inputs = {"in"}, .outputs = {"out"}};
        for (const auto& [type, from, to] :
             {std::array{"Conv", "in", "conv"}, {"Relu", "conv", "relu"}, {"Abs", "relu", "out"}}) {
            graph::Node& node = model.nodes.emplace_back();
            node.op = type;
            node.inputs = {from};
            node.outputs = {to};
        }
        Desk desk;
        desk.compare(unordered(reference), unordered(candidate));
        drop(*desk.workspace, {desk.folder.write("model.onnx", graph::serializeModel(model))});
        QCOMPARE(desk.rows(), (Strings{"in", "conv", "relu", "out"}));
        QCOMPARE(desk.label("layerName"), std::string("relu"));
        VERIFY_CONTAINS(visibleText(desk.window), "Relu(conv)");
    }

    void pairsAndLayoutsChangeByHand()
    {
        Desk desk;
        desk.compare({layerOf("in", {4}, scattered), layerOf("mine", {2, 3}, scattered)},
                     {layerOf("in", {4}, scattered),
                      layerOf("theirs", {3, 2}, [](int index) { return scattered(index % 2 * 3 + index / 2); })});
        click(desk.window, "Pairing");
        QCOMPARE(unnamedControls(desk.window), Strings());
        QCOMPARE(desk.cell("in", "Paired by", "Pairs"), std::string("same name"));

        clickRow(desk.table("Pairs"), "mine");
        QCOMPARE(desk.rows("Layers of the candidate"), Strings{"theirs"});
        clickRow(desk.table("Layers of the candidate"), "theirs");
        click(desk.window, "Pair");
        QCOMPARE(desk.cell("mine", "Candidate", "Pairs"), std::string("theirs"));
        QCOMPARE(desk.cell("mine", "SNR", "Pairs"), std::string("exact"));
        desk.select("Layout", "Layout: as stored");
        QVERIFY(desk.cell("mine", "SNR", "Pairs").ends_with("dB"));

        answerDialog({desk.folder / "map.json"});
        click(desk.window, "Save map");
        QVERIFY(compare::readNameMap(desk.folder / "map.json") ==
                (compare::NameMap{{"in", {"in"}}, {"mine", {"theirs", tensors::Axes()}}}));
        click(desk.window, "Reset");
        QCOMPARE(desk.cell("mine", "Paired by", "Pairs"), std::string("no partner"));
        answerDialog({desk.folder / "map.json"});
        click(desk.window, "Load map");
        QCOMPARE(desk.cell("mine", "Layout", "Pairs"), std::string("as stored"));

        clickRow(desk.table("Pairs"), "[4]");
        click(desk.window, "Unpair");
        QCOMPARE(desk.rows("Layers of the candidate"), Strings{"in"});
    }

    void aRewrittenDumpIsOfferedForReload()
    {
        Desk desk;
        desk.compare(smallNetwork(), smallNetwork(doubledFromRelu));
        clickRow(desk.table(), "out");
        desk.enter("Tolerance", "1");
        desk.write("candidate.npz", smallNetwork([](int, int, float value) { return value * 1.05F; }));
        QTRY_COMPARE(desk.banner(), std::string("candidate.npz has changed on disk."));
        click(desk.window, "Reload");
        QCOMPARE(desk.cell("in", "Errors"), std::string("100%"));
        QCOMPARE(desk.label("layerName"), std::string("out"));
    }

    void stoppingAndClosingEndAJob()
    {
        const ui::featuremaps::Source endless{.open = [](Progress& progress) -> Result<ui::featuremaps::Opened> {
            for (;; QThread::msleep(1)) {
                progress.stopIfCancelled();
            }
        }};
        {
            Desk desk;
            desk.workspace->openSource(endless);
            click(desk.window, "Stop");
            QCOMPARE(desk.workspace->state(), ui::Workspace::State::Start);
            desk.compare(smallNetwork(), smallNetwork(doubledFromRelu));
            desk.workspace->openSource(endless);
            QTest::keyClick(&desk.plot(), Qt::Key_Right);
            QVERIFY(ui::Job::anyRunning());
        }
        QVERIFY(!ui::Job::anyRunning());
    }

    void anotherToolAddsADockAndFacts()
    {
        Desk desk;
        QDockWidget* dock = desk.workspace->addDock(qs("cases"), qs("Cases"), "Ctrl+K", new QLabel(qs("A case")));
        desk.workspace->addOpener([&](const QStringList& paths) {
            if (paths[0] == u"suite") {
                desk.workspace->showDocksOnly(qs("A suite"), qs("Choose a case"));
                dock->show();
            }
            return paths[0] == u"suite";
        });
        desk.open({fs::path("suite")});
        VERIFY_CONTAINS(visibleText(desk.window), "Choose a case");

        const QSignalSpy selected(desk.workspace, &ui::featuremaps::FeatureMapsWorkspace::layerSelected);
        const auto dump = std::make_shared<tensors::Dump>(tensors::Dump{.layers = smallNetwork()});
        desk.open({.inputs = {dump, dump}, .factKinds = {{qs("Bits")}}, .facts = {{"conv", {{qs("8"), 8}}}}});
        QCOMPARE(desk.cell("conv", "Bits"), std::string("8"));
        clickRow(desk.table(), "conv");
        VERIFY_CONTAINS(visibleText(desk.window), "Bits 8");
        QCOMPARE(selected.last().first().toString(), u"conv");
        QVERIFY(dock->isVisible());

        desk.compare(smallNetwork(), smallNetwork());
        QVERIFY(!dock->isVisible());
    }
};

ASSAY_TEST(InputsTest)
#include "inputs_test.moc"
