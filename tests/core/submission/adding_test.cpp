// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/layout.h"
#include "core/submission/tree/digest.h"
#include "tests/core/submission/faulty_disk.h"
#include "tests/fixtures/submission/loose_runs.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class AddingTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_sound{"v6.0"};
    SubmissionBuilder m_pile{"v6.0"};
    std::unique_ptr<Scratch> m_scratch;
    FaultyDisk m_disk;
    Progress m_progress;

    fs::path tree() const { return *m_scratch / "tree"; }

    /// Writes the pile, and the tree if there is none yet.
    Result<Plan> adding(const AddRequest& request, const FixOptions& options = {}) const
    {
        fs::remove_all(*m_scratch / "pile");
        orThrow(m_pile.writeTo(*m_scratch / "pile"));
        fs::create_directories(tree());
        return plannedAdding(openFolder(tree()), {*m_scratch / "pile"}, request, options);
    }

    void addOffline(const std::string& name, double speed, bool valid = true, bool power = false)
    {
        SubmissionBuilder other("v6.0");
        other.addResult(resnet + "/Offline", power, speed);
        if (!valid) {
            invalidateRun(other, resnet + "/Offline");
        }
        m_pile.put(name, other.tree().find(resnet + (power ? "/Offline/performance" : "/Offline/performance/run_1")));
    }

    static std::string notesOf(const Plan& plan)
    {
        std::string text;
        for (const PlanNote& note : plan.notes) {
            text += note.message + "\n";
        }
        return text;
    }

private slots:
    void init()
    {
        m_sound = soundSubmission("v6.0");
        m_pile = SubmissionBuilder("v6.0");
        m_scratch = std::make_unique<Scratch>();
    }

    void aPileBecomesATreeThatPassesOnceItsFormsAreFilled_data()
    {
        QTest::addColumn<QString>("round");
        for (const RoundPtr& round : builtInRounds()) {
            QTest::newRow(round->name.c_str()) << QString::fromStdString(round->name);
        }
    }
    void aPileBecomesATreeThatPassesOnceItsFormsAreFilled()
    {
        QFETCH(QString, round);
        m_sound = SubmissionBuilder(round.toStdString());
        int number = 0;
        for (const char* scenario : {"/SingleStream", "/MultiStream", "/Offline"}) {
            m_sound.addResult(resnet + scenario);
            scatterRuns(m_sound, resnet + scenario, m_pile, std::to_string(++number));
        }
        const auto plan = adding({.submitter = "Acme", .system = "box", .model = "resnet50"});
        VERIFY_OK(plan);
        const Snapshot runs = snapshotOf(*m_scratch / "pile");
        QCOMPARE(plan->after.round, round.toStdString());
        QCOMPARE(plan->after.tally().paperwork, 3U);
        VERIFY_OK(applyInPlace(*plan, m_progress, &m_disk));
        const Json description = orThrow(parseJson(m_scratch->read("tree/" + descriptionPath(box))));
        QCOMPARE(description["cooling"].get<std::string>(), "");
        QCOMPARE(description["submitter"].get<std::string>(), "Acme");

        for (const std::string& subject : {box, resnet + "/Offline"}) {
            const Submission now = openFolder(tree());
            QVERIFY(!check(now, m_progress)->passes());
            VERIFY_OK(
                applyInPlace(orThrow(planForm(now, completedForm(now, subject), m_progress)), m_progress, &m_disk));
        }
        QCOMPARE(rulesOf(*check(openFolder(tree()), m_progress), Severity::Error), Strings());
        for (int step = 0; step < 3; ++step) {
            VERIFY_OK(undo(tree(), m_progress, &m_disk));
        }
        QVERIFY(fs::is_empty(tree()));
        QVERIFY(snapshotOf(*m_scratch / "pile") == runs);
    }

    void aTreeKeepsItsLayout()
    {
        for (const Layout layout : {Layout::Split, Layout::Merged}) {
            init();
            m_sound = soundSubmission("v6.0", layout);
            scatterRuns(m_sound, resnet + "/Offline", m_pile, "a");
            const std::string test = m_sound.testsOf(resnet + "/Offline") + "/TEST04/verify_performance.txt";
            removeResult(m_sound, resnet + "/Offline");
            VERIFY_OK(m_sound.writeTo(tree()));
            const Plan plan = orThrow(adding({.system = "BOX"}));
            QVERIFY(plan.fixed.tree.find(test));
            QCOMPARE(plan.after.result(resnet + "/Offline")->state, ResultState::Paperwork);
            QCOMPARE(plan.after.submitters.at(0).layout, layout);
        }
    }

    void onlyWhatBelongsIsCopiedAndLogsAreHashed()
    {
        const std::string whole = untruncate(m_sound, resnet + "/Offline");
        scatterRuns(m_sound, resnet + "/Offline", m_pile, "a");
        m_pile.write("a-TEST01/accuracy/mlperf_log_accuracy.json", whole + "more");
        m_pile.remove("a-TEST01/accuracy/accuracy.txt");
        for (const char* stray : {"a-performance/mlperf_log_trace.json", "a-performance/mlperf_log_accuracy.json",
                                  "a-accuracy/stdout.txt", "a-TEST04/audit.config", "a-accuracy/.DS_Store"}) {
            m_pile.write(stray, "stray");
        }
        m_pile.write("a-performance/user.conf", "*.*.target_qps = 7\n");
        VERIFY_OK(applyInPlace(orThrow(adding({.submitter = "Acme", .system = "box", .model = "resnet50"})), m_progress,
                               &m_disk));
        const Snapshot result = snapshotOf(tree() / resnet / "Offline");
        QVERIFY(std::ranges::none_of(result, [](const auto& file) { return file.second == "stray"; }));
        QCOMPARE(result.at("user.conf"), "*.*.target_qps = 7\n");
        for (const auto& [folder, log] :
             {std::pair<std::string, std::string>{"accuracy", whole}, {"TEST01/accuracy", whole + "more"}}) {
            QCOMPARE(result.at(folder + "/mlperf_log_accuracy.json").size(), Content::cutLogBytes);
            VERIFY_CONTAINS(result.at(folder + "/accuracy.txt"), "hash=" + Digest::of(Digest::Algorithm::Sha256, log));
        }
        QCOMPARE(m_scratch->read("pile/a-accuracy/mlperf_log_accuracy.json"), whole);

        const Plan again = orThrow(adding({.system = "box", .replace = true}));
        QVERIFY(again.actions.empty());
        VERIFY_CONTAINS(notesOf(again), "pile/a-accuracy is in the submission already.");
    }

    void theBestValidRunWinsAndSaysSo()
    {
        addOffline("slow", 8000);
        addOffline("fast", 9000);
        addOffline("void", 9900, false);
        addOffline("metered", 7000, true, true);
        for (const auto& [name, speed] : {std::pair{"lazy", 100.0}, {"quick", 500.0}}) {
            m_sound.addResult(resnet + "/SingleStream", false, speed);
            m_pile.put(name, m_sound.tree().find(resnet + "/SingleStream/performance/run_1"));
        }
        const Plan plan = orThrow(adding({.submitter = "Acme", .system = "box", .model = "resnet50"}));
        QCOMPARE(plan.after.result(resnet + "/Offline")->value, 9000.0);
        VERIFY_CONTAINS(plan.actions.at(0).reason, "The best of 3 valid runs is pile/fast, with 9,000 Samples/s.");
        VERIFY_CONTAINS(plan.actions.at(0).cautions.at(0), "pile/metered/run_1 has");
        VERIFY_CONTAINS(plan.actions.at(1).reason, "The best of 2 valid runs is pile/quick");
    }

    void whatCannotBeSubmittedIsOnlyOffered()
    {
        scatterRuns(m_sound, resnet + "/Offline", m_pile, "a");
        addOffline("a-performance", 9000, false);
        m_pile.remove("a-accuracy/accuracy.txt");
        m_pile.remove("a-TEST01");
        m_pile.move("a-TEST04/performance/run_1", "unverified");
        m_pile.remove("a-TEST04");
        const AddRequest request{.submitter = "Acme", .system = "box", .model = "resnet50"};
        const Plan plan = orThrow(adding(request));
        QVERIFY(!plan.changesAnything());
        QCOMPARE(actionsOf(plan, false), (Strings{"add-run TEST04", "add-run accuracy", "add-run performance"}));
        VERIFY_CONTAINS(plan.actions.at(0).cautions.at(0), "run_verification.py");
        VERIFY_CONTAINS(plan.actions.at(1).cautions.at(0), "accuracy script");
        const Plan asked = orThrow(adding(request, {.select = {plan.actions.at(2).id}}));
        QCOMPARE(asked.after.result(resnet + "/Offline")->state, ResultState::Failed);
    }

    void nothingIsReplacedUnasked()
    {
        m_sound.addResult(resnet + "/Offline", true, 9000);
        VERIFY_OK(m_sound.writeTo(tree()));
        addOffline("slower", 8900);
        const Plan offered = orThrow(adding({.system = "box"}));
        QVERIFY(!offered.changesAnything());
        QCOMPARE(actionsOf(offered, false), Strings{"replace-run performance"});
        VERIFY_CONTAINS(offered.actions.at(0).cautions.at(0), "is better, with 9,000");
        QCOMPARE(offered.actions.at(0).losses, 1U);

        const Snapshot before = snapshotOf(tree());
        VERIFY_OK(applyInPlace(orThrow(adding({.system = "box", .replace = true})), m_progress, &m_disk));
        const Report report = orThrow(check(openFolder(tree()), m_progress));
        QCOMPARE(report.result(resnet + "/Offline")->value, 8900.0);
        QVERIFY(report.passes() && !report.result(resnet + "/Offline")->power);
        VERIFY_OK(undo(tree(), m_progress, &m_disk));
        QVERIFY(snapshotOf(tree(), true) == before);
    }

    void aFailedRunIsNotCalledBetter()
    {
        invalidateRun(m_sound, resnet + "/Offline");
        VERIFY_OK(m_sound.writeTo(tree()));
        addOffline("slower", 8900);
        VERIFY_CONTAINS(orThrow(adding({.system = "box"})).actions.at(0).reason, "that it replaces is not valid");
    }

    void powerAndSampleImagesComeAlong()
    {
        const std::string diffusion = rack + "/stable-diffusion-xl/Offline";
        m_sound = soundSubmission("v5.1");
        m_sound.addResult(diffusion, true);
        m_sound.addResult(rack + "/stable-diffusion-xl/Server");
        scatterRuns(m_sound, diffusion, m_pile, "a");
        m_pile.write("a-accuracy/images/99999.png", "not asked for");
        m_sound.remove(diffusion);
        m_sound.remove(m_sound.testsOf(diffusion));
        VERIFY_OK(m_sound.writeTo(tree()));
        const Plan plan = orThrow(adding({.system = "rack", .model = "stable-diffusion-xl"}));
        QCOMPARE(rulesOf(plan.after, Severity::Error), Strings());
        QVERIFY(plan.after.result(diffusion)->power);
        QVERIFY(!plan.fixed.tree.find(diffusion + "/accuracy/images/99999.png"));
    }

    void itAsksWhatItCannotTell()
    {
        scatterRuns(m_sound, llama + "/Interactive", m_pile, "a");
        AddRequest request{.submitter = "Acme", .system = "rack"};
        VERIFY_FAILS(adding(request), "Name the model: llama2-70b-99 or llama2-70b-99.9.");
        request.model = "llama2-70b-99.9";
        const Plan most = orThrow(adding(request));
        QVERIFY(most.after.result(llama + "/Interactive"));
        VERIFY_CONTAINS(notesOf(most), "Which scenario is pile/a-TEST06 of?");

        const Submission empty = openFolder(tree());
        const auto questions =
            orThrow(questionsAbout(empty, *openPilesFor(empty, {*m_scratch / "pile"}, m_progress), request));
        QCOMPARE(questions.size(), 1U);
        QCOMPARE(questions[0].choices, (Strings{"Offline", "Server", "Interactive"}));
        request.answers[questions[0].id] = "Interactive";
        const Plan all = orThrow(adding(request));
        QVERIFY(all.fixed.tree.find(llama + "/Interactive/TEST06/verify_accuracy.txt"));
        QCOMPARE(notesOf(all), "");
    }

    void runsThatHaveNoPlaceAreNamed()
    {
        scatterRuns(m_sound, resnet + "/Offline", m_pile, "a");
        scatterRuns(m_sound, resnet + "/SingleStream", m_pile, "b");
        m_pile.put("other", m_sound.tree().find(llama + "/Server/performance/run_1"));
        const Plan plan = orThrow(adding({"open", "Acme", "box", "resnet50", Scenario::Offline}));
        QCOMPARE(resultsOf(plan.after, false), Strings{"open/resnet50/Offline"});
        VERIFY_CONTAINS(notesOf(plan), "of SingleStream, and not of Offline: pile/b-accuracy and pile/b-performance.");
        VERIFY_CONTAINS(notesOf(plan), "and not of resnet50: pile/other.");
        VERIFY_CONTAINS(notesOf(plan), "open does not need");
    }

    void aScenarioThatWouldSpoilItsModelIsOnlyOffered()
    {
        VERIFY_OK(m_sound.writeTo(tree()));
        m_sound.addResult(llama + "/SingleStream");
        m_pile.put("run", m_sound.tree().find(llama + "/SingleStream/performance/run_1"));
        const Plan plan = orThrow(adding({.system = "rack", .model = "llama2-70b-99.9"}));
        QCOMPARE(actionsOf(plan, false), Strings{"add-run performance"});
        QVERIFY(plan.after.passes());
    }

    void theTreesOwnRunsAreNeverTaken()
    {
        VERIFY_OK(m_sound.writeTo(tree()));
        const Plan plan =
            orThrow(plannedAdding(openFolder(tree()), {m_scratch->path()}, {.system = "box", .replace = true}));
        QVERIFY(plan.actions.empty());
        VERIFY_CONTAINS(notesOf(plan), "part of this submission already");
    }

    void runsBesideTheCodeGoToAnyPartOfTheSubmitter()
    {
        const std::string logs = acme + "/src/build/logs";
        m_sound.move(resnet + "/Offline/accuracy", logs);
        VERIFY_OK(m_sound.writeTo(tree()));
        QVERIFY(mayHoldLooseRuns(tree() / logs));
        for (const fs::path& part :
             {tree(), tree() / "closed", tree() / acme, tree() / resnet / "Offline/performance"}) {
            QVERIFY2(!mayHoldLooseRuns(part), part.c_str());
        }
        const Plan plan = orThrow(plannedAdding(openFolder(tree() / llama), {tree() / logs}, {.system = "box"}));
        QCOMPARE(actionsOf(plan), Strings{"add-run accuracy"});
        QVERIFY(plan.after.passes());
    }

    void anAccuracyRunMayComeFirst()
    {
        m_pile.put("run", m_sound.tree().find(resnet + "/Offline/accuracy"));
        VERIFY_OK(applyInPlace(orThrow(adding({.submitter = "Acme", .system = "box"})), m_progress, &m_disk));
        const auto report = check(openFolder(tree()), m_progress);
        VERIFY_OK(report);
        QCOMPARE(report->results.at(0).state, ResultState::Incomplete);
    }

    void badRequestsAreRefused()
    {
        addOffline("run", 9000);
        VERIFY_FAILS(adding({.system = "box"}), "Name the submitter");
        VERIFY_FAILS(adding({"shut", "Acme", "box"}), "not a division");
        VERIFY_FAILS(adding({"", "Acme", "box", "rsnet"}), "The nearest name is resnet.");
        for (const char* name : {"..", "a/b", "my box", ".hidden"}) {
            VERIFY_FAILS(adding({.submitter = "Acme", .system = name}), "will not do for a system");
            VERIFY_FAILS(adding({.submitter = name, .system = "box"}), "will not do for a submitter");
        }
        const AddRequest request{.submitter = "Acme", .system = "box"};
        VERIFY_FAILS(plannedAdding(openFolder(*m_scratch / "pile"), {*m_scratch / "pile"}, request), "holds runs");
        VERIFY_FAILS(plannedAdding(openFolder(tree()), {tree()}, request), "There is no run");
    }

    void aRunThatChangesAfterThePreviewStopsIt()
    {
        addOffline("run", 9000);
        const Plan plan = orThrow(adding({.submitter = "Acme", .system = "box"}));
        m_scratch->write("pile/run/mlperf_log_summary.txt", "run again");
        VERIFY_FAILS(applyInPlace(plan, m_progress, &m_disk), "has changed");
        QVERIFY(fs::is_empty(tree()));
    }

    void undoKeepsACopyWhoseRunHasGone()
    {
        addOffline("run", 9000);
        VERIFY_OK(applyInPlace(orThrow(adding({.submitter = "Acme", .system = "box"})), m_progress, &m_disk));
        QCOMPARE((*undoInfo(tree()))->rescueNotice, "");
        const std::string log = m_scratch->read("pile/run/mlperf_log_detail.txt");
        m_scratch->write("pile/run/mlperf_log_detail.txt", "the next run");
        VERIFY_CONTAINS((*undoInfo(tree()))->rescueNotice, "0001.rescued");
        VERIFY_OK(undo(tree(), m_progress, &m_disk));
        QVERIFY(snapshotOf(tree()).empty());
        QVERIFY(std::ranges::any_of(snapshotOf(tree(), true), [&](const auto& file) { return file.second == log; }));
    }

    void undoKeepsWhatWasMadeOfAFileThatHasGone()
    {
        untruncate(m_sound, resnet + "/Offline");
        scatterRuns(m_sound, resnet + "/Offline", m_pile, "a");
        for (const std::string name : {"accuracy.txt", "mlperf_log_accuracy.json"}) {
            fs::remove_all(tree());
            VERIFY_OK(applyInPlace(orThrow(adding({.submitter = "Acme", .system = "box"})), m_progress, &m_disk));
            QVERIFY(fs::remove(*m_scratch / "pile/a-accuracy" / name));
            VERIFY_CONTAINS((*undoInfo(tree()))->rescueNotice, name);
        }
    }

    void aPileOfWhichNothingFitsIsRefused()
    {
        addOffline("run", 9000);
        VERIFY_FAILS(adding({.submitter = "Acme", .system = "box", .scenario = Scenario::Server}),
                     "Nothing can be added");
    }
};

ASSAY_TEST(AddingTest)
#include "adding_test.moc"
