// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/ui/submission/submission_window.h"
#include "ui/shell/job.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/strings.h"

#include <QProcess>
#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

const std::string movedWhisper = "open/Acme/results/rack/whisper/Offline";

/// Presses a button and does not wait for its job.
void pressWithoutWaiting(const QWidget& window, std::string_view name)
{
    QTest::mouseClick(&find<QPushButton>(window, name), Qt::LeftButton);
}

/// The move starts unticked, since a run that is still owed would make it needless.
void previewWithTheMove(SubmissionWindow& window)
{
    click(window, "Preview fixes");
    window.toggleFix("to open");
}

} // namespace

class FixingTest : public QObject {
    Q_OBJECT

private slots:
    void turningPagesKeepsTheWindowsWidthAndEveryControlInReach()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        for (const char* key : {"Ctrl+P", "Esc", "Ctrl+T", "Ctrl+T", "Ctrl+R", "Esc"}) {
            press(window, key);
            QCOMPARE(window.width(), 1280);
            QCOMPARE(controlsBeyondTab(window), Strings());
        }
    }

    void thePreviewShowsBeforeAndAfterAndTouchesNothing()
    {
        const SubmissionOnDisk tree(faultySubmission());
        const auto before = contentsOf(tree.root());
        SubmissionWindow window(tree.root());
        previewWithTheMove(window);
        VERIFY_CONTAINS(window.text(), "closed 4 → 5\nopen 0 → 1\ninvalid 2 → 0\n");
        const std::string rows = window.rows("Before and after");
        VERIFY_CONTAINS(rows, "Offline | failed | valid, inferred | 8,000 Samples/s");
        VERIFY_CONTAINS(rows, "Offline | incomplete | moved to open");
        VERIFY_CONTAINS(rows, "Offline |  | valid, moved here");
        QVERIFY(!contains(rows, "llama"));
        QVERIFY(!contains(window.text(), "Needs you"));

        clickRow(window.view("Before and after"), "moved here");
        VERIFY_CONTAINS(window.card("Selected fix"), "TEST01");
        VERIFY_CONTAINS(window.card("Selected fix"), R"("division": "open")");
        clickRow(window.view("Fixes"), "Infer Offline");
        VERIFY_CONTAINS(window.card("Selected fix"), "Result\t8,000 Samples/s");
        QCOMPARE(unnamedControls(window), Strings());
        press(window, "Esc");
        VERIFY_CONTAINS(window.text(), "4 valid\n1 failed\n1 incomplete\n");
        QVERIFY(contentsOf(tree.root()) == before);
    }

    void aFindingOffersItsFix()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        clickRow(window.view("Findings"), "TEST01");
        click(window, "Preview this fix");
        VERIFY_CONTAINS(window.card("Selected fix"), "whisper to open");
    }

    void applyAndUndoAfterARestart()
    {
        const SubmissionOnDisk tree(faultySubmission());
        const auto before = contentsOf(tree.root());
        {
            SubmissionWindow window(tree.root());
            click(window, "Preview fixes");
            VERIFY_CONTAINS(window.text(), "closed 4 → 5\ninvalid 2 → 1\n");
            VERIFY_CONTAINS(window.rows("Needs you"), "TEST01");
            click(window, "Apply");
            VERIFY_CONTAINS(window.text(), "5 valid\n1 incomplete\n");
            VERIFY_CONTAINS(window.rows("Results tree"), "Offline | inferred | 8,000");
            VERIFY_CONTAINS(window.text(), "Do not upload");
            QVERIFY(!fs::exists(tree.root() / "open"));
        }
        SubmissionWindow window(tree.root());
        click(window, "Undo");
        VERIFY_CONTAINS(window.text(), "4 valid\n1 failed\n1 incomplete\n");
        QVERIFY(!contains(window.text(), "Undo\n"));
        QVERIFY(contentsOf(tree.root()) == before);
    }

    void theWholeJobWorksByKeysFromASubmittersFolder()
    {
        const SubmissionOnDisk tree(faultySubmission());
        const auto before = contentsOf(tree.root());
        SubmissionWindow window(tree.root() / "closed/Acme");
        press(window, "Ctrl+P");
        const std::string planned = window.text();
        press(window, "Space");
        QVERIFY(window.text() != planned);
        press(window, "Space");
        VERIFY_CONTAINS(window.text(), "invalid 2 → 1");
        window.toggleFix("to open");
        press(window, "Ctrl+Return");
        VERIFY_CONTAINS(window.text(), "6 valid\n");
        QVERIFY(fs::exists(tree.root() / movedWhisper));
        press(window, "Ctrl+Z");
        QVERIFY(contentsOf(tree.root()) == before);
    }

    void aPlanThatIsOutOfDateCannotBeApplied()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        previewWithTheMove(window);
        QTest::keyClick(&window.view("Fixes"), Qt::Key_Space);
        QVERIFY(!window.isEnabled("Apply"));
        QVERIFY(!window.isEnabled("Save a copy"));
        QTest::keyClick(&window.view("Fixes"), Qt::Key_Space);
        settle();

        orThrow(writeFile(tree.root() / whisperResult / "README.md", "Edited after the preview.\n"));
        const auto edited = contentsOf(tree.root());
        pressWithoutWaiting(window, "Apply");
        settle();
        VERIFY_CONTAINS(window.workspace().banner().text().toStdString(), "README.md");
        QVERIFY(contentsOf(tree.root()) == edited);
        window.noticeChanges();
        QCOMPARE(window.workspace().banner().status(), Status::Error);
        click(window, "Apply");
        QCOMPARE(orThrow(readFile(tree.root() / movedWhisper / "README.md")), "Edited after the preview.\n");
    }

    void aDoubleClickOnPreviewDoesNotReachApply()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        const QRect preview = find<QPushButton>(window, "Preview fixes").geometry();
        click(window, "Preview fixes");
        QVERIFY(!find<QPushButton>(window, "Apply").geometry().intersects(preview));
    }

    void anOptionPlansAgain()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        click(window, "Preview fixes");
        choose(window, "Use the split layout");
        VERIFY_CONTAINS(window.rows("Fixes"), "split");
        answerDialog({tree / "plan.json"});
        choose(window, "Export the plan");
        VERIFY_CONTAINS(tree.read("plan.json"), "convert-layout");
        choose(window, "Reset the options and ticks");
        QVERIFY(!contains(window.rows("Fixes"), "split"));
    }

    void oneBoxTicksAllFixesOfAKind()
    {
        auto builder = soundSubmission();
        for (int i = 0; i < 20; ++i) {
            builder.write(fmt::format("{}/Server/accuracy/extra{}.txt", llamaModel, i), "x");
        }
        const SubmissionOnDisk tree(builder);
        SubmissionWindow window(tree.root());
        click(window, "Preview fixes");
        QVERIFY(!window.isEnabled("Apply"));
        window.toggleFix("Optional: Remove clutter");
        VERIFY_CONTAINS(window.text(), "20 of 20 fixes ticked");
        window.toggleFix("extra7");
        click(window, "Apply");
        QVERIFY(fs::exists(tree.root() / llamaModel / "Server/accuracy/extra7.txt"));
        QVERIFY(!fs::exists(tree.root() / llamaModel / "Server/accuracy/extra8.txt"));
    }

    void savesACopyAndOpensIt()
    {
        const SubmissionOnDisk tree(faultySubmission());
        const auto before = contentsOf(tree.root());
        SubmissionWindow window(tree.root());
        previewWithTheMove(window);
        answerDialog({tree.root() / "inside"});
        click(window, "Save a copy");
        QCOMPARE(window.workspace().banner().status(), Status::Error);
        answerDialog({tree / "copy"});
        click(window, "Save a copy");
        VERIFY_CONTAINS(window.rows("Results tree"), "copy | 6 valid");
        QVERIFY(fs::exists(tree / "copy" / movedWhisper));
        QVERIFY(contentsOf(tree.root()) == before);
    }

    void exportsTheArchiveWithoutUndoDataAndAsksFirstIfItFails()
    {
        const SubmissionOnDisk tree(faultySubmission());
        const fs::path archive = tree / "upload.tar.gz";
        SubmissionWindow window(tree.root());
        answerDialog({});
        choose(window, "Export archive (.tar.gz to upload)");
        QVERIFY(!fs::exists(archive));

        previewWithTheMove(window);
        click(window, "Apply");
        answerDialog({archive});
        choose(window, "Export archive (.tar.gz to upload)");
        QProcess tar;
        tar.start(qs("tar"), {qs("-tzf"), fromPath(archive)});
        QVERIFY(tar.waitForFinished());
        const std::string names = tar.readAll().toStdString();
        VERIFY_CONTAINS(names, movedWhisper + performanceLog);
        QVERIFY(!contains(names, ".assay"));
    }

    void discardsUndoDataOnlyAfterAsking()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root());
        previewWithTheMove(window);
        click(window, "Apply");
        const auto withOriginals = contentsOf(tree.root());
        answerDialog({});
        click(window, "Discard undo data");
        QVERIFY(contentsOf(tree.root()) == withOriginals);
        answerDialog({"yes"});
        click(window, "Discard undo data");
        QCOMPARE_LT(contentsOf(tree.root()).size(), withOriginals.size());
        QVERIFY(!contains(window.text(), "Undo\n"));
        VERIFY_CONTAINS(window.text(), "6 valid\n");
    }

    void stoppingOrClosingDuringApplyRollsBack_data()
    {
        QTest::addColumn<bool>("stop");
        QTest::newRow("Stop") << true;
        QTest::newRow("close") << false;
    }

    void stoppingOrClosingDuringApplyRollsBack()
    {
        QFETCH(bool, stop);
        const SubmissionOnDisk tree(faultySubmission());
        // Hashing this sparse log takes long enough to be interrupted.
        const fs::path log = tree.root() / llamaModel / "Server/accuracy/mlperf_log_accuracy.json";
        constexpr std::uint64_t logBytes = std::uint64_t{64} << 30;
        const auto before = contentsOf(tree.root());
        const auto size = fs::file_size(log);
        fs::resize_file(log, logBytes);
        {
            SubmissionWindow window(tree.root());
            click(window, "Preview fixes");
            pressWithoutWaiting(window, "Apply");
            QTRY_VERIFY_WITH_TIMEOUT(contains(window.text(), "Writing the new files"), 60'000);
            if (stop) {
                click(window, "Stop");
                VERIFY_CONTAINS(window.text(), "The submission is as it was.");
            }
            QVERIFY(window.close());
        }
        QVERIFY(!Job::anyRunning());
        QCOMPARE(fs::file_size(log), logBytes);
        fs::resize_file(log, size);
        QVERIFY(contentsOf(tree.root()) == before);
    }

    void closingAtAnyMomentOfOpeningEndsEveryJob()
    {
        const SubmissionOnDisk tree(faultySubmission());
        for (const int milliseconds : {0, 2, 5, 10, 20, 40}) {
            {
                SubmissionWindow window;
                window.workspace().open({fromPath(tree.root())});
                QTest::qWait(milliseconds);
                QVERIFY(window.close());
            }
            QVERIFY(!Job::anyRunning());
        }
    }
};

ASSAY_TEST(FixingTest)
#include "fixing_test.moc"
