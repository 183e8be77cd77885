// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/ui/submission/submission_window.h"
#include "ui/submission/viewer/text_view.h"

#include <QLineEdit>

using namespace assay;
using namespace assay::test;

/// Archives, parts of a tree, and warnings that fail, are ignored or are folded.
class ArchivesTest : public QObject {
    Q_OBJECT

    static fs::path archiveOf(const example::SubmissionBuilder& builder, const Scratch& scratch)
    {
        const fs::path archive = scratch / "upload.tar.gz";
        const fs::path tree = scratch / "tree";
        fs::remove_all(tree);
        orThrow(builder.writeTo(tree));
        Progress progress;
        orThrow(assay::submission::exportArchive(orThrow(assay::submission::openSubmission(tree, {}, progress)),
                                                 archive, progress, true));
        fs::remove_all(tree);
        return archive;
    }

    static example::SubmissionBuilder withExtraFiles(example::SubmissionBuilder builder)
    {
        builder.write(edgeModel + "/SingleStream/accuracy/notes.txt", "x");
        builder.write(llamaModel + "/Server/accuracy/old.txt", "x");
        return builder;
    }

private slots:
    void anArchiveIsReadAndItsFixSavesACopy()
    {
        const Scratch scratch;
        const fs::path archive = archiveOf(faultySubmission(), scratch);
        const std::string before = orThrow(readFile(archive));
        SubmissionWindow window;
        answerDialog({archive});
        click(window, "Open an archive");
        VERIFY_CONTAINS(window.text(), "4 valid\n");
        clickRow(window.view("Findings"), "duration");
        click(window, "Show the cause");
        VERIFY_CONTAINS(find<ui::submission::TextView>(window, "textView").shownText().toStdString(),
                        "effective_min_duration_ms");

        click(window, "Preview fixes");
        QVERIFY(!contains(window.text(), "\nApply\n"));
        answerDialog({scratch / "copy"});
        click(window, "Save a copy");
        VERIFY_CONTAINS(window.text(), "This is the fixed copy");
        VERIFY_CONTAINS(window.text(), "5 valid\n");
        QVERIFY(orThrow(readFile(archive)) == before);
    }

    void aDroppedArchiveIsFollowedAndACutOneRefused()
    {
        const Scratch scratch;
        const fs::path archive = archiveOf(faultySubmission(), scratch);
        SubmissionWindow window(scratch.write("cut.tar.gz", orThrow(readFile(archive)).substr(0, 2000)));
        VERIFY_CONTAINS(window.text(), "cut.tar.gz: it is cut short");
        drop(window.workspace(), {archive});
        VERIFY_CONTAINS(window.text(), "4 valid\n");
        archiveOf(soundSubmission(), scratch);
        window.noticeChanges();
        VERIFY_CONTAINS(window.text(), "6 valid\n");
    }

    void aModelsFolderOpensThatModel()
    {
        const SubmissionOnDisk tree(faultySubmission());
        SubmissionWindow window(tree.root() / llamaModel);
        VERIFY_CONTAINS(window.text(), "2 valid\n");
        VERIFY_CONTAINS(window.text(), "Only a part is open. The rest of closed/Acme has 2 errors.");
        click(window, "Open all of it");
        VERIFY_CONTAINS(window.text(), "4 valid\n");
    }

    void leftoversFoldBeneathTheRest()
    {
        const SubmissionOnDisk tree(withExtraFiles(faultySubmission()));
        SubmissionWindow window(tree.root());
        const QAbstractItemModel& rows = *window.view("Findings").model();
        QCOMPARE(findRow(rows, "Acme: 2 extra files.").row(), rows.rowCount() - 1);
        clickRow(window.view("Findings"), "Acme: 2 extra files.");
        VERIFY_CONTAINS(window.card("Selected finding"), "notes.txt, old.txt");
        QVERIFY(!contains(window.card("Selected finding"), "does not belong"));
        click(window, "Show each");
        VERIFY_CONTAINS(window.card("Selected finding"), "notes.txt does not belong");
    }

    void warningsFailOrAreIgnoredByTheOptions()
    {
        const SubmissionOnDisk tree(withExtraFiles(soundSubmission()));
        SubmissionWindow window(tree.root());
        const auto setOption = [&](std::string_view name, std::string_view text) {
            click(window, "Options");
            type(find<QLineEdit>(window, name), text);
            click(window, "Check again");
        };
        setOption("Warnings that fail", "warning");
        VERIFY_CONTAINS(window.text(), "6 valid\n2 failing warnings\n");
        answerDialog({tree / "junit.xml"});
        choose(window, "Report as JUnit XML…");
        VERIFY_CONTAINS(tree.read("junit.xml"), R"(failures="2")");

        setOption("Warnings to ignore", "perf.seeds");
        VERIFY_CONTAINS(window.text(), "perf.seeds is an error in v6.0");
        setOption("Warnings to ignore", "file.unexpected");
        VERIFY_CONTAINS(window.text(), "6 valid\n1 rule ignored\n");
        VERIFY_CONTAINS(window.text(), "Ignored: file.unexpected (2 warnings).");
    }
};

ASSAY_TEST(ArchivesTest)
#include "archives_test.moc"
