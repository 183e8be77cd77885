// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/test.h"
#include "tests/ui/support/drive.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/kneron/case_browser.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/strings.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>

using namespace assay;
using namespace assay::test;

class CaseBrowserTest : public QObject {
    Q_OBJECT

    std::optional<Scratch> m_scratch;
    fs::path m_suite;
    ui::featuremaps::FeatureMapsWorkspace* m_workspace = nullptr;
    std::optional<TestWindow> m_window;

    QAbstractItemView& view(std::string_view name) const { return find<QAbstractItemView>(*m_window, name); }
    std::string rows(std::string_view name) const { return modelText(*view(name).model()); }

    void openSuite()
    {
        answerDialog({m_suite});
        click(*m_window, "Open Kneron cases");
        new QAbstractItemModelTester(view("Cases").model(), m_workspace);
    }

private slots:
    void init()
    {
        m_suite = makeKneronSuite(m_scratch.emplace());
        m_workspace = new ui::featuremaps::FeatureMapsWorkspace;
        new ui::kneron::CaseBrowser(m_workspace);
        m_window.emplace(m_workspace);
    }

    void cleanup() { m_window.reset(); }

    void goesFromASuiteToALayer()
    {
        openSuite();
        QCOMPARE(rows("Cases"), "cnn/noisy | failed | 0.0\n"
                                "rnn/crashed | crashed | 6.0\n"
                                "cnn/good | success | 16.3\n"
                                "rnn/no_dumps | not run\n"
                                "rnn/misnamed | no case\n");
        clickRow(view("Cases"), "cnn/good");
        VERIFY_CONTAINS(rows("Layers"), "8 | -1 to 1 | 1 to 2 | 11.51 | 2 (25%)");
        clickRow(view("Layers"), "/conv/out");
        new QAbstractItemModelTester(view("Fixed-point channels").model(), m_workspace);
        QCOMPARE(rows("Fixed-point channels"), "1 | 16.3 | -1 | 1 | 16.26 | 2\n"
                                               "0 | 19.0 | 1 | 2 | 0.71 | 0\n");
        QCOMPARE(m_window->size(), QSize(1280, 800));
        clickRow(view("Layers"), "exact");
        VERIFY_CONTAINS(rows("Fixed-point channels"), "0 | exact");
        QCOMPARE(unnamedControls(*m_window), Strings());
    }

    void choosingAnInputKeepsTheLayer()
    {
        drop(*m_workspace, {m_suite / "cnn/good"});
        clickRow(view("Layers"), "23.0");
        find<QComboBox>(*m_window, "Input").setFocus();
        press(*m_window, "Down");
        VERIFY_CONTAINS(visibleText(*m_window), "mode_720_piano, in_0000.txt");
        VERIFY_CONTAINS(visibleText(*m_window), "Channels of y");
        VERIFY_CONTAINS(rows("Fixed-point channels"), "0 | 20.0");
    }

    void filtersCases()
    {
        openSuite();
        type(find<QLineEdit>(*m_window, "Include"), "CNN");
        click(*m_window, "Failed only");
        QCOMPARE(rows("Cases"), "cnn/noisy | failed | 0.0\n");
        type(find<QLineEdit>(*m_window, "Include"), "");
        type(find<QLineEdit>(*m_window, "Exclude"), "noisy");
        answerDialog({m_scratch->write("allowed.txt", "cnn\nrnn dumps\n")});
        choose(*m_window, "Use an allow list");
        QCOMPARE(rows("Cases"), "rnn/no_dumps | not run\n");
        VERIFY_CONTAINS(visibleText(*m_window), "1 of 4 cases, by allowed.txt");
    }

    void theKeyboardOpensCases()
    {
        openSuite();
        press(*m_window, "End");
        VERIFY_CONTAINS(visibleText(*m_window), "must be called misnamed.origin.onnx");
        press(*m_window, "Home");
        press(*m_window, "Down");
        VERIFY_CONTAINS(visibleText(*m_window), "killed by signal 11");
        VERIFY_CONTAINS(rows("Layers"), "6.0");
    }

    void aCaseWithoutDumpsReplacesTheOneBefore()
    {
        openSuite();
        clickRow(view("Cases"), "cnn/good");
        const QAbstractItemView& layers = view("Layers");
        clickRow(view("Cases"), "rnn/no_dumps");
        QVERIFY(!layers.isVisible());
        VERIFY_CONTAINS(visibleText(*m_window), "has no dumps");
    }

    void reloadsTheSuiteAndTakesOtherReports()
    {
        openSuite();
        const MadeCase added(*m_scratch, "suite/cnn/<b>new");
        press(*m_window, "F5");
        VERIFY_CONTAINS(rows("Cases"), "cnn/<b>new | not run | 16.3");
        answerDialog({m_scratch->write("later.csv", statusTableText({"cnn,noisy,✓,✓"}))});
        choose(*m_window, "Choose the status table and job logs");
        VERIFY_CONTAINS(rows("Cases"), "cnn/noisy | success");
    }

    void measuringCanBeTurnedOff()
    {
        openSuite();
        choose(*m_window, "Measure all cases in the background");
        press(*m_window, "F5");
        VERIFY_CONTAINS(visibleText(*m_window), "4 still to measure");
        choose(*m_window, "Measure all cases in the background");
        VERIFY_CONTAINS(rows("Cases"), "cnn/good | success | 16.3");
    }

    void aFailedJobOfNoCaseStaysInSight()
    {
        m_scratch->write("suite/more.log", jobLogText({"0\t9\tcompile"}));
        openSuite();
        VERIFY_CONTAINS(m_workspace->banner().text().toStdString(), "killed by signal 9");
        clickRow(view("Cases"), "cnn/good");
        VERIFY_CONTAINS(visibleText(*m_window), "1 warning");
    }

    void opensTwoRunsAndALostRadixFile()
    {
        const MadeCase made(*m_scratch, "alone/net");
        fs::rename(made / "output/radix.json", *m_scratch / "kept.json");
        drop(*m_workspace, {made / MadeCase::fixedRun(), made / MadeCase::floatRun()});
        VERIFY_CONTAINS(rows("Layers"), "/conv/out");
        QCOMPARE(rows("Fixed-point channels"), "1 | 16.3\n0 | 19.0\n");
        answerDialog({*m_scratch / "kept.json"});
        choose(*m_window, "Choose the radix file");
        VERIFY_CONTAINS(rows("Layers"), "-1 to 1");
    }

    void aDamagedLayerLeavesTheOthers()
    {
        const MadeCase made(*m_scratch, "alone/net");
        made.write(MadeCase::fixedRun() / "layer__conv_out_fl.txt", "1\n");
        drop(*m_workspace, {made.path()});
        VERIFY_CONTAINS(m_workspace->banner().text().toStdString(), "it has 1 value");
        VERIFY_CONTAINS(rows("Layers"), "20.0");
    }

    void theDockGoesWithItsSuite()
    {
        openSuite();
        const QAbstractItemView& cases = view("Cases");
        m_workspace->openExample();
        settle();
        QVERIFY(!cases.isVisible());
        QCOMPARE(cases.model()->rowCount(), 0);
    }

    void closesWhileItWorks()
    {
        openSuite();
        m_workspace->reload();
        m_workspace->open({ui::fromPath(m_suite / "cnn/good")});
        QVERIFY(ui::Job::anyRunning());
        m_window.reset();
        QVERIFY(!ui::Job::anyRunning());
    }
};

ASSAY_TEST(CaseBrowserTest)
#include "case_browser_test.moc"
