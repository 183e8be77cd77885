// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/apply/tree_lock.h"
#include "core/submission/layout.h"
#include "core/submission/tree/digest.h"
#include "tests/core/submission/faulty_disk.h"
#include "tests/fixtures/submission/loose_runs.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <QProcess>
#include <QThread>

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

const std::string wholeLogPath = box + "/3d-unet-99/SingleStream/accuracy/mlperf_log_accuracy.json";

/// Runs `work` in a child process, and returns its wait status.
int inChildProcess(const std::function<bool()>& work)
{
    const pid_t child = ::fork();
    if (child == 0) {
        ::_exit(work() ? 0 : 1);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    return status;
}

enum class Mishap { OneError, LastingError, Kill, Stop };
enum class Errand { Fix, Add, Paperwork };

} // namespace

Q_DECLARE_METATYPE(Mishap)
Q_DECLARE_METATYPE(Errand)

class ApplyTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.0"};
    std::string m_wholeLog;
    std::unique_ptr<Scratch> m_scratch;
    fs::path m_tree;
    Snapshot m_before;
    FaultyDisk m_disk;
    Progress m_progress;

    Plan plan() const { return planned(openFolder(m_tree)); }

    /// Adding replaces one run, makes a result of another and starts a file. The form edits a file and makes one.
    Plan plan(Errand errand) const
    {
        const Submission opened = openFolder(m_tree);
        if (errand == Errand::Add) {
            if (!fs::exists(*m_scratch / "pile")) {
                SubmissionBuilder runs("v6.0");
                runs.addResult(box + "/3d-unet-99/SingleStream", false, 5);
                runs.addResult(box + "/3d-unet-99/Offline");
                untruncate(runs, box + "/3d-unet-99/Offline");
                runs.move(box + "/3d-unet-99/SingleStream/performance", "a");
                runs.move(box + "/3d-unet-99/Offline/accuracy", "b");
                runs.remove("closed");
                orThrow(runs.writeTo(*m_scratch / "pile"));
            }
            return orThrow(plannedAdding(opened, {*m_scratch / "pile"},
                                         {.system = "box", .model = "3d-unet-99", .replace = true}));
        }
        if (errand == Errand::Paperwork) {
            Form form = orThrow(openForm(opened, box));
            orThrow(form.set("cooling", "liquid"));
            form.documents.push_back({acme + "/documentation/new/README.md", "New.\n"});
            Progress progress;
            return orThrow(planForm(opened, form, progress));
        }
        return plan();
    }

    void rewrite()
    {
        fs::remove_all(m_tree);
        orThrow(m_builder.writeTo(m_tree));
        m_before = snapshotOf(m_tree);
    }

    /// Has `work` meet a mishap at one operation. Returns whether it reported success, or nothing if it was killed.
    static std::optional<bool> suffer(Mishap mishap, int at, const std::function<bool(Progress&, Disk&)>& work)
    {
        Progress progress;
        FaultyDisk disk;
        disk.fault = [&](int number) {
            if (number == at && mishap == Mishap::Kill) {
                ::raise(SIGKILL);
            }
            if (number == at && mishap == Mishap::Stop) {
                progress.cancel();
            }
            return (number == at && mishap == Mishap::OneError) || (number >= at && mishap == Mishap::LastingError)
                       ? ENOSPC
                       : 0;
        };
        if (mishap != Mishap::Kill) {
            return work(progress, disk);
        }
        const int status = inChildProcess([&] { return work(progress, disk); });
        return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL ? std::nullopt : std::optional(status == 0);
    }

    static void mishaps()
    {
        QTest::addColumn<Mishap>("mishap");
        QTest::addColumn<Errand>("errand");
        for (const auto& [name, errand] :
             {std::pair{"fix", Errand::Fix}, {"add", Errand::Add}, {"form", Errand::Paperwork}}) {
            QTest::addRow("%s, one error", name) << Mishap::OneError << errand;
            QTest::addRow("%s, a full disk", name) << Mishap::LastingError << errand;
            QTest::addRow("%s, a kill", name) << Mishap::Kill << errand;
            QTest::addRow("%s, Stop", name) << Mishap::Stop << errand;
        }
    }

private slots:
    /// A child of fork() has none of the pool's threads.
    void initTestCase() { setThreadCount(1); }
    void cleanupTestCase() { setThreadCount(QThread::idealThreadCount()); }

    /// Its plan edits, truncates, adds, removes and moves.
    void init()
    {
        m_builder = SubmissionBuilder("v6.0");
        m_builder.addSystem(box, "edge");
        m_builder.addResult(box + "/3d-unet-99/SingleStream");
        m_builder.addResult(box + "/whisper/Offline");
        m_builder.remove(box + "/whisper/Offline/TEST01");
        m_builder.write(acme + "/src/caf\xE9 100%/.DS_Store", "x");
        m_wholeLog = untruncate(m_builder, box + "/3d-unet-99/SingleStream");
        m_disk = FaultyDisk();
        m_scratch = std::make_unique<Scratch>();
        m_tree = *m_scratch / "tree";
        rewrite();
    }

    void aLogIsHashedCutAndKeptByMoving()
    {
        const auto inode = InputFile::open(m_tree / wholeLogPath)->stamp().inode;
        VERIFY_OK(applyInPlace(plan(), m_progress));
        const Snapshot after = snapshotOf(m_tree);
        QCOMPARE(after.at(wholeLogPath),
                 m_wholeLog.substr(0, 4096) + "\n\n...\n\n" + m_wholeLog.substr(m_wholeLog.size() - 4096));
        VERIFY_CONTAINS(after.at(box + "/3d-unet-99/Offline/accuracy/accuracy.txt"),
                        "\nhash=" + Digest::of(Digest::Algorithm::Sha256, m_wholeLog) + "\n");
        const UndoInfo info = **undoInfo(m_tree);
        QCOMPARE(InputFile::open(info.originals / wholeLogPath)->stamp().inode, inode);
        VERIFY_CONTAINS(originalsNotice(info), "1 whole accuracy log");
        QCOMPARE(m_scratch->read("tree/.assay/.gitignore"), "*\n");
        QCOMPARE(check(openFolder(m_tree), m_progress)->findings.size(), 0U);
        VERIFY_OK(discardUndoData(m_tree));
        QVERIFY(snapshotOf(m_tree, true) == after);
        VERIFY_FAILS(undo(m_tree, m_progress), "no fix to undo");
    }

    void anApplyThatFailsAnywhereLeavesBeforeOrAfter_data() { mishaps(); }
    void anApplyThatFailsAnywhereLeavesBeforeOrAfter()
    {
        QFETCH(Mishap, mishap);
        QFETCH(Errand, errand);
        FaultyDisk counting;
        VERIFY_OK(applyInPlace(plan(errand), m_progress, &counting));
        const Snapshot after = snapshotOf(m_tree);
        QVERIFY(counting.operations > (errand == Errand::Fix ? 50 : 15));
        rewrite();
        for (int at = 0; at < counting.operations; ++at) {
            const Plan fix = plan(errand);
            const auto succeeded = suffer(mishap, at, [&](Progress& progress, Disk& disk) {
                return applyInPlace(fix, progress, &disk).has_value();
            });
            QCOMPARE(succeeded.has_value(), mishap != Mishap::Kill);
            if (mishap == Mishap::LastingError || mishap == Mishap::Kill) {
                VERIFY_OK(recoverInterruptedFix(m_tree, &m_disk));
            }
            QVERIFY2(succeeded == true ? snapshotOf(m_tree) == after : snapshotOf(m_tree) == m_before,
                     std::to_string(at).c_str());
            if (succeeded == true) {
                rewrite();
            }
        }
    }

    void anUndoThatFailsAnywhereLeavesBeforeOrAfter_data() { mishaps(); }
    void anUndoThatFailsAnywhereLeavesBeforeOrAfter()
    {
        QFETCH(Mishap, mishap);
        QFETCH(Errand, errand);
        FaultyDisk counting;
        VERIFY_OK(applyInPlace(plan(errand), m_progress, &m_disk));
        const Snapshot after = snapshotOf(m_tree);
        VERIFY_OK(undo(m_tree, m_progress, &counting));
        for (int at = 0; at < counting.operations; ++at) {
            VERIFY_OK(applyInPlace(plan(errand), m_progress, &m_disk));
            const auto succeeded = suffer(
                mishap, at, [&](Progress& progress, Disk& disk) { return undo(m_tree, progress, &disk).has_value(); });
            QVERIFY(succeeded != true || snapshotOf(m_tree) == m_before);
            QVERIFY(succeeded != false || mishap == Mishap::LastingError || snapshotOf(m_tree) == after);
            VERIFY_OK(recoverInterruptedFix(m_tree, &m_disk));
            if (snapshotOf(m_tree) == after) {
                VERIFY_OK(undo(m_tree, m_progress, &m_disk));
            }
            QVERIFY2(snapshotOf(m_tree) == m_before, std::to_string(at).c_str());
        }
    }

    void recoverySaysSoAndKeepsWhatWasEditedMeanwhile()
    {
        VERIFY_OK(applyInPlace(plan(), m_progress, &m_disk));
        fs::rename(m_tree / ".assay/0001", m_tree / ".assay/0001.applying");
        m_scratch->write("tree/open/Acme/notes.md", "written after the crash");
        const Submission reopened = openFolder(m_tree);
        VERIFY_CONTAINS(reopened.notices.at(0), "rolled back");
        VERIFY_CONTAINS(reopened.notices.at(1), "0001.rescued");
        QVERIFY(snapshotOf(m_tree) == m_before);
        const Snapshot rescued = snapshotOf(m_tree / ".assay");
        QVERIFY(
            std::ranges::any_of(rescued, [](const auto& file) { return file.second == "written after the crash"; }));
    }

    void aCopyThatFailsLeavesNothing()
    {
        const Plan fix = plan();
        FaultyDisk counting;
        VERIFY_OK(saveCopy(fix, *m_scratch / "copy", m_progress, &counting));
        VERIFY_FAILS(saveCopy(fix, *m_scratch / "copy", m_progress), "exists already");
        fs::remove_all(*m_scratch / "copy");
        for (int at = 0; at < counting.operations; ++at) {
            QCOMPARE(suffer(Mishap::OneError, at,
                            [&](Progress& progress, Disk& disk) {
                                return saveCopy(fix, *m_scratch / "copy", progress, &disk).has_value();
                            }),
                     false);
            QCOMPARE(std::distance(fs::directory_iterator(m_scratch->path()), {}), 1);
        }
    }

    void anOutputInsideTheInputIsRefused()
    {
        fs::create_directory_symlink(m_tree / acme, *m_scratch / "alias");
        for (const fs::path& output :
             {m_tree / "fixed", *m_scratch / "alias/fixed", *m_scratch / "x/../tree/closed/fixed/"}) {
            VERIFY_FAILS(saveCopy(plan(), output, m_progress), "inside the submission");
        }
    }

    void aFileChangedSinceThePreviewStopsTheFix()
    {
        const Plan fix = plan();
        const fs::path log = m_tree / (box + "/whisper/Offline" + runLog);
        const auto date = fs::last_write_time(log);
        QTest::qSleep(20); // Longer than a tick of the file system's clock.
        m_scratch->write(log, m_scratch->read(log).replace(0, 1, ";"));
        fs::last_write_time(log, date);
        const Snapshot edited = snapshotOf(m_tree);
        VERIFY_FAILS(applyInPlace(fix, m_progress), "mlperf_log_detail.txt has changed");
        VERIFY_FAILS(saveCopy(fix, *m_scratch / "copy", m_progress), "has changed");
        QVERIFY(snapshotOf(m_tree, true) == edited);
    }

    void aFileAddedDuringStagingStopsTheFix()
    {
        m_disk.fault = [&](int number) {
            if (number == 10) {
                m_scratch->write("tree/" + box + "/whisper/new.txt", "x");
            }
            return 0;
        };
        const auto applied = applyInPlace(plan(), m_progress, &m_disk);
        m_disk.fault = nullptr;
        VERIFY_FAILS(applied, "new.txt has changed");
    }

    void undoKeepsLaterChangesAndGoesBackFixByFix()
    {
        VERIFY_OK(applyInPlace(planned(openFolder(m_tree), {.noInferScenarios = true}), m_progress, &m_disk));
        VERIFY_OK(applyInPlace(plan(), m_progress, &m_disk));
        QCOMPARE((*undoInfo(m_tree))->fixCount, 2U);
        const fs::path added = m_scratch->write("tree/" + box + "/3d-unet-99/Offline/notes.md", "x");
        VERIFY_FAILS(undo(m_tree, m_progress), "Offline/notes.md has been changed or added");
        fs::remove(added);
        VERIFY_OK(undo(m_tree, m_progress, &m_disk));
        const fs::path original = (*undoInfo(m_tree))->originals / wholeLogPath;
        fs::rename(original, *m_scratch / "taken");
        VERIFY_FAILS(undo(m_tree, m_progress), "Put back");
        fs::rename(*m_scratch / "taken", original);
        VERIFY_OK(undo(m_tree, m_progress, &m_disk));
        QVERIFY(snapshotOf(m_tree, true) == m_before);
    }

    void aSubmittersFolderIsFixedFromItsRoot()
    {
        const auto location = applyInPlace(planned(openFolder(m_tree / acme)), m_progress, &m_disk);
        VERIFY_OK(location);
        QCOMPARE(check(openFolder(location->folder, location->options), m_progress)->tally().validByDivision.at("open"),
                 1U);
        VERIFY_OK(undo(m_tree / acme, m_progress, &m_disk));
        QVERIFY(snapshotOf(m_tree, true) == m_before);
    }

    void aSecondInstanceIsRefused()
    {
        const Plan fix = plan();
        const TreeLock first(m_tree, m_disk);
        VERIFY_FAILS(applyInPlace(fix, m_progress), "Another Assay");
        VERIFY_FAILS(undo(m_tree, m_progress), "Another Assay");
        m_scratch->write("tree/.assay/0001.applying/journal.json", "{}");
        VERIFY_FAILS(openSubmission(m_tree, {}, m_progress), "Another Assay");
    }

    void aReadOnlyTreeIsLeftAsItIs()
    {
        fs::permissions(m_scratch->path(), fs::perms::all);
        fs::permissions(m_tree, fs::perms::all);
        fs::permissions(m_tree / box / "3d-unet-99", fs::perms::owner_write, fs::perm_options::remove);
        const Plan fix = plan();
        const int status = inChildProcess([&] {
            constexpr uid_t nobody = 65534; // Root may write anywhere.
            return (::geteuid() != 0 || ::setuid(nobody) == 0) &&
                   contains(messageOf(applyInPlace(fix, m_progress, &m_disk)), "Make the folder writable") &&
                   saveCopy(fix, *m_scratch / "copy", m_progress, &m_disk).has_value();
        });
        fs::permissions(m_tree / box / "3d-unet-99", fs::perms::owner_write, fs::perm_options::add);
        QCOMPARE(status, 0);
        QVERIFY(snapshotOf(m_tree, true) == m_before);
    }

    void nothingIsWrittenThroughALinkOutOfTheTree()
    {
        m_scratch->write("outside/kept", "x");
        m_builder.put("open", Node::link("../outside"));
        m_builder.put(acme + "/src/data", Node::link("../../../../outside"));
        rewrite();
        VERIFY_OK(saveCopy(plan(), *m_scratch / "copy", m_progress, &m_disk));
        QCOMPARE(snapshotOf(*m_scratch / "copy").at(acme + "/src/data"), "link to ../../../../outside");
        fs::create_directory_symlink("../outside", m_tree / ".assay");
        VERIFY_FAILS(applyInPlace(plan(), m_progress, &m_disk), "does not write through");
        fs::remove(m_tree / ".assay");
        VERIFY_OK(applyInPlace(plan(), m_progress, &m_disk));
        QCOMPARE(snapshotOf(*m_scratch / "outside").size(), 1U);
    }

    void aJournalOfFormat1IsUndone()
    {
        const std::string journal =
            R"({"format_version": 1, "applied_at": "2026-01-01T00:00:00Z", "actions": 1, "whole_logs": 0,
            "steps": [{"path": "closed/a%25", "replaces": true, "replaced_bytes": 3, "placed": [["", "folder"]]}]})";
        m_scratch->write("tree/.assay/0001/originals/closed/a%", "old");
        fs::create_directory(m_tree / "closed/a%");
        m_scratch->write("tree/.assay/0001/journal.json",
                         std::string(journal).replace(journal.find("closed"), 6, ".."));
        VERIFY_FAILS(undo(m_tree, m_progress), "outside the submission");
        m_scratch->write("tree/.assay/0001/journal.json", std::string(journal).replace(journal.find('1'), 1, "2"));
        VERIFY_FAILS(undo(m_tree, m_progress), "a later Assay");
        m_scratch->write("tree/.assay/0001/journal.json", journal);
        VERIFY_OK(undo(m_tree, m_progress, &m_disk));
        QCOMPARE(m_scratch->read("tree/closed/a%"), "old");
    }

    void anArchiveIsCheckedFirstAndHasNoJournal()
    {
        const fs::path archive = *m_scratch / "upload.tar.gz";
        VERIFY_FAILS(exportArchive(openFolder(m_tree), archive, m_progress), "no archive was written");
        VERIFY_OK(applyInPlace(plan(), m_progress, &m_disk));
        VERIFY_OK(exportArchive(openFolder(m_tree), archive, m_progress));
        fs::create_directory(*m_scratch / "unpacked");
        QCOMPARE(QProcess::execute(QStringLiteral("tar"),
                                   {QStringLiteral("-xzf"), QString::fromStdString(archive), QStringLiteral("-C"),
                                    QString::fromStdString(*m_scratch / "unpacked")}),
                 0);
        QVERIFY(snapshotOf(*m_scratch / "unpacked", true) == snapshotOf(m_tree));
    }
};

ASSAY_TEST(ApplyTest)
#include "apply_test.moc"
