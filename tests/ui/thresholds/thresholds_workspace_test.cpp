// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/thresholds_workspace.h"

#include "tests/support/scratch.h"
#include "tests/ui/support/drive.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/strings.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>

using namespace assay;
using namespace assay::test;
using ui::qs;

namespace {

constexpr auto ownTable = R"({"tables": [{"name": "<b>mine</b>", "unit": "ms", "passes_if": "<=", "keys": ["model"],
    "ranges": [{"specifier": "<2", "entries": [{"key": "=1+1", "threshold": 10}, {"key": "b", "threshold": 20}]},
               {"specifier": ">=3", "entries": [{"key": "b", "threshold": 5}]}]}]})";

struct ThresholdsWindow : TestWindow {
    explicit ThresholdsWindow(Settings settings = Settings::Fresh)
        : TestWindow(new ui::thresholds::ThresholdsWorkspace, settings)
    {
    }

    QAbstractItemView& view() const { return test::find<QAbstractItemView>(*this, "Measurements"); }
    std::string rows() const { return modelText(*view().model()); }
    std::string banner() const { return current()->banner().text().toStdString(); }
    void typeVersion(std::string_view text) const { type(test::find<QLineEdit>(*this, "Framework version"), text); }

    void pick(std::string_view box, std::string_view start) const
    {
        QTest::keyClicks(&test::find<QComboBox>(*this, box), qs(start));
        settle();
    }

    void typeValue(std::string_view key, std::string_view text)
    {
        clickRow(view(), key);
        press(*this, "F2");
        type(*focusWidget(), text);
        press(*this, "Return");
    }
};

} // namespace

class ThresholdsWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheExampleAsATableAndAChart()
    {
        ThresholdsWindow window;
        click(window, "Open the example");
        const QAbstractItemModelTester tester(window.view().model());
        VERIFY_CONTAINS(window.rows(), "MobileNetV2 | 0.0733 | <= 0.06 s | -22.2% | fail\n");
        VERIFY_CONTAINS(visibleText(window), "Passes\n1 out of bounds (up to 2 allowed)\n1 missing\n");
        auto& chart = find<ui::Chart>(window, "Measurements against limits");
        QCOMPARE(chart.data().series.at(0).points.at(0), QPointF(0, 76.5));
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(2));
        QCOMPARE(window.view().currentIndex().row(), 2);
        QCOMPARE(unnamedControls(window), Strings());

        click(window, "Fail if any is missing");
        VERIFY_CONTAINS(visibleText(window), "Fails\n");
        window.typeValue("InceptionV3", "200 ms");
        VERIFY_CONTAINS(window.rows(), "InceptionV3 | 0.2 | <= 0.25 s | +20% | pass\n");
        VERIFY_CONTAINS(visibleText(window), "Passes\n");
    }

    void judgesTypedValuesByVersion()
    {
        ThresholdsWindow window;
        click(window, "Type values");
        window.pick("Table", "TENSORFLOW_TRAINING_GPU_S");
        window.typeVersion("1.15");
        VERIFY_CONTAINS(visibleText(window), "No verdict yet");
        window.typeValue("throughput", "6000");
        VERIFY_CONTAINS(visibleText(window), "Passes\n");
        window.typeVersion("2.4");
        QCOMPARE(window.rows(), "throughput | 6,000 | > 7,000 images/s | -14.3% | fail\n");
        VERIFY_CONTAINS(visibleText(window), "Fails\n");
        window.typeVersion("2.0rc1");
        VERIFY_CONTAINS(visibleText(window), "No range for this version");
        QCOMPARE(window.rows(), "");
    }

    void keepsTheVerdictWhenATypedValueIsRefused()
    {
        ThresholdsWindow window;
        click(window, "Open the example");
        const auto before = window.rows();
        window.typeValue("VGG13", "5 kg");
        VERIFY_CONTAINS(window.banner(), "its limit is in s");
        QCOMPARE(window.rows(), before);
        window.typeValue("VGG13", "5");
        VERIFY_CONTAINS(window.rows(), "VGG13 | 5 |");
        window.typeValue("VGG13", "");
        QCOMPARE(window.rows(), before);
    }

    void opensReloadsAndExportsTheUsersFiles()
    {
        const Scratch scratch;
        ThresholdsWindow window;
        drop(*window.current(), {scratch.write("run.csv", "=1+1;9,5\nb;25"), scratch.write("t.json", ownTable)});
        window.typeVersion("1.0");
        QCOMPARE(window.rows(), "=1+1 | 9.5 | <= 10 ms | +5% | pass\nb | 25 | <= 20 ms | -25% | fail\n");
        VERIFY_CONTAINS(modelText(*find<QAbstractItemView>(window, "About the table").model()), "Gap between");

        scratch.write("run.csv", "=1+1,1\nb,2");
        press(window, "F5");
        VERIFY_CONTAINS(visibleText(window), "Passes\n");
        answerDialog({scratch / "out.csv"});
        click(window, "Export");
        VERIFY_CONTAINS(scratch.read("out.csv"), "\n'=1+1,1,1,<=,10,ms,90,pass\n");

        answerDialog({scratch / "run.csv"});
        click(window, "Export");
        VERIFY_CONTAINS(window.banner(), "it is an input");
        QCOMPARE(scratch.read("run.csv"), "=1+1,1\nb,2");

        scratch.write("run.csv", "b,1\n=1+1,slow");
        press(window, "F5");
        VERIFY_CONTAINS(window.banner(), "run.csv: line 2");
        VERIFY_CONTAINS(visibleText(window), "No verdict\n");
    }

    void passesNoLogWithoutMeasurementsAndRemembersTheTable()
    {
        const Scratch scratch;
        {
            ThresholdsWindow first;
            click(first, "Type values");
            first.pick("Table", "TRCOMP");
            first.typeVersion("2.10");
        }
        ThresholdsWindow window(TestWindow::Settings::Kept);
        answerDialog({scratch.write("crashed.log", "Out of memory")});
        click(window, "Open measurements");
        VERIFY_CONTAINS(visibleText(window), "No measurement found\n");
        VERIFY_CONTAINS(window.banner(), "looks for \"Billable seconds:\"");

        drop(*window.current(), {scratch.write("good.log", "Billable seconds: 1900")});
        VERIFY_CONTAINS(window.banner(), "choose one key");
        window.pick("Keys", "GPT");
        QCOMPARE(window.rows(), "GPT-2/ml.p3.2xlarge/1/75 | 1,900 | <= 2,000 s | +5% | pass\n");
    }

    void asksNoVersionOfATableForAny()
    {
        const Scratch scratch;
        ThresholdsWindow window;
        drop(*window.current(),
             {scratch.write("run.csv", "b,4"), scratch.write("t.json", R"({"tables": [{"name": "any", "passes_if": "<=",
            "keys": ["model"], "ranges": [{"specifier": "", "entries": [{"key": "b", "threshold": 5}]}]}]})")});
        VERIFY_CONTAINS(visibleText(window), "limits for any version\n");
        VERIFY_CONTAINS(visibleText(window), "Passes\n");
    }

    void explainsADamagedTableFileOnTheStartPage()
    {
        const Scratch scratch;
        ThresholdsWindow window;
        drop(*window.current(), {scratch.write("t.json", R"({"tables": [{"name": "x"}]})")});
        QCOMPARE(window.current()->state(), ui::Workspace::State::Start);
        VERIFY_CONTAINS(visibleText(window), "t.json: table x: it needs");
    }
};

ASSAY_TEST(ThresholdsWorkspaceTest)
#include "thresholds_workspace_test.moc"
