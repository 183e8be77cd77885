// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/apply.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

/// Opening one part of a tree, and links between its parts.
class ScopeTest : public QObject {
    Q_OBJECT

    const std::string m_beta = "closed/Beta/results/rack";
    SubmissionBuilder m_builder{"v6.0"};
    std::unique_ptr<Scratch> m_scratch;
    fs::path m_tree;
    Progress m_progress;

    Report checkedPart(const std::string& part) { return orThrow(check(openFolder(m_tree / part), m_progress)); }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_tree = *m_scratch / "tree";
        m_builder = soundSubmission("v6.0");
        m_builder.addSystem(m_beta, "datacenter");
        m_builder.addResult(m_beta + "/rgat/Offline");
    }

    void aLinkIntoAnotherSubmitterIsFollowedButNotCopied()
    {
        m_builder.put("closed/Beta/src", Node::link("../Acme/src"));
        VERIFY_OK(m_builder.writeTo(m_tree));
        const Report report = checkedPart("closed/Beta");
        QCOMPARE(rulesOf(report, Severity::Error), Strings());
        QCOMPARE(report.results.size(), 1U);
        VERIFY_FAILS(saveCopy(planned(openFolder(m_tree / "closed/Beta")), *m_scratch / "copy", m_progress),
                     "closed/Beta/src leads to closed/Acme/src");
    }

    void powerBehindALinkThatLeavesIsAnError()
    {
        const std::string power = llama + "/Offline/performance/power";
        m_builder.move(power, "assets");
        m_builder.put(power, Node::link("../../../../../../../assets"));
        VERIFY_OK(m_builder.writeTo(m_tree));
        QCOMPARE(std::ranges::count(rulesOf(checkedPart(""), Severity::Error), "upload.link"), 1);
    }

    void undoAndDiscardKeepToTheOpenedSubmitter()
    {
        untruncate(m_builder, m_beta + "/rgat/Offline");
        VERIFY_OK(m_builder.writeTo(m_tree));
        const Snapshot before = snapshotOf(m_tree);
        for (const char* part : {"closed/Acme", "closed/Beta"}) {
            VERIFY_OK(applyInPlace(planned(openFolder(m_tree / part)), m_progress));
        }
        QCOMPARE(orThrow(undoInfo(m_tree / acme))->wholeLogs, 0U);
        VERIFY_OK(undo(m_tree / acme, m_progress));
        QVERIFY(!fs::exists(m_tree / rack / "llama2-70b-99"));
        VERIFY_FAILS(undo(m_tree / acme, m_progress), "alone to undo");
        VERIFY_OK(discardUndoData(m_tree / acme));
        VERIFY_OK(undo(m_tree / "closed/Beta", m_progress));
        QVERIFY(snapshotOf(m_tree, true) == before);
    }

    void aMoveBringsNoFixesOfAnUnopenedDivision()
    {
        const std::string other = "open/Acme/results/other/rgat/Offline";
        m_builder.addSystem("open/Acme/results/other", "datacenter");
        m_builder.addResult(other);
        invalidateRun(m_builder, other);
        invalidateRun(m_builder, llama + "/Offline");
        VERIFY_OK(m_builder.writeTo(m_tree));
        const Plan plan = planned(openFolder(m_tree / "closed"));
        QCOMPARE(actionsOf(plan), (Strings{"drop-power Offline", "infer-accuracy Interactive", "infer-accuracy Server",
                                           "move-to-open llama2-70b-99.9"}));
        QCOMPARE(actionsOf(plan, false), Strings{"remove-result Offline"});
    }
};

ASSAY_TEST(ScopeTest)
#include "scope_test.moc"
