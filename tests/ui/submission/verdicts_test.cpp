// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/regression/baseline.h"
#include "core/thresholds/table_file.h"
#include "tests/ui/submission/submission_window.h"
#include "ui/submission/viewer/text_view.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/strings.h"

#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableView>
#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

/// The first two columns of the tree.
std::string verdictsIn(const SubmissionWindow& window)
{
    static const QRegularExpression rest(qs(R"(^([^|\n]*\|[^|\n]*) \|.*$)"), QRegularExpression::MultilineOption);
    return qs(window.rows("Results tree")).replace(rest, qs("\\1")).toStdString();
}

void selectResult(const SubmissionWindow& window, const std::string& words)
{
    window.filter("Filter by name or rule", words);
    window.view("Results tree").setFocus();
    press(window.workspace(), "End");
    window.filter("Filter by name or rule", "");
}

} // namespace

class VerdictsTest : public QObject {
    Q_OBJECT

private slots:
    void showsEachVerdictAndTheWorstBeneath()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window;
        answerDialog({tree.root()});
        click(window, "Open a folder");
        VERIFY_CONTAINS(window.text(), "2 runs owed, at least 20 min  ·  v6.0");
        VERIFY_CONTAINS(window.text(), "4 valid\n1 failed\n1 incomplete\n");
        QCOMPARE(verdictsIn(window), R"(mön dossier 提出 | 1 failed, 1 incomplete
  closed | 1 failed, 1 incomplete
    Acme | 1 failed, 1 incomplete
      box | 1 failed
        resnet50 | 1 failed
          MultiStream | valid
          Offline | failed
          SingleStream | valid
      rack | 1 incomplete
        llama2-70b-99 | 2 valid
          Offline | valid
          Server | valid
        whisper | 1 incomplete
          Offline | incomplete
)");
        VERIFY_CONTAINS(window.rows("Results tree"), "Offline | failed | 9,000 | Samples/s | +");
        QCOMPARE(unnamedControls(window), Strings());
    }

    void filtersByWordsRulesAndProblems()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        const auto results = [&] { return qs(window.rows("Results tree")).count(qs("\n          ")); };
        window.filter("Filter by name or rule", "SERVER llama");
        QCOMPARE(results(), 1);
        VERIFY_CONTAINS(verdictsIn(window), "Server | valid");
        window.filter("Filter by name or rule", "perf.duration");
        QCOMPARE(results(), 1);
        VERIFY_CONTAINS(verdictsIn(window), "resnet50 | 1 failed\n          Offline | failed");
        press(window, "Esc");
        QCOMPARE(results(), 6);
        click(window, "Problems only");
        QCOMPARE(results(), 2);
    }

    void aFindingLeadsToItsLineAndCopiesWithIt()
    {
        const auto builder = faultySubmission();
        const std::string log = edgeModel + "/Offline" + performanceLog;
        const std::string bytes = builder.read(log);
        const auto line = 1 + std::count(bytes.begin(), bytes.begin() + bytes.find("effective_min_duration_ms"), '\n');
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        VERIFY_CONTAINS(window.card("Selected finding"), "Found\t60,000");
        VERIFY_CONTAINS(window.card("Selected finding"), "600,000");
        click(window, "Copy");
        VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(),
                        fmt::format("{}:{}: error perf.duration", log, line));
        click(window, "Show the cause");
        VERIFY_CONTAINS(window.text(), "resnet50 / Offline");
        QCOMPARE(find<ui::submission::TextView>(window, "textView").markedLine(), line);
        QCOMPARE(unnamedControls(window), Strings());
        press(window, "F8");
        VERIFY_CONTAINS(window.text(), "whisper / Offline");
    }

    void repeatsFoldIntoOneRow()
    {
        auto builder = soundSubmission();
        for (const char* scenario : {"/Offline", "/SingleStream", "/MultiStream"}) {
            builder.remove(edgeModel + scenario + "/user.conf");
        }
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        QCOMPARE(window.view("Findings").model()->rowCount(), 1);
        VERIFY_CONTAINS(window.rows("Findings"), "3 results: A required file is absent");
        VERIFY_CONTAINS(window.rows("Findings"), "| file.missing");
        click(window, "Copy");
        QCOMPARE(QApplication::clipboard()->text().count(qs("error file.missing")), 3);
    }

    void aResultShowsItsMarginsAndPlots()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        selectResult(window, "resnet50 offline");
        VERIFY_CONTAINS(window.rows("Figures against their limits"), "60,000 ms | min. 600,000 | −90%");
        selectResult(window, "llama server");
        click(window, "Latency");
        const ChartData latency = find<Chart>(window, "Time to first token (ms)").data();
        QCOMPARE(latency.limits.at(0).y, 2000);
        QCOMPARE_GE(latency.series.at(0).points.size(), 3U);
        selectResult(window, "llama offline");
        click(window, "Power");
        const ChartData power = find<Chart>(window, "Power (W)").data();
        QCOMPARE_GT(power.bands.at(0).toX, 0);
        QCOMPARE_GE(power.series.at(0).points.size(), 3U);
    }

    void checksAgainWhenAFileChangesAndKeepsTheSelection()
    {
        const SubmissionOnDisk tree(soundSubmission());
        SubmissionWindow window(tree.root());
        selectResult(window, "llama server");
        fs::remove(tree.root() / llamaModel / "Server/user.conf");
        QTRY_VERIFY_WITH_TIMEOUT(contains(window.text(), "5 valid\n1 paperwork\n"), 60'000);
        VERIFY_CONTAINS(window.text(), "llama2-70b-99 / Server");
        VERIFY_CONTAINS(window.card("Selected finding"), "user.conf");
    }

    void aTreeThatIsGoneIsNotShownAsPassing()
    {
        const SubmissionOnDisk tree(soundSubmission());
        SubmissionWindow window(tree.root());
        fs::remove_all(tree.root());
        window.noticeChanges();
        VERIFY_CONTAINS(window.text(), "out of date");
        QVERIFY(!window.isEnabled("Export"));
    }

    void aFolderThatIsNoSubmissionSaysSo()
    {
        const Scratch scratch;
        SubmissionWindow window(scratch.write("notes.txt", "text"));
        QCOMPARE(window.workspace().state(), Workspace::State::Start);
        VERIFY_CONTAINS(window.text(), "notes.txt");
    }

    void asksForTheRoundWhenNoLogTellsIt()
    {
        example::SubmissionBuilder builder("v6.0");
        builder.addSystem("closed/Acme/results/rack", "datacenter");
        builder.addResult("closed/Acme/results/rack/rgat/Offline");
        builder.setLogValue("closed/Acme/results/rack/rgat/Offline" + performanceLog, "effective_qsl_rng_seed", 1);
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        VERIFY_CONTAINS(window.text(), "Which round is this for?");
        QVERIFY(!window.isEnabled("Preview fixes"));
        click(window, "v6.0");
        VERIFY_CONTAINS(window.card("Selected finding"), "perf.seeds");
    }

    void aSkippedCheckChangesTheVerdictAndIsCounted()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        click(window, "Options");
        QCOMPARE(unnamedControls(window), Strings());
        click(window, "Do not check compliance tests");
        click(window, "Check again");
        VERIFY_CONTAINS(window.text(), "5 valid\n1 failed\n1 check skipped\n");
        VERIFY_CONTAINS(window.text(), "Skipped checks: --skip_compliance.");

        click(window, "Options");
        type(find<QLineEdit>(window, "Rules file"), tree.write("rules.json", "{").string());
        click(window, "Check again");
        VERIFY_CONTAINS(window.text(), "rules.json");
        VERIFY_CONTAINS(window.text(), "5 valid\n1 failed\n");
    }

    void aThresholdsFileWarnsOnceAlsoAfterApply()
    {
        auto builder = faultySubmission();
        builder.setJson("closed/Acme/systems/rack.json", "/framework", "TensorRT 10.11");
        Progress progress;
        const auto baseline = regression::baselineOf(orThrow(check(builder.opened(), progress)), {});
        VERIFY_OK(baseline);
        builder.addResult(llamaModel + "/Server", false, 45);
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        click(window, "Options");
        answerDialog({tree.write("limits.json", formatJson(thresholds::toJson(baseline->tables)))});
        click(window, "Choose the thresholds file");
        click(window, "Check again");
        VERIFY_CONTAINS(window.text(), "1 regressed");
        click(window, "Preview fixes");
        click(window, "Apply");
        VERIFY_CONTAINS(window.text(), "5 valid\n1 incomplete\n1 warning\n");
        QCOMPARE(qs(window.rows("Findings")).count(qs("The result has regressed")), 1);
    }

    void offersTheOptionForAPublishedRepository()
    {
        auto builder = soundSubmission();
        for (const char* scenario : {"/Offline", "/SingleStream"}) {
            const std::string result = std::string("closed/Acme/results/box/stable-diffusion-xl") + scenario;
            builder.addResult(result);
            builder.remove(result + "/accuracy/images");
        }
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        VERIFY_CONTAINS(window.text(), "6 valid\n2 paperwork\n");
        click(window, "Skip that check");
        VERIFY_CONTAINS(window.text(), "8 valid\n");
        QVERIFY(!contains(window.text(), "published repository"));
    }

    void theTableSortsAcrossSystemsAndExportsWhatItShows()
    {
        auto builder = soundSubmission();
        for (const auto& [system, speed] : {std::pair{"=1+1", 10'000}, {"<b>x", 95}}) {
            builder.addSystem(std::string("closed/Zeta/results/") + system, "datacenter");
            builder.addResult(fmt::format("closed/Zeta/results/{}/whisper/Offline", system), false, speed);
        }
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        click(window, "Results table");
        QTest::keyClicks(&find<QComboBox>(window, "Benchmark"), qs("whisper"));
        auto& table = find<QTableView>(window, "Results table");
        const QHeaderView* header = table.horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(6) + 20, 8});
        Strings systems;
        for (int row = 0; row < table.model()->rowCount(); ++row) {
            systems.push_back(table.model()->index(row, 2).data().toString().toStdString());
        }
        QCOMPARE(systems, (Strings{"<b>x", "rack", "=1+1"}));
        QCOMPARE(unnamedControls(window), Strings());

        answerDialog({tree / "table.csv"});
        click(window, "Export the table");
        const std::string csv = tree.read("table.csv");
        QCOMPARE(splitLines(csv).size(), 4U);
        VERIFY_CONTAINS(splitLines(csv).back(), "'=1+1");

        clickRow(table, "<b>x");
        press(window, "Return");
        VERIFY_CONTAINS(window.text(), "closed/Zeta/results/<b>x/whisper/Offline");
    }

    void exportsReportsAndSaysWhenItCannot()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        for (const auto& [command, words] : {std::pair{"Report as a web page", "<html"},
                                             {"Report as JSON", R"("rule": "perf.duration")"},
                                             {"MLCommons' summary.csv", "Organization"}}) {
            answerDialog({tree / "report"});
            choose(window, command);
            VERIFY_CONTAINS(tree.read("report"), words);
        }
        answerDialog({tree / "absent/report"});
        choose(window, "Report as JSON");
        VERIFY_CONTAINS(window.text(), "No such file or directory");
    }

    void opensTheExampleAndCloses()
    {
        SubmissionWindow window;
        click(window, "Open the example");
        VERIFY_CONTAINS(window.text(), "Made-up example");
        click(window, "Preview fixes");
        press(window, "Ctrl+W");
        QCOMPARE(window.workspace().state(), Workspace::State::Start);
        click(window, "Open the example");
        VERIFY_CONTAINS(verdictsIn(window), "Interactive | failed");
    }
};

ASSAY_TEST(VerdictsTest)
#include "verdicts_test.moc"
