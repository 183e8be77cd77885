// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/details.h"
#include "core/submission/layout.h"
#include "core/submission/logs/file_cache.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class CheckTest : public QObject {
    Q_OBJECT

private slots:
    void everyBenchmarkOfEveryRoundCanPass()
    {
        for (const RoundPtr& round : builtInRounds()) {
            SubmissionBuilder builder(round->name);
            for (const auto& [name, benchmark] : round->benchmarks) {
                for (const auto& [type, scenarios] : benchmark.scenarios) {
                    const std::string system = fmt::format("{}/results/{}", acme, nameOf(type));
                    builder.addSystem(system, type == SystemType::Both ? "edge,datacenter" : std::string(nameOf(type)));
                    for (const Scenario scenario : allScenarios) {
                        if (scenarios.allows(scenario)) {
                            builder.addResult(fmt::format("{}/{}/{}", system, name, nameOf(scenario)));
                        }
                    }
                }
            }
            const Report report = checked(builder);
            QCOMPARE(rulesOf(report, Severity::Error), Strings());
            QVERIFY(report.tally().valid > 40);
        }
    }

    void valuesFollowTheLogAndTheFolder()
    {
        SubmissionBuilder builder = soundSubmission("v6.0");
        const auto valueOf = [&](const std::string& path) { return *checked(builder).result(path)->value; };
        QCOMPARE(valueOf(resnet + "/SingleStream"), 0.55);
        QCOMPARE(valueOf(llama + "/Interactive"), 70.0 * 294);
        QVERIFY(!checked(builder).result(llama + "/Interactive")->inferred());
        builder.copy(resnet + "/MultiStream", resnet + "/Offline");
        QCOMPARE(valueOf(resnet + "/Offline"), 5000.0);
        builder.copy(resnet + "/SingleStream", resnet + "/Offline");
        builder.copy(resnet + "/SingleStream", resnet + "/MultiStream");
        QCOMPARE(valueOf(resnet + "/Offline"), 2000.0);
        QCOMPARE(valueOf(resnet + "/MultiStream"), 8 * 0.7);
        QCOMPARE(checked(builder).tally().inferred, 2U);
        builder.addResult(rack + "/wan-2.2-t2v-a14b/SingleStream", false, 0.1);
        QCOMPARE(valueOf(rack + "/wan-2.2-t2v-a14b/SingleStream"), 11.0);
    }

    void aFindingGivesItsPlaceAndItsFigures()
    {
        SubmissionBuilder builder = soundSubmission("v6.0");
        builder.setLogValue(llama + "/Server" + runLog, "effective_qsl_rng_seed",
                            (*builtInRound("v5.1"))->seeds.at("qsl_rng_seed"));
        const Finding finding = checked(builder).findings.at(0);
        QCOMPARE(finding.path, llama + "/Server");
        QCOMPARE(finding.message, "qsl_rng_seed is not the seed of v6.0 but of v5.1.");
        QCOMPARE(finding.required, std::to_string(builder.round().seeds.at("qsl_rng_seed")));
        const std::string log = builder.read(finding.file);
        QCOMPARE(std::ranges::count(log.substr(0, log.find(finding.found)), '\n') + 1, finding.line);
    }

    void openTakesMappedModelsAndLowAccuracy()
    {
        SubmissionBuilder builder("v6.0");
        const std::string system = "open/Acme/results/rack";
        builder.addSystem(system, "datacenter");
        builder.addResult(system + "/rgat/Offline");
        builder.move(system + "/rgat", system + "/tiny-gnn");
        builder.write(system + "/tiny-gnn/Offline/accuracy/accuracy.txt", "accuracy=0.1\n");
        QCOMPARE(rulesOf(checked(builder), Severity::Error), Strings{"model.unknown"});
        builder.write("open/Acme/model_mapping.json", R"({"tiny-gnn": "rgat"})");
        QVERIFY(checked(builder).passes());
        QVERIFY(checked(builder).results[0].accuracyMarginPercent() < -80);
        QVERIFY(!checked(builder, {.modelMappingFile = "other.json"}).passes());
    }

    void eachSwitchExcusesItsOwnFault()
    {
        using B = SubmissionBuilder;
        const std::string offline = resnet + "/Offline";
        const std::map<std::string, std::function<void(B&)>> faults{
            {"--skip-extra-accuracy-files-check",
             [](B& b) {
                 b.addResult(box + "/stable-diffusion-xl/Offline");
                 b.addResult(box + "/stable-diffusion-xl/SingleStream");
                 b.remove(box + "/stable-diffusion-xl/Offline/accuracy/images");
             }},
            {"--skip_compliance", [&](B& b) { b.remove(b.testsOf(offline)); }},
            {"--skip-power-check", [](B& b) { b.write(llama + "/Offline/performance/power/server.log", "x"); }},
            {"--skip-check-power-measure-files", [](B& b) { b.remove(acme + "/measurements/rack/power_settings.md"); }},
            {"--skip-meaningful-fields-emptiness-check", [](B& b) { b.setJson(descriptionPath(box), "/cooling", ""); }},
            {"--skip-empty-files-check", [&](B& b) { b.write(b.settingsOf(offline) + "/user.conf", ""); }},
            {"--skip-extra-files-in-root-check", [](B& b) { b.write("notes.txt", "x"); }},
            {"--skip-all-systems-have-results-check", [](B& b) { b.write(acme + "/systems/old.json", "{}"); }},
            {"--skip-calibration-check", [](B& b) { b.remove(acme + "/documentation"); }},
            {"--skip-dataset-size-check",
             [&](B& b) { b.setLogValue(offline + "/accuracy/mlperf_log_detail.txt", "qsl_reported_total_count", 5); }},
            {"--submission-exceptions",
             [&](B& b) { b.setLogValue(offline + runLog, "error", "Loadgen built with uncommitted changes!", true); }}};
        for (const auto& [flag, fault] : faults) {
            B builder = soundSubmission("v5.1");
            fault(builder);
            Strings excusing;
            for (const auto& option : checkSwitches()) {
                CheckOptions options;
                options.*option.member = true;
                if (checked(builder, options).passes()) {
                    excusing.emplace_back(option.flag);
                }
            }
            QCOMPARE(excusing, Strings{flag});
        }
        QCOMPARE(faults.size(), checkSwitches().size());
    }

    void aSkippedScenarioIsNeitherCheckedNorRequired()
    {
        SubmissionBuilder builder = soundSubmission("v6.0");
        removeResult(builder, resnet + "/MultiStream");
        invalidateRun(builder, llama + "/Server");
        const Report report = checked(builder, {.scenariosToSkip = {Scenario::MultiStream, Scenario::Server}});
        QVERIFY(report.passes());
        QCOMPARE(report.results.size(), 4U);
    }

    void aPublishedRepositoryIsRecognised()
    {
        SubmissionBuilder builder = soundSubmission("v6.0");
        for (const std::string scenario : {"/Offline", "/SingleStream"}) {
            builder.addResult(fmt::format("{}/wan-2.2-t2v-a14b{}", rack, scenario));
        }
        builder.remove(rack + "/wan-2.2-t2v-a14b/Offline/accuracy/videos");
        QVERIFY(!looksPublished(checked(builder)));
        builder.remove(rack + "/wan-2.2-t2v-a14b/SingleStream/accuracy/videos");
        QVERIFY(looksPublished(checked(builder)));
    }

    void opensTheRootADivisionOrASubmitter()
    {
        const Scratch scratch;
        SubmissionBuilder builder = soundSubmission("v5.1");
        builder.addSystem("open/Other/results/rack", "datacenter");
        builder.addResult("open/Other/results/rack/rgat/Offline");
        VERIFY_OK(builder.writeTo(scratch / "résultats 提出"));
        const auto reportOf = [&](const std::string& folder, const CheckOptions& options = {}) {
            Progress progress;
            return orThrow(check(openFolder(scratch / "résultats 提出" / folder, options), progress));
        };
        QCOMPARE(reportOf("").round, "v5.1");
        QCOMPARE(reportOf("").results.size(), 7U);
        QCOMPARE(reportOf("open").results.size(), 1U);
        QCOMPARE(reportOf(acme).results.at(0).path, resnet + "/MultiStream");
        QCOMPARE(reportOf("", {.submitter = "Other"}).results.size(), 1U);
        QCOMPARE(reportOf("", {.submitter = "acme"}).findings.at(0).message,
                 "There is no submitter acme. This tree has Acme and Other.");
        QCOMPARE(reportOf(acme + "/systems").results.size(), 6U);
    }

    void theRoundIsThatOfMostSeedsOrElseAskedFor()
    {
        const Scratch scratch;
        SubmissionBuilder builder = soundSubmission("v6.0");
        builder.copy(resnet + "/Offline", "spare");
        builder.write(resnet + "/Offline" + runLog, soundSubmission("v5.1").read(resnet + "/Offline" + runLog));
        VERIFY_OK(builder.writeTo(scratch / "mixed"));
        QCOMPARE(openFolder(scratch / "mixed").round->name, "v6.0");
        for (const ResultRecord& record : checked(builder).results) {
            builder.setLogValue(record.path + runLog, "effective_qsl_rng_seed", 1);
        }
        VERIFY_OK(builder.writeTo(scratch / "unknown"));
        Progress progress;
        VERIFY_FAILS(check(openFolder(scratch / "unknown"), progress), "--version");
    }

    void readsEachFileOnceAndSeesChanges()
    {
        const Scratch scratch;
        VERIFY_OK(soundSubmission("v6.0").writeTo(scratch / "tree"));
        Progress progress;
        const Submission first = openFolder(scratch / "tree");
        QVERIFY(check(first, progress)->passes());
        const std::size_t reads = first.cache->reads();
        QCOMPARE(*findChange(first, progress), std::nullopt);

        const std::string file = resnet + "/Offline/accuracy/accuracy.txt";
        scratch.write("tree/" + file, "accuracy=1%\n");
        QCOMPARE(*findChange(first, progress), file);
        QVERIFY(!check(*openSubmission(scratch / "tree", {}, progress, first.cache), progress)->passes());
        QCOMPARE(first.cache->reads(), reads + 1);
    }

    void aSingleCheckReadsNoMoreAndKeepsNoLog()
    {
        const Scratch scratch;
        VERIFY_OK(soundSubmission("v6.0").writeTo(scratch / "tree"));
        Progress progress;
        const Submission kept = openFolder(scratch / "tree");
        const Submission once = openFolder(scratch / "tree", {.once = true});
        const auto wanted = check(kept, progress)->tally().valid;
        QVERIFY(wanted > 0);
        QCOMPARE(check(once, progress)->tally().valid, wanted);
        const std::size_t reads = once.cache->reads();
        QCOMPARE(reads, kept.cache->reads());
        const NodePtr log = once.tree.find(resnet + "/Offline/performance/run_1/mlperf_log_detail.txt");
        VERIFY_OK(once.cache->runLog(log->content));
        QCOMPARE(once.cache->reads(), reads + 1);
    }

    void stopEndsTheCheck()
    {
        Progress progress;
        progress.cancel();
        QCOMPARE(check(soundSubmission("v6.0").opened(), progress).error().kind, Error::Kind::Cancelled);
    }

    void detailsGiveCurvesTraceAndFiles()
    {
        const SubmissionBuilder builder = soundSubmission("v5.1");
        const Submission submission = builder.opened();
        const Report report = checked(builder);
        const auto curves = latencyCurves(submission, *report.result(llama + "/Interactive"));
        QCOMPARE(curves.at(1).name, "Time to first token");
        QCOMPARE(curves.at(1).limitMs, 450.0);
        QCOMPARE(curves.at(1).points.at(4).milliseconds, 418.5);
        const auto trace = powerTrace(submission, *report.result(llama + "/Offline"));
        QCOMPARE(trace->meanWatts, report.result(llama + "/Offline")->power->value);
        QCOMPARE(trace->samples.front().seconds, -100.0);
        VERIFY_FAILS(powerTrace(submission, *report.result(llama + "/Server")), "no power");
        QCOMPARE(std::ranges::count(filesOf(submission, *report.result(llama + "/Server")), "measurements/user.conf",
                                    &ResultFile::label),
                 1);
    }
};

ASSAY_TEST(CheckTest)
#include "check_test.moc"
