// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/ui/submission/submission_window.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/strings.h"

#include <QComboBox>
#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

void clickCell(QAbstractItemView& grid, std::string_view word)
{
    const QAbstractItemModel& model = *grid.model();
    const int row = findRow(model, word).row();
    for (int column = 0; column < model.columnCount(); ++column) {
        if (const QModelIndex cell = model.index(row, column); cell.data() == qs(word)) {
            QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(cell).center());
        }
    }
    settle();
}

} // namespace

class WeekTest : public QObject {
    Q_OBJECT

private slots:
    void theTotalsAndTheFilterKnowThreeKindsOfInvalid()
    {
        SubmissionWindow window;
        click(window, "Open the example");
        VERIFY_CONTAINS(window.text(), "3 valid\n1 failed\n3 incomplete\n1 paperwork\n");
        VERIFY_CONTAINS(window.rows("Results tree"), "rack-8 | 1 failed, 1 incomplete");
        QTest::keyClicks(&find<QComboBox>(window, "Verdict"), qs("paperwork"));
        VERIFY_CONTAINS(window.rows("Results tree"), "Offline | paperwork");
        QVERIFY(!contains(window.rows("Results tree"), "rack-8"));
    }

    void aCellOfTheGridOpensItsFindings()
    {
        SubmissionWindow window;
        click(window, "Open the example");
        VERIFY_CONTAINS(window.text(), "2 runs owed, at least 20 min");
        click(window, "Still owed");
        QCOMPARE(unnamedControls(window), Strings());
        VERIFY_CONTAINS(window.rows("What is still owed"), "edge-box | resnet50 | Offline | inferable");
        clickCell(window.view("What is still owed"), "owed");
        VERIFY_CONTAINS(window.card("Selected finding"), "The compliance test TEST01 is absent.");
        clickCell(window.view("What is still owed"), "failed");
        VERIFY_CONTAINS(window.card("Selected finding"), "512.4 ms");
        click(window, "Also what is done");
        QVERIFY(!contains(window.rows("What is still owed"), "rgat"));
        click(window, "Show the cause");
        VERIFY_CONTAINS(window.text(), "llama2-70b-99.9 / Interactive");
    }

    void theGridIsThereOnlyWhileSomethingIsOwed()
    {
        const SubmissionOnDisk tree(soundSubmission());
        SubmissionWindow window(tree.root());
        QVERIFY(!contains(window.text(), "owed"));
        fs::rename(tree.root() / whisperResult / "TEST01", tree / "TEST01");
        window.noticeChanges();
        click(window, "Still owed");
        VERIFY_CONTAINS(window.text(), "1 run is owed: at least 10 min of machine time.");
        fs::rename(tree / "TEST01", tree.root() / whisperResult / "TEST01");
        window.noticeChanges();
        QVERIFY(!contains(window.text(), "owed"));
    }

    void aPileOpensAtTheBestRunOfItsSweep()
    {
        SubmissionWindow window;
        click(window, "Open the example");
        click(window, "Open the runs");
        VERIFY_CONTAINS(window.text(), "5 valid\n2 failed\n1 running\n");
        VERIFY_CONTAINS(window.rows("Figures against their limits"), "402 ms | max. 450 | +11%");
        QCOMPARE(unnamedControls(window), Strings());
        const ChartData sweep = find<Chart>(window, "First token, p99 (ms)").data();
        QCOMPARE(sweep.limits.at(0).y, 450);
        QCOMPARE(sweep.series.at(0).points.size(), 5U);
        QCOMPARE(sweep.markers.back().name, qs("Best"));
        clickRow(window.view("Runs"), "llama2-70b-99.9/qps-71");
        VERIFY_CONTAINS(window.card("Selected finding"), "A latency is over its limit.");
        window.filter("Filter the runs", "test01");
        QCOMPARE(window.view("Runs").model()->rowCount(), 1);
        VERIFY_CONTAINS(window.text(), "Offline / TEST01");
        click(window, "Open the submission");
        VERIFY_CONTAINS(window.rows("Results tree"), "rack-8");
    }

    void theListFollowsAFolderFromItsFirstRun()
    {
        const Scratch scratch;
        const std::string log = soundSubmission().read(edgeModel + "/Offline" + performanceLog);
        fs::create_directories(scratch / "logs/monday");
        SubmissionWindow window(scratch / "logs");
        scratch.write("logs/monday/mlperf_log_detail.txt", log.substr(0, log.find("result_validity")));
        window.noticeChanges();
        VERIFY_CONTAINS(window.rows("Runs"), "monday | running | resnet | Offline | performance");
        scratch.write("logs/monday/mlperf_log_detail.txt", log);
        scratch.write("logs/friday/mlperf_log_detail.txt", log.substr(0, 10));
        window.noticeChanges();
        VERIFY_CONTAINS(window.rows("Runs"), "monday | valid, best | resnet | Offline | performance | 9,000 Samples/s");
        VERIFY_CONTAINS(window.rows("Figures against their limits"), "VALID");

        QTest::keyClicks(&find<QComboBox>(window, "Benchmark of the runs"), qs("w"));
        settle();
        QVERIFY(!contains(window.rows("Runs"), "resnet"));
        answerDialog({scratch / "runs.json"});
        click(window, "Export");
        VERIFY_CONTAINS(scratch.read("runs.json"), R"("state": "running")");
    }
};

ASSAY_TEST(WeekTest)
#include "week_test.moc"
