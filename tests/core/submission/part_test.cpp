// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/apply.h"
#include "core/submission/fix/joining.h"
#include "core/submission/owed.h"
#include "core/submission/runs/pile.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

/// Opening a folder that lies within a submitter's.
class PartTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.0"};
    std::unique_ptr<Scratch> m_scratch;
    fs::path m_tree;
    Progress m_progress;

    Report reportOn(const std::string& folder) { return orThrow(check(openFolder(m_tree / folder), m_progress)); }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_tree = *m_scratch / "tree";
        m_builder = soundSubmission("v6.0");
    }

    void eachFolderOpensTheResultsThatItIsAbout()
    {
        m_builder = soundSubmission("v5.1");
        VERIFY_OK(m_builder.writeTo(m_tree));
        const std::map<std::string, std::size_t> counts{{acme + "/results", 6},
                                                        {box, 3},
                                                        {llama, 3},
                                                        {resnet + "/Offline", 1},
                                                        {resnet + "/Offline/performance/run_1", 1},
                                                        {acme + "/measurements/box", 3},
                                                        {acme + "/compliance/box/resnet50/Offline/TEST01", 1},
                                                        {acme + "/systems", 6},
                                                        {acme + "/code", 6}};
        for (const auto& [folder, count] : counts) {
            const Report report = reportOn(folder);
            QVERIFY2(report.passes() && report.results.size() == count, folder.c_str());
        }
        VERIFY_CONTAINS(openFolder(m_tree / acme / "code").notices.at(0), "all of closed/Acme was opened");
    }

    void aPartHasItsSystemsErrorsAndCountsTheOthers()
    {
        invalidateRun(m_builder, llama + "/Server");
        VERIFY_OK(m_builder.writeTo(m_tree));
        const std::size_t errors = reportOn("").tally().errors;
        QCOMPARE(reportOn(box).errorsElsewhere, errors);
        VERIFY_CONTAINS(verdictOf(reportOn(box)),
                        "This part of the submission passes: 3 valid results, 0 warnings. The rest of closed/Acme has");
        QVERIFY(!reportOn(llama + "/Server").passes());
        const Submission sound = openFolder(m_tree / resnet / "Offline");
        QCOMPARE(owedRunsText(owedBy(sound, orThrow(check(sound, m_progress)))), "");
        fs::remove(m_tree / acme / "systems/box.json");
        QCOMPARE(resultsOf(reportOn(resnet + "/Offline"), false), Strings{"closed/resnet50/Offline"});
    }

    void aFixChangesNothingOutsideThePart()
    {
        untruncate(m_builder, resnet + "/Offline");
        untruncate(m_builder, resnet + "/SingleStream");
        invalidateRun(m_builder, llama + "/Server");
        VERIFY_OK(m_builder.writeTo(m_tree));
        Snapshot before = snapshotOf(m_tree);
        const Plan plan = planned(openFolder(m_tree / resnet / "Offline"));
        QCOMPARE(plan.actions.size(), 1U);
        QVERIFY(plan.after.passes());
        VERIFY_OK(applyInPlace(plan, m_progress));
        Snapshot after = snapshotOf(m_tree);
        QVERIFY(after != before);
        for (Snapshot* files : {&before, &after}) {
            std::erase_if(*files, [](const auto& file) { return isWithin(file.first, resnet + "/Offline"); });
        }
        QVERIFY(after == before);
    }

    void aPartThatWasMovedAwayCanBeUndoneByItsName()
    {
        m_builder.remove(resnet + "/SingleStream/TEST01");
        VERIFY_OK(m_builder.writeTo(m_tree));
        const Snapshot before = snapshotOf(m_tree);
        const Plan plan = planned(openFolder(m_tree / resnet));
        QCOMPARE(resultsOf(plan.after, true).size(), 3U);
        VERIFY_OK(applyInPlace(plan, m_progress));
        QVERIFY(!fs::exists(m_tree / resnet));
        VERIFY_OK(undo(m_tree / resnet, m_progress));
        QVERIFY(snapshotOf(m_tree, true) == before);
    }

    void paperworkReachesTheSystemAboveThePart()
    {
        VERIFY_OK(m_builder.writeTo(m_tree));
        const std::string description = acme + "/systems/box.json";
        const Plan plan = planWith(openFolder(m_tree / resnet), {}, "Acme", m_progress, [&](Workbench& bench) {
            Proposal proposal{{.kind = "edit-paperwork", .path = description}, Edit(bench.tree())};
            proposal.edit.write(description, Content::inMemory("{}"), "");
            bench.propose(std::move(proposal));
        });
        QCOMPARE(orThrow(plan.fixed.tree.read(description)), "{}");
    }

    void aHarnesssFoldersAreNotTakenForParts()
    {
        m_builder.copy(resnet + "/Offline/performance", acme + "/build/logs");
        m_builder.put(acme + "/build/new", Node::folder());
        VERIFY_OK(m_builder.writeTo(m_tree));
        QVERIFY(mayBePile(m_tree / acme / "build/logs", openFolder(m_tree / acme / "build/logs")));
        QVERIFY(!mayBePile(m_tree / box, openFolder(m_tree / box)));
        QVERIFY(openFolder(m_tree / acme / "build/new").tree.location().filename() == "new");
        const fs::path logs = m_scratch->write("open/project/logs/a.txt", "").parent_path();
        QVERIFY(openFolder(logs).scope.isWholeTree());
    }
};

ASSAY_TEST(PartTest)
#include "part_test.moc"
