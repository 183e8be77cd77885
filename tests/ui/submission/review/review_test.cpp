// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/ui/submission/submission_window.h"
#include "ui/widgets/chart.h"

#include "tests/support/test.h"
#include <nlohmann/json.hpp>

#include <QApplication>
#include <QClipboard>
#include <QPlainTextEdit>
#include <QTableView>

using namespace assay;
using namespace assay::test;

class ReviewTest : public QObject {
    Q_OBJECT

    static example::SubmissionBuilder withSpeed(double tokens)
    {
        auto builder = soundSubmission();
        builder.setLogValue(whisperResult + performanceLog, "result_tokens_per_second", tokens);
        return builder;
    }

    static std::vector<double> barsOf(const ui::Chart& chart, std::size_t series)
    {
        std::vector<double> heights;
        std::ranges::transform(chart.data().series.at(series).points, std::back_inserter(heights), &QPointF::y);
        return heights;
    }

    std::unique_ptr<Scratch> m_home;

private slots:
    void init()
    {
        m_home = std::make_unique<Scratch>();
        qputenv("XDG_DATA_HOME", m_home->path().c_str());
    }

    void comparesWithAnotherTreeAndFollowsTheOpenOne()
    {
        const SubmissionOnDisk old(withSpeed(1000));
        auto builder = withSpeed(750);
        builder.setJson("closed/Acme/systems/rack.json", "/cooling", "<b>water");
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        answerDialog({old.root()});
        choose(window, "Another folder");
        VERIFY_CONTAINS(window.text(), "1 worse");
        QCOMPARE(window.rows("Changed results"),
                 "re-run | Acme | rack | whisper | Offline | 1,000 | 750 | Tokens/s | -25.0%\n");
        QVERIFY(barsOf(find<ui::Chart>(window, "Gains and losses"), 0) == std::vector{-25.0});
        VERIFY_CONTAINS(window.card("Selected change"), "1,000 Tokens/s → 750 Tokens/s");
        QCOMPARE(unnamedControls(window), Strings());

        click(window, "Systems (1)");
        VERIFY_CONTAINS(window.card("Details of the systems"), "+ <b>water");
        click(window, "Results (1)");
        click(window, "Swap");
        VERIFY_CONTAINS(window.rows("Changed results"), "750 | 1,000 | Tokens/s | +33.3%");
        click(window, "Swap");
        answerDialog({tree / "changes.md"});
        choose(window, "Changes as Markdown");
        VERIFY_CONTAINS(tree.read("changes.md"), "-25.0%");

        fs::remove_all(tree.root() / edgeModel / "Offline");
        window.noticeChanges();
        VERIFY_CONTAINS(window.rows("Changed results"), "removed | Acme | box | resnet50 | Offline");
        clickRow(window.view("Changed results"), "whisper");
        press(window, "Return");
        VERIFY_CONTAINS(window.text(), whisperResult);
    }

    void saysWhyItCannotCompareAndClosesWithTheTree()
    {
        const SubmissionOnDisk tree(soundSubmission());
        SubmissionWindow window(tree.root());
        answerDialog({tree / "absent"});
        choose(window, "Another folder");
        VERIFY_CONTAINS(window.text(), "absent");
        answerDialog({tree.root()});
        choose(window, "Another folder");
        VERIFY_CONTAINS(window.text(), "Nothing differs");
        const SubmissionOnDisk other(faultySubmission());
        drop(window.workspace(), {other.root()});
        QVERIFY(!contains(window.text(), "Nothing differs"));
    }

    void bothTreesSkipTheSameChecks()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        answerDialog({tree.root()});
        choose(window, "Another folder");
        auto request = window.workspace().document().request();
        request.options.skipCompliance = true;
        window.workspace().check(request);
        settle();
        VERIFY_CONTAINS(window.text(), "Nothing differs");
    }

    void ranksAgainstAPublishedRound()
    {
        auto builder = withSpeed(800);
        builder.setJson("closed/Acme/systems/rack.json", "/accelerator_model_name", "Chip");
        builder.setJson("closed/Acme/systems/rack.json", "/accelerators_per_node", 8);
        const SubmissionOnDisk tree(builder);
        const fs::path summary =
            tree.write("summary.csv", "Organization,Platform,MlperfModel,Scenario,Result,Units,"
                                      "accelerator_model_name,accelerators_per_node,number_of_nodes\n"
                                      "Fast,a,whisper,Offline,120,Tokens/s,Chip,1,1\n"
                                      "Slow,b,whisper,Offline,160,Tokens/s,Chip,2,1\n"
                                      "Apart,c,whisper,Offline,900,Tokens/s,Other,1,1\n");
        SubmissionWindow window(tree.root());
        click(window, "Results table");
        answerDialog({summary});
        choose(window, "Its summary.csv or archive");
        VERIFY_CONTAINS(window.rows("Results table"), "whisper | Offline | 800 | Tokens/s | 100 | 2 of 3 | valid");
        QVERIFY(barsOf(find<ui::Chart>(window, "Ranking"), 0) == std::vector{100.0});
        QVERIFY(barsOf(find<ui::Chart>(window, "Ranking"), 1) == (std::vector{120.0, 80.0}));
        QVERIFY(!contains(window.rows("Results table"), "Apart"));
        click(window, "All published");
        VERIFY_CONTAINS(window.rows("Results table"), "Apart");
        answerDialog({tree / "standing.csv"});
        click(window, "Export the table");
        VERIFY_CONTAINS(tree.read("standing.csv"), ",100,,2,3\n");
        choose(window, "Take the published round away");
        QVERIFY(!contains(window.rows("Results table"), "Fast"));
    }

    void marksAndNotesOutliveTheWindowAndBecomeMarkdown()
    {
        const SubmissionOnDisk tree(faultySubmission());
        const auto before = contentsOf(tree.root());
        {
            SubmissionWindow window(tree.root());
            click(window, "Write it up");
            QCOMPARE(unnamedControls(window), Strings());
            clickRow(window.view("Findings to review"), "TEST01");
            press(window, "Ctrl+D");
            clickRow(window.view("Findings to review"), "resnet50/Offline");
            click(window, "Raise");
            QTest::keyClicks(&find<QPlainTextEdit>(window, "Note"), QStringLiteral("Was <b>this</b> throttled?"));
        }
        QVERIFY(contentsOf(tree.root()) == before);

        const SubmissionOnDisk updated(faultySubmission());
        SubmissionWindow window(updated.root());
        press(window, "Ctrl+R");
        VERIFY_CONTAINS(window.text(), "1 raised, 1 dismissed");
        click(window, "Copy write-up");
        const std::string markdown = QApplication::clipboard()->text().toStdString();
        VERIFY_CONTAINS(markdown, edgeModel + "/Offline" + performanceLog + ":");
        VERIFY_CONTAINS(markdown, "Was &lt;b&gt;this&lt;/b&gt; throttled?");
        QVERIFY(!contains(markdown, "TEST01"));
        answerDialog({updated / "issues"});
        choose(window, "A Markdown file for each submitter");
        QCOMPARE(updated.read("issues/Acme.md"), markdown);

        answerDialog({updated.root() / "notes.json"});
        choose(window, "Keep these notes in another file");
        VERIFY_CONTAINS(window.text(), "lies in the reviewed tree");
        answerDialog({updated / "notes.json"});
        choose(window, "Keep these notes in another file");
        fs::remove_all(updated.root() / edgeModel / "Offline");
        window.noticeChanges();
        VERIFY_CONTAINS(window.rows("Findings to review"), "raised, gone");
        VERIFY_CONTAINS(updated.read("notes.json"), "throttled");
    }
};

ASSAY_TEST(ReviewTest)
#include "review_test.moc"
