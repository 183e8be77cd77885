// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/submission/diff/diff_reports.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class DiffTest : public QObject {
    Q_OBJECT

    static TreeDiff diffOf(const SubmissionBuilder& before, const SubmissionBuilder& after)
    {
        Progress progress;
        const auto side = [&](const SubmissionBuilder& builder) {
            const Submission opened = builder.opened();
            return CheckedTree{opened, std::make_shared<const Report>(orThrow(check(opened, progress)))};
        };
        return orThrow(diffTrees(side(before), side(after), progress));
    }

    static const ResultDiff& at(const TreeDiff& diff, const std::string& path)
    {
        const auto found =
            std::ranges::find(diff.results, path, [](const ResultDiff& each) { return each.record().path; });
        return diff.results.at(static_cast<std::size_t>(found - diff.results.begin()));
    }

    static Strings textsOf(const std::vector<FieldChange>& fields)
    {
        Strings texts;
        std::ranges::transform(fields, std::back_inserter(texts),
                               [](const FieldChange& field) { return changeText(field); });
        return texts;
    }

    static void addBox(SubmissionBuilder& builder, const std::string& name, const char* accelerator, int count,
                       double speed)
    {
        const std::string system = acme + "/results/" + name;
        builder.addSystem(system, "edge");
        builder.setJson(acme + "/systems/" + name + ".json", "/accelerator_model_name", accelerator);
        builder.setJson(acme + "/systems/" + name + ".json", "/accelerators_per_node", count);
        builder.addResult(system + "/resnet50/Offline", false, speed);
    }

    static Strings pairsOf(const TreeDiff& diff)
    {
        Strings pairs;
        for (const SystemDiff& system : diff.systems) {
            pairs.push_back(
                fmt::format("{}>{} {}", lastName(system.before), lastName(system.after), pairingText(system)));
        }
        return pairs;
    }

private slots:
    void aTreeDoesNotDifferFromItself()
    {
        auto builder = soundSubmission("v6.0");
        invalidateRun(builder, resnet + "/Offline");
        const TreeDiff diff = diffOf(builder, builder);
        QVERIFY(diff.isEmpty());
        QCOMPARE(diff.count(ChangeKind::Same), 6U);
        QVERIFY(std::ranges::none_of(diff.results, [](const ResultDiff& result) { return result.regresses(0); }));
    }

    void aRerunShowsItsLossAndItsSettings()
    {
        auto before = soundSubmission("v6.0");
        const std::string log = llama + "/Offline" + runLog;
        before.setLogValue(log, "result_tokens_per_second", 1000.0);
        before.setLogValue(log, "effective_target_qps", 10);
        auto after = before;
        after.setLogValue(log, "result_tokens_per_second", 900.0);
        after.setLogValue(log, "effective_target_qps", 12);
        const TreeDiff diff = diffOf(before, after);
        const ResultDiff& result = at(diff, llama + "/Offline");
        QVERIFY(result.change == ChangeKind::Changed && result.rerun);
        QCOMPARE(result.gainPercent.value_or(0), -10.0);
        QCOMPARE(textsOf(result.settings), Strings{"target_qps: 10 → 12"});
        QVERIFY(result.regresses(9.9));
        QVERIFY(!result.regresses(10));
        QCOMPARE(diff.count(ChangeKind::Same), 5U);
    }

    void aFallingLatencyIsAGain()
    {
        auto before = soundSubmission("v6.0");
        auto after = before;
        before.setLogValue(resnet + "/SingleStream" + runLog, "early_stopping_latency_ss", 2'000'000);
        after.setLogValue(resnet + "/SingleStream" + runLog, "early_stopping_latency_ss", 1'500'000);
        QCOMPARE(at(diffOf(before, after), resnet + "/SingleStream").gainPercent.value_or(0), 25.0);
        QVERIFY(at(diffOf(after, before), resnet + "/SingleStream").regresses(33));
    }

    void whatGoesOrTurnsInvalidRegressesAndItsFindingsMove()
    {
        const auto before = soundSubmission("v6.0");
        auto after = before;
        invalidateRun(after, resnet + "/Offline");
        removeResult(after, llama + "/Interactive");
        const TreeDiff diff = diffOf(before, after);
        QVERIFY(at(diff, llama + "/Interactive").change == ChangeKind::Removed);
        QVERIFY(at(diff, llama + "/Interactive").regresses(1000));
        QVERIFY(at(diff, resnet + "/Offline").regresses(1000));
        QVERIFY(!diff.newFindings.empty() && diff.goneFindings.empty());
        const TreeDiff back = diffOf(after, before);
        QVERIFY(at(back, llama + "/Interactive").change == ChangeKind::Added);
        QCOMPARE(back.goneFindings.size(), diff.newFindings.size());
        QVERIFY(std::ranges::none_of(back.results, [](const ResultDiff& result) { return result.regresses(0); }));
    }

    void aDescriptionChangesWithoutItsResults()
    {
        auto before = soundSubmission("v6.0");
        before.setJson(acme + "/systems/box.json", "/cooling", "air");
        auto after = before;
        after.setJson(acme + "/systems/box.json", "/cooling", "<script>|@all *x*");
        const TreeDiff diff = diffOf(before, after);
        QCOMPARE(diff.count(ChangeKind::Same), 6U);
        QCOMPARE(textsOf(diff.systems.at(0).fields), Strings{"cooling: air → <script>|@all *x*"});
        QVERIFY(diffAsHtml(diff).find("<script>") == std::string::npos);
        VERIFY_CONTAINS(diffAsMarkdown(diff), R"(&lt;script&gt;\|@&#8288;all \*x\* |)");
        QCOMPARE(orThrow(parseCsv(diffAsCsv(diff))).rows.size(), 7U);
    }

    void acrossRoundsSystemsPairByNameAndThenByAcceleratorAndCount()
    {
        SubmissionBuilder before("v5.1");
        addBox(before, "kept", "Chip A", 1, 100);
        addBox(before, "alpha-old", "Chip(R) B", 8, 200);
        addBox(before, "beta-old", "Chip B", 8, 300);
        addBox(before, "small", "Chip B", 4, 400);
        SubmissionBuilder after("v6.0");
        addBox(after, "kept", "Chip C", 2, 110);
        addBox(after, "beta-new", "chip b", 8, 330);
        addBox(after, "large", "Chip B", 16, 900);
        const TreeDiff diff = diffOf(before, after);
        QCOMPARE(pairsOf(diff), (Strings{"alpha-old> removed", "beta-old>beta-new by accelerator and count",
                                         "kept>kept by name", ">large added", "small> removed"}));
        QCOMPARE(at(diff, acme + "/results/beta-new/resnet50/Offline").gainPercent.value_or(0), 10.0);
        for (const FieldChange& setting : at(diff, acme + "/results/kept/resnet50/Offline").settings) {
            QVERIFY(!setting.name.ends_with("_seed"));
        }
        // Both lack the same scenarios, under the old name and under the new.
        QVERIFY(!diff.after->findingsAt(acme + "/results/beta-new/resnet50").empty());
        QVERIFY(std::ranges::none_of(diff.newFindings, [](const Finding* finding) {
            return finding->path == acme + "/results/beta-new/resnet50";
        }));
    }

    void withinARoundOnlyItsRunsShowThatASystemWasRenamed()
    {
        SubmissionBuilder before("v6.0");
        addBox(before, "one", "Chip", 8, 100);
        addBox(before, "two", "Chip", 8, 200);
        SubmissionBuilder after("v6.0");
        addBox(after, "first", "Chip", 8, 100);
        addBox(after, "other", "Chip", 8, 250);
        after.write(acme + "/results/first/resnet50/Offline" + runLog,
                    before.read(acme + "/results/one/resnet50/Offline" + runLog));
        QCOMPARE(pairsOf(diffOf(before, after)), (Strings{"one>first by runs", ">other added", "two> removed"}));
    }
};

ASSAY_TEST(DiffTest)
#include "diff_test.moc"
