// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model_file.h"
#include "core/runtime/dump_files.h"
#include "tests/fixtures/graph/quantised_pair.h"
#include "tests/support/scratch.h"
#include "tests/ui/support/drive.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/mixing/mixing_page.h"
#include "ui/modelgraph/graph_canvas.h"
#include "ui/modelgraph/graph_page.h"
#include "ui/widgets/banner.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QLineEdit>
#include <QTableView>

using namespace assay;
using namespace assay::test;

namespace {

/// The workspace, with a float model, its quantised form and their input dropped on it.
struct TwoModels {
    TwoModels()
    {
        ui::modelgraph::addGraphPage(*workspace);
        ui::mixing::addMixingPage(*workspace);
        Progress progress;
        orThrow(runtime::writeDumps({pair.reference, {.seed = 1}, scratch / "input.npz"}, progress));
        drop(*workspace, {pair.reference, pair.quantised, scratch / "input.npz"});
    }

    std::string selectedLayer() const
    {
        return find<QTableView>(window, "Layers").currentIndex().siblingAtColumn(0).data().toString().toStdString();
    }

    Scratch scratch;
    QuantisedPair pair = writeQuantisedPair(scratch.path());
    ui::featuremaps::FeatureMapsWorkspace* workspace = new ui::featuremaps::FeatureMapsWorkspace;
    TestWindow window{workspace};
};

} // namespace

class ModelPagesTest : public QObject {
    Q_OBJECT

private slots:
    void tabReachesEveryControlOfEveryPage()
    {
        TwoModels desk;
        for (const char* page : {"Layers", "Quantisation", "Graph", "Keep in float"}) {
            click(desk.window, page);
            QCOMPARE(controlsBeyondTab(desk.window), Strings());
        }
    }

    void goesFromTwoModelsToASavedMixedOne()
    {
        TwoModels desk;
        click(desk.window, "Keep in float");
        auto& table = find<QTableView>(desk.window, "Layers by their cost");
        const QAbstractItemModelTester tester(table.model());
        QVERIFY(modelText(*table.model()).starts_with("coarse | Sigmoid |"));
        VERIFY_CONTAINS(visibleText(desk.window), "With 3 layers in float, the output's SNR rises");
        QCOMPARE(unnamedControls(desk.window), Strings());

        for (const char* layer : {"stem", "out"}) {
            clickRow(table, layer);
            press(desk.window, "Space");
        }
        VERIFY_CONTAINS(visibleText(desk.window), "With 1 layer in float, the output's SNR rises");
        click(desk.window, "Copy node names");
        QCOMPARE(QGuiApplication::clipboard()->text().toStdString(), "the coarse");

        answerDialog({desk.pair.quantised});
        click(desk.window, "Save the mixed model");
        VERIFY_CONTAINS(desk.workspace->banner().text().toStdString(), "it is an input");
        answerDialog({desk.scratch / "mixed.onnx"});
        click(desk.window, "Save the mixed model");
        const graph::Graph mixed = orThrow(graph::readModel(desk.scratch / "mixed.onnx"));
        QVERIFY(!mixed.producers().contains("coarse_QuantizeLinear_Output"));
        QVERIFY(mixed.producers().contains("stem_QuantizeLinear_Output"));
    }

    void linksTheGraphWithTheTable()
    {
        TwoModels desk;
        click(desk.window, "Graph");
        auto& canvas = find<ui::modelgraph::GraphCanvas>(desk.window, "Graph of the model");
        QCOMPARE(unnamedControls(desk.window), Strings());
        clickRow(find<QTableView>(desk.window, "Layers"), "stem");
        QCOMPARE(canvas.current(), 2U);
        QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, canvas.positionOf(3));
        QCOMPARE(desk.selectedLayer(), "coarse");
        press(desk.window, "Down");
        QCOMPARE(desk.selectedLayer(), "out");

        type(find<QLineEdit>(desk.window, "Find a node"), "batchnorm");
        QCOMPARE(desk.selectedLayer(), "stem");
        answerDialog({desk.scratch / "bug.onnx"});
        click(desk.window, "Save up to here");
        QCOMPARE(
            std::ranges::count(orThrow(graph::readModel(desk.scratch / "bug.onnx")).nodes, "Sigmoid", &graph::Node::op),
            0);
        QVERIFY(fs::exists(desk.scratch / "bug.inputs.npz"));
    }
};

ASSAY_TEST(ModelPagesTest)
#include "model_pages_test.moc"
