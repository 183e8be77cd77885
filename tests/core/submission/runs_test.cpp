// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/example/example_submission.h"
#include "core/example/made_up_logs.h"
#include "core/submission/check_rows.h"
#include "core/submission/details.h"
#include "core/submission/runs/pile.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

/// Runs under names that tell nothing, taken from a sound submission.
class LooseRuns : public SubmissionBuilder {
public:
    LooseRuns() : SubmissionBuilder("v6.0") {}

    void take(const std::string& from, const std::string& name) { put(name, m_sound.tree().find(from)); }
    void set(const std::string& name, std::string_view key, const Json& value)
    {
        setLogValue(name + "/mlperf_log_detail.txt", key, value);
    }
    void make(const std::string& name, const std::string& benchmark, Scenario scenario, const Json& changes)
    {
        write(name + "/mlperf_log_detail.txt",
              example::performanceLog({round(), round().benchmarks.at(benchmark), scenario}, changes));
    }
    Pile judged(const std::string& benchmark = {}) const
    {
        Progress progress;
        return orThrow(judgePile(tree(), {}, benchmark, progress));
    }

private:
    SubmissionBuilder m_sound = soundSubmission("v6.0");
};

Strings linesOfPile(const Pile& pile)
{
    Strings lines;
    for (const ResultRecord& each : pile.report.results) {
        lines.push_back(fmt::format(
            "{}: {}, {}, {}, {}{}", each.path, benchmarkText(each), each.scenario ? nameOf(*each.scenario) : "",
            each.run->mode, each.run->running ? "running" : nameOf(each.state), each.run->best ? ", best" : ""));
    }
    return lines;
}

Pile pileIn(const fs::path& folder)
{
    Progress progress;
    return orThrow(openPile(folder, {}, {}, progress));
}

const std::string firstRun = "/performance/run_1";

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

private slots:
    void theLogAloneTellsModeScenarioAndBenchmark()
    {
        LooseRuns runs;
        runs.take(resnet + "/Offline" + firstRun, "a");
        runs.take(resnet + "/SingleStream/accuracy", "b");
        runs.take(resnet + "/Offline/TEST01", "c");
        runs.take(resnet + "/Offline/TEST04" + firstRun, "d/e/f");
        runs.take(llama + "/Server" + firstRun, "g");
        runs.take(llama + "/Interactive" + firstRun, "h");
        runs.take(llama + "/Offline/performance", "i");
        runs.take(llama + "/Server/TEST06", "j");
        const std::string twins = "llama2-70b-99 or llama2-70b-99.9";
        const Pile pile = runs.judged();
        QCOMPARE(linesOfPile(pile),
                 (Strings{"a: resnet, Offline, performance, valid, best", "b: resnet, SingleStream, accuracy, valid",
                          "c: resnet, Offline, TEST01, valid", "d/e/f: resnet, Offline, TEST04, valid",
                          "g: " + twins + ", Server, performance, valid, best",
                          "h: " + twins + ", Interactive, performance, valid, best",
                          "i/run_1: " + twins + ", Offline, performance, valid, best", "j: , , TEST06, valid"}));
        QVERIFY(pile.report.result("i/run_1")->power);
        VERIFY_CONTAINS(notCheckedText(*pile.report.result("d/e/f")->run), "run_verification.py has not been run");
    }

    void testsWithLikeLogsAreToldByTheirDatasets()
    {
        LooseRuns runs;
        for (const auto& [name, samples] : {std::pair{"a", 990}, {"b", 6396}}) {
            runs.make(name, "gpt-oss-120b", Scenario::Offline,
                      {{"qsl_reported_total_count", samples},
                       {"effective_accuracy_log_sampling_target", 990},
                       {"effective_sample_concatenate_permutation", false},
                       {"effective_min_duration_ms", 0}});
        }
        QCOMPARE(std::ranges::count(runs.judged().report.findings, &rules::reviewSettings, &Finding::rule), 0);
        QCOMPARE(linesOfPile(runs.judged()),
                 (Strings{"a: gpt-oss-120b, Offline, TEST07, valid", "b: gpt-oss-120b, Offline, TEST09, valid"}));
    }

    void aBadRunFailsAloneAndIsNeverTheBest()
    {
        LooseRuns runs;
        for (const auto& [name, ns] : {std::pair{"bad", 1e5}, {"fast", 2e5}, {"slow", 3e5}}) {
            runs.make(name, "resnet", Scenario::SingleStream, {{"early_stopping_latency_ss", ns}});
        }
        runs.set("bad", "result_validity", "INVALID");
        runs.set("bad", "result_invalid_reason", "Too short.");
        const Pile pile = runs.judged();
        QCOMPARE(linesOfPile(pile), (Strings{"bad: resnet, SingleStream, performance, failed",
                                             "fast: resnet, SingleStream, performance, valid, best",
                                             "slow: resnet, SingleStream, performance, valid"}));
        QCOMPARE(pile.report.findings.size(), 1U);
        VERIFY_CONTAINS(pile.report.findings[0].message, "Too short.");
        QCOMPARE(pile.report.findings[0].file, "bad/mlperf_log_detail.txt");
    }

    void whatNeedsAnUnknownBenchmarkIsListedAsNotChecked()
    {
        LooseRuns runs;
        runs.make("a", "resnet", Scenario::Offline,
                  {{"qsl_reported_total_count", 7}, {"effective_performance_sample_count", 7}});
        runs.make("b", "resnet", Scenario::Offline, {{"qsl_reported_total_count", 8}});
        const Pile unknown = runs.judged();
        QCOMPARE(linesOfPile(unknown),
                 (Strings{"a: , Offline, performance, valid, best", "b: , Offline, performance, valid, best"}));
        VERIFY_CONTAINS(notCheckedText(*unknown.report.results[0].run), "perf.sample-count");
        QCOMPARE(rulesOf(runs.judged("ResNet50").report, Severity::Error), Strings{"perf.sample-count"});
        Progress progress;
        VERIFY_CONTAINS(messageOf(judgePile(runs.tree(), {}, "wisper", progress)), "The nearest name is whisper");
    }

    void aLogCutAnywhereIsRunningUntilItHasLongBeenSilent()
    {
        const Scratch scratch;
        const std::string whole = soundSubmission("v6.0").read(resnet + "/Offline" + runLog);
        const fs::path summary = scratch.write("mlperf_log_summary.txt", "");
        fs::path log;
        for (std::size_t size = 0; size < whole.find("result_validity"); size += 397) {
            log = scratch.write("mlperf_log_detail.txt", whole.substr(0, size));
            const Pile pile = pileIn(scratch.path());
            QCOMPARE(verdictOfPile(pile.report), "1 run: 0 valid, 1 running.");
            QVERIFY(pile.report.findings.empty());
        }
        for (const fs::path& file : {log, summary}) {
            fs::last_write_time(file, fs::last_write_time(file) - std::chrono::days(1));
        }
        const Pile dead = pileIn(log);
        QCOMPARE(verdictOfPile(dead.report), "1 run: 0 valid, 1 failed.");
        Progress progress;
        QVERIFY(!orThrow(findChangeInPile(dead.source, progress)));
        scratch.write("mlperf_log_detail.txt", whole);
        QVERIFY(orThrow(findChangeInPile(dead.source, progress)));
        QCOMPARE(verdictOfPile(pileIn(scratch.path()).report), "1 run: 1 valid.");
    }

    void aLinkToTheLatestRunDoesNotCountItTwice()
    {
        const Scratch scratch;
        scratch.write("monday/mlperf_log_detail.txt", soundSubmission("v6.0").read(resnet + "/Offline" + runLog));
        fs::create_directory_symlink("monday", scratch / "latest");
        fs::create_directory_symlink("..", scratch / "monday/up");
        QCOMPARE(linesOfPile(pileIn(scratch.path())), Strings{"monday: resnet, Offline, performance, valid, best"});
    }

    void aSweepHasEachLimitedLatencyByRisingThroughput()
    {
        const Scratch scratch;
        VERIFY_OK(example::writeRuns(scratch / "runs"));
        const Pile pile = pileIn(scratch / "runs");
        QCOMPARE(verdictOfPile(pile.report), "8 runs: 5 valid, 2 failed, 1 running.");
        const ResultRecord& best = *pile.report.result("llama2-70b-99.9/qps-65");
        QVERIFY(best.run->best);
        Strings curves;
        for (const Sweep& sweep : sweepsOf(pile.source, pile.report, best)) {
            curves.push_back(fmt::format("{} below {}:", sweep.name, sweep.limitMs.value_or(0)));
            for (const Sweep::Point& point : sweep.points) {
                curves.back() += fmt::format(" {}", point.milliseconds);
            }
        }
        QCOMPARE(curves, (Strings{"Time to first token below 450: 288 331 402 512.4 764",
                                  "Time per output token below 40: 27.1 30.2 34.6 38.9 45.3"}));
        QVERIFY(sweepsOf(pile.source, pile.report, *pile.report.result("whisper/audit")).empty());
    }
};

ASSAY_TEST(RunsTest)
#include "runs_test.moc"
