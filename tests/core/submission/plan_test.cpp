// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/fix/text_repairs.h"
#include "core/submission/layout.h"
#include "core/submission/logs/file_cache.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class PlanTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.0"};

    /// Without the low-accuracy copies that the sound submission always invites.
    Plan plan(FixOptions options = {}) const
    {
        options.noInferAccuracy = true;
        return planned(m_builder.opened(), options);
    }

    void missHighAccuracy(const std::string& result)
    {
        m_builder.replace(result + "/accuracy/accuracy.txt", "'rouge1': 44.5", "'rouge1': 44.1");
    }

private slots:
    void init() { m_builder = soundSubmission("v6.0"); }

    void aSoundTreeOnlyGainsLowAccuracyCopies()
    {
        QVERIFY(!plan().changesAnything());
        const Plan full = planned(m_builder.opened());
        QCOMPARE(actionsOf(full),
                 (Strings{"infer-accuracy Interactive", "infer-accuracy Offline", "infer-accuracy Server"}));
        QCOMPARE(full.after.result(rack + "/llama2-70b-99/Offline")->power->unit, "Watts");
        QVERIFY(full.after.passes());
    }

    void aFailedOptionalRunIsRemovedAlone()
    {
        invalidateRun(m_builder, llama + "/Interactive");
        const Plan fixed = plan();
        QCOMPARE(actionsOf(fixed), Strings{"remove-result Interactive"});
        QCOMPARE(fixed.actionFor(fixed.before.findings.at(0)), &fixed.actions.at(0));
        QVERIFY(fixed.after.passes());
        const Plan unticked = plan({.skip = {fixed.actions[0].id}});
        QVERIFY(!unticked.changesAnything());
        QCOMPARE(actionsOf(unticked, false), Strings{"remove-result Interactive"});
    }

    void aFailedEdgeRunIsReplacedByInference()
    {
        invalidateRun(m_builder, resnet + "/Offline");
        const Plan fixed = plan();
        QCOMPARE(actionsOf(fixed), (Strings{"infer-scenario Offline", "remove-result Offline"}));
        QCOMPARE(fixed.actions.at(1).value, 5000.0);
        QCOMPARE(fixed.changes.size(), 1U);
        QCOMPARE(fixed.changes[0].kind, ResultChange::Kind::Replaced);
        QCOMPARE(actionsOf(plan({.noInferScenarios = true})), Strings{"move-to-open resnet50"});
    }

    void anOfflineInTokensIsOnlyOffered()
    {
        m_builder.addResult(box + "/llama3.1-8b-edge/SingleStream");
        const Plan offered = plan();
        QCOMPARE(actionsOf(offered), Strings());
        QCOMPARE(actionsOf(offered, false), (Strings{"infer-scenario Offline", "move-to-open llama3.1-8b-edge"}));
        QVERIFY(plan({.select = {offered.actions.at(1).id}}).after.passes());
    }

    void aModelThatCannotBeCompletedMovesWithAllItNeeds()
    {
        for (const char* round : {"v5.1", "v6.0"}) {
            m_builder = soundSubmission(round);
            m_builder.write(m_builder.testsOf(llama + "/Offline") + "/TEST06/verify_accuracy.txt", "failed");
            invalidateRun(m_builder, llama + "/Server");
            const Plan fixed = plan();
            QCOMPARE(actionsOf(fixed), Strings{"move-to-open llama2-70b-99.9"});
            QCOMPARE(fixed.after.findings.size(), 0U);
            QVERIFY(fixed.after.result("open/Acme/results/rack/llama2-70b-99.9/Offline")->power);
            QCOMPARE(fixed.after.tally().validByDivision.at("open"), 2U);
            QVERIFY(!fixed.fixed.tree.find(descriptionPath(rack)));
            QCOMPARE(actionsOf(plan({.noMoveToOpen = true})), Strings{"remove-model llama2-70b-99.9"});
            QVERIFY(!plan({.keepFailed = true}).changesAnything());
        }
    }

    void aMoveOverwritesNothingInOpen()
    {
        m_builder.addSystem("open/Acme/results/rack", "datacenter");
        m_builder.addResult("open/Acme/results/rack/llama2-70b-99.9/server");
        missHighAccuracy(llama + "/Offline");
        const Plan fixed = plan();
        QVERIFY(!fixed.changesAnything());
        VERIFY_CONTAINS(fixed.notes.at(0).message, "already");
    }

    void runsThatMeetOnlyTheLowerTargetStayClosed()
    {
        missHighAccuracy(llama + "/Offline");
        const Plan fixed = planned(m_builder.opened());
        QVERIFY(fixed.after.passes());
        QCOMPARE(fixed.after.tally().validByDivision.at("closed"), 6U);
        QVERIFY(!fixed.fixed.tree.find(llama) && !fixed.fixed.tree.find("open"));
    }

    void aPackagingErrorKeepsTheModelUntilAsked()
    {
        invalidateRun(m_builder, llama + "/Interactive");
        m_builder.remove(llama + "/Offline/user.conf");
        QVERIFY(!plan().changesAnything());
        QCOMPARE(actionsOf(plan(), false), Strings{"remove-result Offline"});
        const Plan asked = plan({.removeUnfixable = true});
        QVERIFY(asked.after.passes());
        QVERIFY(asked.after.result("open/Acme/results/rack/llama2-70b-99.9/Server") != nullptr);
    }

    void aMistypedRoundCostsNothing()
    {
        const Tree older = soundSubmission("v5.1", Layout::Merged).tree();
        m_builder.put("closed", older.find("closed"));
        QVERIFY(!plan().changesAnything());
        QVERIFY(!plan({.removeUnfixable = true}).changesAnything());
        VERIFY_CONTAINS(plan().notes.at(0).message, "v5.1, not of v6.0");
    }

    void aMoveNamesWhatOpenHasOtherwise()
    {
        m_builder.addSystem("open/Acme/results/rack", "datacenter");
        m_builder.addResult("open/Acme/results/rack/rgat/Offline");
        m_builder.write(acme + "/src/run.py", "closed");
        m_builder.write("open/Acme/src/run.py", "opened");
        invalidateRun(m_builder, llama + "/Server");
        invalidateRun(m_builder, llama + "/Interactive");
        QCOMPARE(actionsOf(plan()), Strings{"move-to-open llama2-70b-99.9"});
        VERIFY_CONTAINS(plan().actions.at(0).cautions.back(), "closed/Acme/src/run.py will not come along");
        m_builder.setJson("open/Acme/systems/rack.json", "/accelerators_per_node", 3);
        QCOMPARE(actionsOf(plan({.removeUnfixable = true})), Strings());
        VERIFY_CONTAINS(join(plan().actions.at(0).cautions, " "), "another accelerators_per_node");
    }

    void aSystemIsNotRemovedWithUncheckedResults()
    {
        m_builder.setJson(acme + "/systems/rack.json", "/status", "sold");
        const auto actions = [&](const CheckOptions& options) {
            return actionsOf(planned(m_builder.opened(options), {.noInferAccuracy = true, .removeUnfixable = true}));
        };
        QCOMPARE(actions({}), Strings{"remove-system rack"});
        QCOMPARE(actions({.scenariosToSkip = {Scenario::Server}}), Strings());
    }

    void resultsBehindALinkKeepTheirSubmitter()
    {
        m_builder.addSystem("open/Acme/results/rack", "datacenter");
        m_builder.addResult("open/Acme/results/rack/rgat/Offline");
        invalidateRun(m_builder, "open/Acme/results/rack/rgat/Offline");
        m_builder.put("open/Acme/results/big", Node::link("/elsewhere"));
        const Plan fixed = plan();
        QVERIFY(fixed.changesAnything());
        QVERIFY(fixed.fixed.tree.find("open/Acme/results/big"));
        QVERIFY(!fixed.after.passes());
    }

    void aLinkedLogGetsTheHashOfTheWholeLog()
    {
        const std::string log = "/accuracy/mlperf_log_accuracy.json";
        for (const auto& [whole, link] : {std::pair("Offline", "Server"), std::pair("Server", "Offline")}) {
            m_builder = soundSubmission("v6.0");
            untruncate(m_builder, joinPath(llama, whole));
            untruncate(m_builder, joinPath(llama, link));
            m_builder.put(joinPath(llama, link) + log, Node::link(joinPath("../..", whole) + log));
            QVERIFY(plan().after.passes());
        }
    }

    void badPowerCostsOnlyThePower()
    {
        m_builder.remove(llama + "/Offline/performance/power/server.log");
        const Plan fixed = plan();
        QCOMPARE(actionsOf(fixed), Strings{"drop-power Offline"});
        QCOMPARE(fixed.after.findings.size(), 0U);
        QVERIFY(!plan({.keepFailed = true}).changesAnything());
        m_builder = soundSubmission("v6.0");
        m_builder.write(llama + "/Offline/performance/power/.DS_Store", "x");
        QCOMPARE(actionsOf(plan()), Strings{"remove-clutter .DS_Store"});
    }

    void layoutsConvertBothWaysWithoutLoss()
    {
        for (const char* round : {"v5.1", "v6.0"}) {
            for (const Layout from : {Layout::Split, Layout::Merged}) {
                const Layout to = from == Layout::Split ? Layout::Merged : Layout::Split;
                m_builder = soundSubmission(round, from);
                m_builder.write(acme + (usesMergedNames(m_builder.round(), from) ? "/src" : "/code") + "/resnet50/a",
                                "x");
                m_builder.write(
                    acme + (usesMergedNames(m_builder.round(), from) ? "/src" : "/code") + "/llama2-70b-99.9/a", "x");
                const Plan fixed = plan({.layout = to});
                QCOMPARE(actionsOf(fixed), Strings{"convert-layout Acme"});
                QCOMPARE(fixed.after.submitters.at(0).layout, to);
                QCOMPARE(fixed.after.tally().valid, 6U);
                QCOMPARE(fixed.after.findings.size(), to == m_builder.round().layout ? 0U : 1U);
            }
        }
    }

    void foldingListsWhatItLeavesBehind()
    {
        m_builder = soundSubmission("v6.0", Layout::Split);
        m_builder.write(resnet + "/Offline/README.md", "the result's own");
        m_builder.write(resnet + "/Offline/TEST01/verify_accuracy.txt", "stale");
        m_builder.write(acme + "/compliance/box/resnet50/Offline/accuracy/accuracy.txt", "a test's");
        const Plan fixed = plan();
        QVERIFY(fixed.after.passes());
        QCOMPARE(*fixed.fixed.tree.read(resnet + "/Offline/README.md"), "the result's own");
        QCOMPARE(fixed.actions.at(0).cautions, (Strings{"Left behind: measurements/box/resnet50/Offline/README.md",
                                                        "Left behind: compliance/box/resnet50/Offline/accuracy"}));
    }

    void repairsChangeOnlyWhatIsWrong()
    {
        const std::string sound = m_builder.read(descriptionPath(box));
        m_builder.replace(descriptionPath(box), "\"edge\"", "\"Edge\"");
        m_builder.replace(descriptionPath(box), "{", "\xEF\xBB\xBF{");
        m_builder.move(resnet + "/Offline/measurements.json", resnet + "/Offline/box.json");
        m_builder.move(resnet + "/Offline", resnet + "/OFFLINE");
        m_builder.write(
            llama + "/Server/accuracy/accuracy.txt",
            "{'rouge1': np.float64(45), 'rouge2': np.float64(23), 'rougeL': 29, 'tokens_per_sample': 290}\nhash=a\n");
        const Plan fixed = plan();
        QCOMPARE(fixed.after.findings.size(), 0U);
        QCOMPARE(*fixed.fixed.tree.read(descriptionPath(box)), sound);
        const auto diff = diffOf(fixed.actions.back().operations.at(0));
        QCOMPARE(diff.size(), 6U);
        QCOMPARE(diff[3].text, R"(  "system_type": "edge",)");
    }

    void jsonIsEditedAtTheTopLevelOnly()
    {
        const auto json = [](std::string text) {
            std::ranges::replace(text, '`', '"');
            return text;
        };
        QCOMPARE(withJsonString(json("{`a`: {`k`: `}\\``}, `k` : [1, 2] ,`z`:1}"), "k", "x"),
                 json("{`a`: {`k`: `}\\``}, `k` : `x` ,`z`:1}"));
        QCOMPARE(withJsonString(json("{\r\n  `a`: 1}"), "k", "x"), json("{\r\n  `a`: 1,\r\n  `k`: `x`}"));
        QCOMPARE(withJsonString("{}", "k", "x"), json("{`k`: `x`}"));
    }

    void aPreviewNeverReadsALargeLog()
    {
        const std::string log = resnet + "/Offline/accuracy/mlperf_log_accuracy.json";
        m_builder.put(log, Node::file(Content::onDisk({"/no/such/file", {.size = std::uint64_t{40} << 30}})));
        const Plan fixed = plan();
        QCOMPARE(actionsOf(fixed), Strings{"truncate-log mlperf_log_accuracy.json"});
        VERIFY_CONTAINS(fixed.actions[0].cautions.at(0), "older run");
        QVERIFY(fixed.after.passes());
    }

    void aCutLogGetsNoFalseHash()
    {
        untruncate(m_builder, resnet + "/Offline");
        m_builder.write(resnet + "/Offline/accuracy/mlperf_log_accuracy.json", "[\n\n...\n\n]");
        QVERIFY(!plan().changesAnything());
        VERIFY_CONTAINS(plan().notes.at(0).message, "already cut");
    }

    void aHashLineWithStraySpacesIsRepaired()
    {
        const std::string file = resnet + "/Offline/accuracy/accuracy.txt";
        const std::string sound = m_builder.read(file);
        m_builder.replace(file, "hash=", " Hash = ");
        const Plan fixed = plan();
        VERIFY_CONTAINS(fixed.before.findings.at(0).message, "no spaces");
        QCOMPARE(actionsOf(fixed), Strings{"repair-file accuracy.txt"});
        QCOMPARE(*fixed.fixed.tree.read(file), sound);
    }

    void clutterGoesAndOtherFilesAreOffered()
    {
        m_builder.write(acme + "/src/lib/__pycache__/a.pyc", "x");
        m_builder.put(acme + "/src/.git/refs", Node::folder());
        m_builder.copy(resnet + "/SingleStream", resnet + "/offline");
        const Plan fixed = plan();
        QCOMPARE(actionsOf(fixed),
                 (Strings{"remove-clutter __pycache__", "remove-clutter offline", "remove-empty-dirs Acme"}));
        QCOMPARE(actionsOf(fixed, false), Strings{"remove-clutter .git"});
        QVERIFY(fixed.fixed.tree.find(acme + "/src/.git/refs") && !fixed.fixed.tree.find(acme + "/src/lib"));
    }

    void linksAreNeitherWrittenThroughNorBroken()
    {
        m_builder.move(resnet + "/Offline/accuracy", acme + "/documentation/run");
        m_builder.put(resnet + "/Offline/accuracy", Node::link("../../../../documentation/run"));
        m_builder.write(acme + "/documentation/run/mlperf_log_accuracy.json", std::string(20000, 'x'));
        invalidateRun(m_builder, llama + "/Interactive");
        m_builder.put(acme + "/documentation/latest", Node::link("../results/rack/llama2-70b-99.9/Interactive"));
        const Plan fixed = plan();
        QVERIFY(!fixed.changesAnything());
        QCOMPARE(fixed.notes.size(), 2U);
    }

    void aResultBehindALinkIsNotLostWithItsTwin()
    {
        m_builder.put(rack + "/llama2-70b-99", Node::link("llama2-70b-99.9"));
        missHighAccuracy(llama + "/Interactive");
        const Plan fixed = plan();
        QVERIFY(fixed.after.result(rack + "/llama2-70b-99/Interactive")->valid);
        VERIFY_CONTAINS(fixed.notes.at(0).message, "would cost this valid result");
    }

    void planningAgainReadsNothing()
    {
        invalidateRun(m_builder, resnet + "/Offline");
        const Submission submission = m_builder.opened();
        const Plan first = planned(submission);
        const std::size_t reads = submission.cache->reads();
        QVERIFY(planned(submission, {.skip = {first.actions.at(0).id}}).actions.size() > 1);
        QCOMPARE(submission.cache->reads(), reads);
    }
};

ASSAY_TEST(PlanTest)
#include "plan_test.moc"
