// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/coverage_workspace.h"

#include "core/coverage/report.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/support/scratch.h"
#include "tests/ui/support/drive.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/strings.h"

#include <QAbstractItemModelTester>
#include <QFile>
#include <QPushButton>
#include <QSignalSpy>
#include <QSpinBox>

using namespace assay;
using namespace assay::test;

namespace {

std::string chainOf(const Strings& operators, const graph::Shape& shape = {2, 2})
{
    Sketch net;
    auto last = net.input(shape);
    for (const auto& op : operators) {
        last = net.node(op, {last});
    }
    return net.bytes();
}

struct CoverageWindow : TestWindow {
    CoverageWindow() : TestWindow(new ui::coverage::CoverageWorkspace) {}

    QAbstractItemView& view(std::string_view name) const { return test::find<QAbstractItemView>(*this, name); }
    std::string rows(std::string_view name) const { return modelText(*view(name).model()); }
    std::string banner() const { return current()->banner().text().toStdString(); }
    const ui::ChartData& trends() const { return test::find<ui::Chart>(*this, "Diversity trends").data(); }
    double plottedOperators() const { return trends().series.empty() ? 0 : trends().series.back().points.back().x(); }

    /// Returns while the generator is at work.
    void startLongRun()
    {
        type(test::find<QSpinBox>(*this, "Operator limit"), "10000000");
        QTest::mouseClick(&test::find<QPushButton>(*this, "Generate"), Qt::LeftButton);
    }
};

} // namespace

class CoverageWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void measuresAFolderAndSaysWhatItLeftOut()
    {
        const Scratch scratch;
        scratch.write("a.onnx", chainOf({"Relu", "Sigmoid", "Tanh"}));
        scratch.write("<b>x.onnx", "damaged");
        CoverageWindow window;
        answerDialog({scratch.path()});
        click(window, "Open a folder");
        const QAbstractItemModelTester scores(window.view("Scores of the operators").model());
        const QAbstractItemModelTester pairs(window.view("Pairs of operators").model());
        VERIFY_CONTAINS(visibleText(window), "2 operators in 1 model");
        VERIFY_CONTAINS(visibleText(window), "2 of 22 operators and 1 of 484 pairs");
        QCOMPARE(window.trends().series.at(1).name, ui::qs("Pairs: 0.0021"));
        VERIFY_CONTAINS(window.rows("Scores of the operators"), "Relu | 1 | 1 | 1,024 | 0.0010\n");
        QCOMPARE(window.banner(), "1 file could not be read. 1 node could not be counted.");
        QCOMPARE(unnamedControls(window), Strings());

        click(window, "Show why");
        VERIFY_CONTAINS(window.rows("Not counted"), "<b>x.onnx: not an ONNX model");
        VERIFY_CONTAINS(window.rows("Not counted"), "Not one of the 22 operators | 1\n  Tanh | 1\n");
        click(window, "Not covered");
        VERIFY_CONTAINS(window.rows("Not covered"), "Operators that never occur | 20\n");
        VERIFY_CONTAINS(window.rows("Not covered"), "Pairs that never occur | 467\n");
    }

    void overlaysASecondSet()
    {
        const Scratch scratch;
        CoverageWindow window;
        drop(*window.current(), {scratch.write("a.onnx", chainOf({"Relu", "Sigmoid"}))});
        answerDialog({scratch.write("b.onnx", chainOf({"Relu", "Softmax"}))});
        choose(window, "Single models");
        QCOMPARE(window.trends().series.size(), 4U);
        click(window, "Not covered");
        VERIFY_CONTAINS(window.rows("Not covered"), "Pairs only in A | 1\n  Relu → Sigmoid\n");
        clickRow(window.view("Not covered"), "Relu → Relu");
        press(window, "Down");
        VERIFY_CONTAINS(visibleText(window), "Relu feeds LeakyRelu: never in A, never in B");
        choose(window, "Remove set B");
        QCOMPARE(window.trends().series.size(), 2U);
    }

    void measuresAgainWithAnotherOpenSize()
    {
        const Scratch scratch;
        scratch.write("fixed.onnx", chainOf({"Relu"}, {8, 2}));
        scratch.write("open.onnx", chainOf({"Relu"}, {graph::openSize, 2}));
        CoverageWindow window;
        drop(*window.current(), {scratch.path()});
        VERIFY_CONTAINS(window.rows("Scores of the operators"), "Relu | 2 | 2 |");
        type(find<QSpinBox>(window, "Open sizes"), "8");
        press(window, "Return");
        VERIFY_CONTAINS(window.rows("Scores of the operators"), "Relu | 2 | 1 |");
        VERIFY_CONTAINS(window.banner(), "taken as 8 in 1 model");
    }

    void generatesAndExportsWhatItShows()
    {
        const Scratch scratch;
        CoverageWindow window;
        click(window, "Open the example");
        VERIFY_CONTAINS(visibleText(window), "A: made-up classifiers (600 operators)");
        type(find<QSpinBox>(window, "Operator limit"), "100");
        type(find<QSpinBox>(window, "Seed"), "7");
        click(window, "Generate");
        VERIFY_CONTAINS(visibleText(window), "B: generated, seed 7 (128 operators)");

        answerDialog({scratch / "trend.txt"});
        choose(window, "Trend of set B");
        answerDialog({scratch / "models"});
        choose(window, "Generated models of set B");
        VERIFY_CONTAINS(window.banner(), "Saved 4 models");
        Progress progress;
        QCOMPARE(scratch.read("trend.txt"),
                 trendText(orThrow(coverage::measure({{scratch / "models"}}, progress)).trend));
    }

    void plotsLiveAndKeepsTheFiguresAfterStop()
    {
        CoverageWindow window;
        click(window, "Generate graphs");
        QCOMPARE(window.plottedOperators(), 10'016.0);
        window.startLongRun();
        QTRY_VERIFY_WITH_TIMEOUT(window.plottedOperators() > 11'000, 240'000); // Over a minute under the sanitizers.
        click(window, "Stop");
        VERIFY_CONTAINS(window.banner(), "Stopped after");
        QVERIFY(window.plottedOperators() > 11'000 && window.plottedOperators() < 10'000'000);
    }

    void runsItsModelsAndHandsOneOver()
    {
        const Scratch scratch;
        scratch.write("a.onnx", chainOf({"Relu", "Sigmoid"}));
        scratch.write("b.onnx", chainOf({"Relu", "RandomUniformLike"}));
        CoverageWindow window;
        QSignalSpy handed(window.current(), &ui::Workspace::handOver);
        drop(*window.current(), {scratch.path()});
        choose(window, "Models without and with the optimiser");
        VERIFY_CONTAINS(visibleText(window), "Of 2 models, 1 disagrees and 0 fail.");
        QVERIFY(window.rows("Models that were run").starts_with("b.onnx | disagrees |"));
        click(window, "Open in Feature maps");
        QCOMPARE(handed.size(), 1);
        const QStringList paths = handed[0][1].toStringList();
        QCOMPARE(paths.size(), 3);
        QVERIFY(paths[0].endsWith(u"b.plain.npz") && QFile::exists(paths[0]) && QFile::exists(paths[1]));
    }

    void closesDuringARun()
    {
        {
            CoverageWindow window;
            click(window, "Open the example");
            window.startLongRun();
            QVERIFY(ui::Job::anyRunning());
        }
        QVERIFY(!ui::Job::anyRunning());
    }

    void explainsAFolderWithoutModelsOnTheStartPage()
    {
        const Scratch scratch;
        CoverageWindow window;
        drop(*window.current(), {scratch.path()});
        QCOMPARE(window.current()->state(), ui::Workspace::State::Start);
        VERIFY_CONTAINS(visibleText(window), "There is no .onnx file");
    }
};

ASSAY_TEST(CoverageWorkspaceTest)
#include "coverage_workspace_test.moc"
