// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/layout.h"
#include "tests/core/submission/faulty_disk.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

class DiskWithoutLocks : public FaultyDisk {
public:
    sys::Lock lock(const Descriptor& /*folder*/) override { return sys::Lock::Unsupported; }
};

/// Stands for a volume that ignores case, in one folder: a link gives `OFFLINE` the files of `Offline`, and no listing
/// shows it.
class CaseBlindDisk : public FaultyDisk {
public:
    explicit CaseBlindDisk(fs::path model) : m_model(std::move(model)) {}

    void rename(const fs::path& from, const fs::path& to) override
    {
        FaultyDisk::rename(from, to);
        if (to == m_model / "Offline") {
            fs::create_directory_symlink("Offline", m_model / "OFFLINE");
        } else if (from == m_model / "Offline") {
            fs::remove(m_model / "OFFLINE");
        }
    }

    std::vector<std::string> namesIn(const fs::path& folder) override
    {
        std::vector<std::string> names = FaultyDisk::namesIn(folder);
        std::erase_if(names, [&](const std::string& name) { return fs::is_symlink(folder / name); });
        return names;
    }

private:
    fs::path m_model;
};

bool losesAny(const Plan& plan)
{
    return std::ranges::any_of(plan.changes, &ResultChange::isLoss);
}

} // namespace

/// What a fix must not cost.
class KeepingTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.0"};
    std::unique_ptr<Scratch> m_scratch;
    FaultyDisk m_disk;
    Progress m_progress;

    fs::path written() const
    {
        orThrow(m_builder.writeTo(*m_scratch / "tree"));
        return *m_scratch / "tree";
    }

private slots:
    void init()
    {
        m_builder = soundSubmission("v6.0");
        m_scratch = std::make_unique<Scratch>();
    }

    void whatCannotBeReadIsNotTakenForAbsent()
    {
        const SubmissionBuilder sound = m_builder;
        const NodePtr closedOff =
            std::make_shared<Node>(Node{.kind = Node::Kind::Unreadable, .text = "Permission denied"});
        for (const std::string& place : {llama + "/Server/TEST06", llama + "/Server/TEST06/verify_accuracy.txt",
                                         llama + "/Offline", resnet + "/SingleStream/TEST01/performance",
                                         resnet + "/SingleStream/accuracy", llama + "/Offline/performance/power"}) {
            for (const NodePtr& barrier : {closedOff, Node::link("/elsewhere"), Node::link("nowhere")}) {
                m_builder = sound;
                m_builder.put(place, barrier);
                const Plan plan = planned(m_builder.opened());
                QVERIFY2(!losesAny(plan), place.c_str());
                const bool isMerelyAbsent =
                    place.ends_with("power") && barrier->text == "nowhere"; // Power is optional.
                QVERIFY2(!plan.before.passes() || isMerelyAbsent, place.c_str());
                QVERIFY2(plan.before.tally().failed + plan.before.tally().incomplete == 0, place.c_str());
            }
        }
    }

    void fixingOneSubmitterKeepsTheLinksOfAnother()
    {
        const std::string borrowed = "closed/Zebra/results/rack/llama2-70b-99.9";
        m_builder.addSystem("closed/Zebra/results/rack", "datacenter");
        m_builder.put(borrowed, Node::link("../../../Acme/results/rack/llama2-70b-99.9"));
        m_builder.remove(llama + "/Offline/TEST06");
        const fs::path tree = written();
        for (const Submission& opened : {openFolder(tree, {.submitter = "Acme"}), openFolder(tree / acme)}) {
            const Plan plan = planned(opened);
            QVERIFY(plan.fixed.tree.find(llama + "/Server"));
            QVERIFY(std::ranges::any_of(plan.notes,
                                        [&](const PlanNote& note) { return contains(note.message, borrowed); }));
        }
    }

    void keepingFailedResultsWinsOverRemovingTheUnfixable()
    {
        m_builder.write(resnet + "/SingleStream" + runLog, "damaged");
        m_builder.setJson(descriptionPath(rack), "/cooling", "");
        QVERIFY(losesAny(planned(m_builder.opened(), {.removeUnfixable = true})));
        QVERIFY(!losesAny(planned(m_builder.opened(), {.keepFailed = true, .removeUnfixable = true})));
    }

    void aMoveForAnOwedRunWaitsOnlyWhenAsked()
    {
        m_builder.remove(llama + "/Offline/TEST06");
        const Plan usual = planned(m_builder.opened());
        const auto move = std::ranges::find(usual.actions, "move-to-open", &Action::kind);
        QVERIFY(move != usual.actions.end() && move->selected);
        VERIFY_CONTAINS(move->cautions.at(0), "still owed");
        QVERIFY(!losesAny(planned(m_builder.opened(), {.waitForOwedRuns = true})));
        m_builder.write(llama + "/Offline/TEST06/verify_accuracy.txt", "EOS check pass: False\n");
        QVERIFY(losesAny(planned(m_builder.opened(), {.waitForOwedRuns = true})));
    }

    void anUntickedInferenceStaysListedAndMovesNothing()
    {
        invalidateRun(m_builder, resnet + "/Offline");
        const std::string id = "infer-scenario:" + resnet + "/Offline";
        const Plan plan = planned(m_builder.opened(), {.waitForOwedRuns = true, .skip = {id}});
        QCOMPARE(actionsOf(plan, false), Strings{"infer-scenario Offline"});
        QVERIFY(!losesAny(plan));
    }

    void oneFixBringsOnlyWhatItNeeds()
    {
        invalidateRun(m_builder, resnet + "/Offline");
        untruncate(m_builder, llama + "/Server");
        const Submission opened = m_builder.opened();
        const Plan whole = planned(opened);
        const Action& inference = *std::ranges::find(whole.actions, "infer-scenario", &Action::kind);
        const FixOptions only = orThrow(optionsForOnly(opened, {}, inference, m_progress));
        QCOMPARE(actionsOf(planned(opened, only)), (Strings{"infer-scenario Offline", "remove-result Offline"}));
    }

    void aRepairedFileKeepsItsMode()
    {
        untruncate(m_builder, resnet + "/Offline");
        m_builder.setJson(descriptionPath(box), "/division", "open");
        const fs::path tree = written();
        const fs::perms mode = fs::perms::owner_all | fs::perms::group_write;
        const Strings files{descriptionPath(box), resnet + "/Offline/accuracy/accuracy.txt",
                            resnet + "/Offline/accuracy/mlperf_log_accuracy.json"};
        for (const std::string& file : files) {
            fs::permissions(tree / file, mode);
        }
        const Snapshot before = snapshotOf(tree);
        VERIFY_OK(applyInPlace(planned(openFolder(tree)), m_progress, &m_disk));
        for (const std::string& file : files) {
            QVERIFY(m_scratch->read(tree / file) != before.at(file));
            QCOMPARE(fs::status(tree / file).permissions(), mode);
        }
    }

    void undoNoticesAnEditedOriginalOfTheSameSize()
    {
        m_builder.setJson(descriptionPath(box), "/division", "open");
        const fs::path tree = written();
        VERIFY_OK(applyInPlace(planned(openFolder(tree)), m_progress, &m_disk));
        const fs::path original = (*undoInfo(tree))->originals / descriptionPath(box);
        m_scratch->write(original, m_scratch->read(original).replace(0, 1, " "));
        VERIFY_FAILS(undo(tree, m_progress, &m_disk), "no longer as the fix left it");
    }

    void withoutLocksARunningFixIsStillNotRolledBack()
    {
        const fs::path tree = written();
        DiskWithoutLocks disk;
        DiskWithoutLocks other;
        int refusals = 0;
        disk.fault = [&, second = static_cast<Disk*>(&other)](int) {
            if (fs::exists(tree / ".assay/0001.applying")) {
                refusals += contains(messageOf(recoverInterruptedFix(tree, second)), "Another Assay") ? 1 : 0;
            }
            return 0;
        };
        VERIFY_OK(applyInPlace(planned(openFolder(tree)), m_progress, &disk));
        QVERIFY(refusals > 0);
        QVERIFY(fs::exists(tree / rack / "llama2-70b-99/Server"));
    }

    void aChangeOfCaseIsUndoneWhereCaseIsIgnored()
    {
        m_builder.move(resnet + "/Offline", resnet + "/OFFLINE");
        const fs::path tree = written();
        const Snapshot before = snapshotOf(tree);
        CaseBlindDisk disk(tree / resnet);
        VERIFY_OK(applyInPlace(planned(openFolder(tree)), m_progress, &disk));
        QVERIFY(fs::is_symlink(tree / resnet / "OFFLINE"));
        VERIFY_OK(undo(tree, m_progress, &disk));
        QVERIFY(snapshotOf(tree, true) == before);
    }

    void aStoppedCopyOrArchiveLeavesNoDraft()
    {
        const Submission opened = openFolder(written());
        const Plan plan = planned(opened);
        Progress stopped;
        FaultyDisk disk;
        disk.fault = [&](int number) {
            if (number == 20) {
                stopped.cancel();
            }
            return 0;
        };
        QVERIFY(!saveCopy(plan, *m_scratch / "new/folder/copy", stopped, &disk));
        QVERIFY(!exportArchive(opened, *m_scratch / "upload.tar.gz", stopped));
        QCOMPARE(std::distance(fs::directory_iterator(m_scratch->path()), {}), 1);
    }
};

ASSAY_TEST(KeepingTest)
#include "keeping_test.moc"
