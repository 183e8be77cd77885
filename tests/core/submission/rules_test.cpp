// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/layout.h"
#include "core/submission/reports/reports.h"
#include "core/submission/rules/rules.h"
#include "tests/core/submission/breaches.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

void addNetworkModel(B& b)
{
    b.addSystem("network/Acme/results/net", "datacenter");
    b.addResult("network/Acme/results/net/rgat/Offline");
}

std::vector<Breach> treeBreaches()
{
    return {
        {"tree.empty", "a model without results", 0, [](B& b) { b.write(box + "/bert-99/README.md", "x"); }},
        {"tree.empty", "a submitter without results", 0, [](B& b) { b.write("open/Acme/README.md", "x"); }, "-E"},
        {"tree.empty", "nothing", 0, [](B& b) { b.remove("closed"); }},
        {"tree.stray", "in the root", 0, [](B& b) { b.write("summary.csv", "x"); }, "EW"},
        {"tree.stray", "hidden in the root", 0, [](B& b) { b.write(".gitignore", "x"); }, "E-"},
        {"tree.stray", "in a division", 0, [](B& b) { b.write("closed/README.md", "x"); }, "EW"},
        {"tree.stray", "a misspelt division", 0, [](B& b) { b.write("Open/Acme/README.md", "x"); }, "WW"},
        {"tree.layout", "split", 0, [](B& b) { b = soundSubmission(b.round().name, Layout::Split); }, "-E"},
        {"tree.layout", "merged", 0, [](B& b) { b = soundSubmission(b.round().name, Layout::Merged); }, "W-"},
        {"upload.name", "hidden", 0, [](B& b) { b.write(offline + "/accuracy/.DS_Store", "x"); }, "EW"},
        {"upload.name", "a space", 0, [](B& b) { b.write(acme + "/documentation/my notes.md", "x"); }, "EW"},
        {"upload.name", "Python's cache", 0, [](B& b) { b.write(acme + "/documentation/__pycache__/a", "x"); }, "EW"},
        {"upload.size", "one byte over", 0,
         [](B& b) { b.put(acme + "/big", Node::file(Content::onDisk({"", {.size = b.round().maxFileBytes + 1}}))); },
         "EW"},
        {"upload.link", "broken", 0, [](B& b) { b.put(acme + "/link", Node::link("nothing")); }, "EW"},
        {"upload.link", "a loop", 0, [](B& b) { b.put(acme + "/link", Node::link("link")); }, "EW"},
        {"upload.link", "out of the tree", 0, [](B& b) { b.put(acme + "/link", Node::link("../../../x")); }, "EW"},
        {"upload.link", "to a file", 0, [](B& b) { b.put(acme + "/link", Node::link("systems/box.json")); }, "E-"},
        {"upload.link", "results out of the tree", 0, [](B& b) { b.put(box + "/bert-99", Node::link("/runs/bert")); }},
        {"upload.link", "a submitter out of the tree", 0, [](B& b) { b.put("open/Acme", Node::link("/runs")); }},
        {"upload.empty-dir", "", 0, [](B& b) { b.put(acme + "/documentation/old", Node::folder()); }, "EW"},
        {"submitter.calibration", "", 0,
         [](B& b) { b.move(acme + "/documentation/calibration.md", acme + "/documentation/other.md"); }, "EW"},
        {"submitter.code", "of a model", 3, [](B& b) { b.remove(acme + "/code/resnet50"); }, "E "},
        {"submitter.code", "of the submitter", 0, [](B& b) { b.move(acme + "/src", acme + "/code"); }, " E"},
        {"scenario.leftover", "", 0, [](B& b) { b.write(acme + "/compliance/box/resnet50/Server/x", "x"); }, "WW"},
    };
}

std::vector<Breach> systemBreaches()
{
    return {
        {"system.unused", "", 0, [](B& b) { b.copy(boxFile, acme + "/systems/old.json"); }, "EW"},
        {"system.missing", "", 3, [](B& b) { b.remove(boxFile); }},
        {"system.field", "absent", 3, systemField("/hw_notes", nullptr)},
        {"system.field", "empty text", 3, systemField("/cooling", "")},
        {"system.field", "zero", 3, systemField("/accelerators_per_node", 0)},
        {"system.field", "an empty list", 3, systemField("/cooling", Json::array())},
        {"system.field", "status", 3, systemField("/status", "soon")},
        {"system.field", "status in other case", 3, systemField("/status", "Preview"), "--"},
        {"system.field", "type in other case", 3, systemField("/system_type", "Edge")},
        {"system.field", "submitter", 3, systemField("/submitter", "Other")},
        {"system.field", "submitter in other case", 3, systemField("/submitter", "ACME"), "--"},
        {"system.field", "division", 3, systemField("/division", "open")},
        {"system.field", "is_network as a truth value", 3, systemField("/is_network", false)},
        {"system.field", "is_network in closed", 3, systemField("/is_network", "false"), "-E"},
        {"system.field", "a name as a number", 3, systemField("/system_name", 7), "E-"},
        {"system.field", "a count in words", 3, systemField("/number_of_nodes", "one"), "-E"},
        {"system.field", "a network field", 1,
         [](B& b) {
             addNetworkModel(b);
             b.setJson("network/Acme/systems/net.json", "/nic_sut", nullptr);
         }},
        {"system.field", "network without is_network", 1,
         [](B& b) {
             addNetworkModel(b);
             b.setJson("network/Acme/systems/net.json", "/is_network", nullptr);
         }},
        {"model.unknown", "a typo", 3, [](B& b) { b.move(resnet, box + "/resnet5O"); }, " E"},
        {"model.unknown", "of another system type", 1, [](B& b) { b.addResult(box + "/rgat/Offline"); }},
        {"model.scenarios", "required", 2, [](B& b) { removeResult(b, offline); }},
        {"model.scenarios", "one too many", 4, [](B& b) { b.addResult(resnet + "/Server"); }},
        {"model.scenarios", "neither Server nor Interactive", 1,
         [](B& b) {
             removeResult(b, server);
             removeResult(b, llama + "/Interactive");
         }},
        {"scenario.name", "", 1, [](B& b) { b.move(offline, resnet + "/OFFLINE"); }, " E"},
        {"scenario.twin", "", 2, [](B& b) { b.addResult(resnet + "/offline"); }},
    };
}

std::vector<Breach> fileBreaches()
{
    return {
        {"file.missing", "a log", 1, [](B& b) { b.remove(offline + runLog); }},
        {"file.missing", "a summary", 1, [](B& b) { b.remove(offline + "/accuracy/mlperf_log_summary.txt"); }},
        {"file.missing", "the accuracy run", 1, [](B& b) { b.remove(offline + "/accuracy"); }},
        {"file.missing", "user.conf", 1, [](B& b) { b.remove(b.settingsOf(offline) + "/user.conf"); }},
        {"file.missing", "an empty README", 1, [](B& b) { b.write(b.settingsOf(offline) + "/README.md", ""); }},
        {"file.unexpected", "in accuracy", 1, [](B& b) { b.write(offline + "/accuracy/notes.txt", "x"); }, "EW"},
        {"file.unexpected", "a trace", 1, [](B& b) { b.write(offline + "/accuracy/mlperf_log_trace.json", "x"); },
         "--"},
        {"file.unexpected", "with power", 1, [](B& b) { b.write(llama + "/Offline/performance/run_1/x", "x"); }},
        {"file.unexpected", "in a test's run", 1,
         inTests(offline, [](B& b, const auto& tests) { b.write(tests + "/TEST04/performance/run_1/x", "x"); })},
        {"file.unreadable", "a cut log", 1,
         [](B& b) { b.write(offline + runLog, b.read(offline + runLog).substr(0, 900)); }},
        {"file.unreadable", "a description", 3, [](B& b) { b.replace(boxFile, "}", ",}"); }},
        {"file.unreadable", "a list for a description", 3, [](B& b) { b.write(boxFile, "[]"); }},
        {"file.encoding", "a description", 3, [](B& b) { b.write(boxFile, "\xEF\xBB\xBF" + b.read(boxFile)); }},
        {"file.encoding", "a mark before the figure", 1,
         [](B& b) {
             b.replace(offline + "/accuracy/accuracy.txt", "accuracy",
                       "\xEF\xBB\xBF"
                       "accuracy");
         }},
        {"file.encoding", "a harmless mark", 1,
         [](B& b) { b.replace(offline + "/accuracy/accuracy.txt", "accuracy", "\xEF\xBB\xBF\naccuracy"); }, "WW"},
        {"measurement.file", "", 1, [](B& b) { b.move(measurementOf(b), b.settingsOf(offline) + "/other.json"); }},
        {"measurement.field", "absent", 1, [](B& b) { b.setJson(measurementOf(b), "/retraining", nullptr); }},
        {"measurement.field", "false", 1, [](B& b) { b.setJson(measurementOf(b), "/retraining", false); }},
    };
}

std::vector<Breach> runBreaches()
{
    return {
        {"perf.validity", "INVALID", 1, [](B& b) { invalidateRun(b, offline); }},
        {"perf.validity", "no value", 1, logValue(server + runLog, "result_completed_tokens_per_second", nullptr)},
        {"perf.validity", "nothing to infer from", 1,
         [](B& b) {
             b.copy(resnet + "/SingleStream" + runLog, resnet + "/MultiStream" + runLog);
             b.setLogValue(resnet + "/MultiStream" + runLog, "early_stopping_latency_ms", 0);
         }},
        {"perf.loadgen-error", "", 1, logValue(offline + runLog, "error_runtime", "Out of memory", true)},
        {"perf.seeds", "off by one", 1,
         [](B& b) {
             b.setLogValue(offline + runLog, "effective_schedule_rng_seed",
                           b.round().seeds.at("schedule_rng_seed") + 1);
         }},
        {"perf.sample-count", "", 1, logValue(offline + runLog, "effective_performance_sample_count", 1023)},
        {"perf.duration", "", 1, logValue(offline + runLog, "effective_min_duration_ms", 599999)},
        {"perf.query-count", "no query", 1, logValue(offline + runLog, "effective_min_query_count", 0)},
        {"perf.query-count", "a small query", 1, logValue(offline + runLog, "effective_samples_per_query", 24575)},
        {"perf.early-stopping", "", 1, logValue(server + runLog, "early_stopping_met", false)},
        {"perf.latency", "", 1, logValue(server + runLog, "effective_target_latency_ns", 20000000001)},
        {"perf.token-latency", "off", 1, logValue(server + runLog, "requested_use_token_latencies", false)},
        {"perf.token-latency", "at the limit", 1,
         logValue(server + runLog, "result_first_token_99.00_percentile_latency_ns", 2000000000)},
        {"perf.token-latency", "per token", 1,
         logValue(server + runLog, "result_time_per_output_token_99.00_percentile_ns", 200000001)},
        {"perf.token-latency", "Interactive within only Server's limit", 1,
         logValue(llama + "/Interactive" + runLog, "result_first_token_99.00_percentile_latency_ns", 1000000000)},
        {"perf.equal-issue", "", 1, logValue(server + runLog, "effective_sample_concatenate_permutation", false)},
        {"perf.equal-issue", "in open", 1,
         [](B& b) {
             b.addSystem("open/Acme/results/rack", "datacenter");
             b.addResult("open/Acme/results/rack/rgat/Offline");
             b.setLogValue("open/Acme/results/rack/rgat/Offline" + runLog, "effective_sample_concatenate_permutation",
                           false);
         },
         "E-"},
        {"perf.scenario", "", 1, [](B& b) { b.copy(offline + runLog, resnet + "/SingleStream" + runLog); }},
        {"perf.scenario", "inferred for a datacenter", 1,
         [](B& b) {
             const std::string model = "open/Acme/results/rack/rgat";
             b.addSystem("open/Acme/results/rack", "datacenter");
             b.addResult(model + "/Offline");
             b.addResult(model + "/SingleStream");
             b.copy(model + "/SingleStream" + runLog, model + "/Offline" + runLog);
         }},
        {"perf.network", "", 1,
         [](B& b) {
             addNetworkModel(b);
             b.setLogValue("network/Acme/results/net/rgat/Offline" + runLog, "sut_name", "SUT");
         }},
    };
}

std::vector<Breach> accuracyBreaches()
{
    const std::string text = "/accuracy/accuracy.txt";
    const std::string log = offline + "/accuracy/mlperf_log_detail.txt";
    return {
        {"accuracy.metric", "absent", 1, [=](B& b) { b.replace(server + text, "'rougeL'", "'rougeLsum'"); }},
        {"accuracy.metric", "wrapped", 1,
         [=](B& b) { b.replace(server + text, "'rouge1': ", "'rouge1': np.float64("); }},
        {"accuracy.metric", "a decimal comma", 1, [=](B& b) { b.write(offline + text, "accuracy=76,5%\nhash=a\n"); }},
        {"accuracy.target", "low", 1, [=](B& b) { b.write(offline + text, "accuracy=75.69%\nhash=a\n"); }},
        {"accuracy.target", "low on an earlier line", 1,
         [=](B& b) { b.replace(offline + text, "acc", "accuracy=1%\nacc"); }},
        {"accuracy.target", "high", 1,
         [=](B& b) {
             b.replace(server + text, "sample': ", "sample': 1");
             b.setLogValue(server + runLog, "result_completed_tokens_per_second", 90 * 1294);
         }},
        {"accuracy.truncation", "a whole log", 1, [](B& b) { untruncate(b, offline); }},
        {"accuracy.truncation", "no hash", 1, [=](B& b) { b.replace(offline + text, "hash=", "hash: "); }},
        {"accuracy.coverage", "", 1, logValue(log, "qsl_reported_total_count", 500)},
        {"accuracy.coverage", "its own count wins", 1, logValue(log, "effective_accuracy_sample_count", 500)},
        {"accuracy.loadgen-error", "", 1, logValue(log, "error_runtime", "Out of memory", true)},
        {"accuracy.samples", "", 1,
         [](B& b) {
             b.addResult(rack + "/wan-2.2-t2v-a14b/Offline");
             b.addResult(rack + "/wan-2.2-t2v-a14b/SingleStream");
             b.remove(rack + "/wan-2.2-t2v-a14b/Offline/accuracy/videos/130.txt");
         },
         " E"},
    };
}

std::vector<Breach> complianceBreaches()
{
    const auto testLog = [](const std::string& test, const char* key, const Json& value, bool isError = false) {
        return inTests(offline,
                       [=](B& b, const auto& tests) { b.setLogValue(tests + test + runLog, key, value, isError); });
    };
    const auto testText = [](const std::string& result, const std::string& file, const char* old, const char* with) {
        return inTests(result, [=](B& b, const auto& tests) { b.replace(tests + file, old, with); });
    };
    const auto removed = [](const std::string& path) {
        return inTests(offline, [=](B& b, const auto& tests) { b.remove(tests + path); });
    };
    const auto failedIn = [](const std::string& model, const std::string& file, const char* verdict) {
        return [=](B& b) {
            b.addResult(rack + model + "/Offline");
            b.addResult(rack + model + "/Server");
            b.write(rack + model + "/Server" + file, verdict);
        };
    };
    return {
        {"compliance.missing", "a test", 1, removed("/TEST04")},
        {"compliance.missing", "its verdict", 1, removed("/TEST01/verify_performance.txt")},
        {"compliance.missing", "its log", 1, removed("/TEST04" + runLog)},
        {"compliance.missing", "its accuracy", 1, removed("/TEST01/accuracy"), "EW"},
        {"compliance.failed", "TEST04", 1, testText(offline, "/TEST04/verify_performance.txt", "PASS", "FAIL")},
        {"compliance.failed", "not a whole line", 1,
         testText(offline, "/TEST01/verify_accuracy.txt", "TEST", "NO TEST")},
        {"compliance.failed", "close outputs", 1, [](B& b) { differInTest01(b, "accuracy=75.3%\n"); }, "--"},
        {"compliance.failed", "far outputs", 1, [](B& b) { differInTest01(b, "accuracy=75.2%\n"); }},
        {"compliance.failed", "no figure", 1, [](B& b) { differInTest01(b, "\n"); }},
        {"compliance.failed", "TEST06", 1,
         testText(server, "/TEST06/verify_accuracy.txt", "EOS check pass: True", "EOS check pass: False")},
        {"compliance.failed", "TEST06 skipped", 1,
         testText(llama + "/Offline", "/TEST06/verify_accuracy.txt", "True", "Skipped"), "--"},
        {"compliance.failed", "TEST07", 1, failedIn("/gpt-oss-120b", "/TEST07/verify_accuracy.txt", "TEST FAIL"), " E"},
        {"compliance.failed", "TEST08", 1, failedIn("/dlrm-v3", "/TEST08/verify_accuracy.txt", "TEST PASS?"), " E"},
        {"compliance.failed", "TEST09", 1, failedIn("/gpt-oss-120b", "/TEST09/verify_output_len.txt", ""), " E"},
        {"compliance.run", "invalid", 1, testLog("/TEST01", "result_validity", "INVALID")},
        {"compliance.run", "an error line", 1, testLog("/TEST04", "error_runtime", "Multiple conf files", true), "EW"},
    };
}

std::vector<Breach> powerBreaches()
{
    const std::string power = llama + "/Offline/performance";
    return {
        {"power.files", "", 1, [=](B& b) { b.remove(power + "/power/client.log"); }},
        {"power.session", "", 1, [=](B& b) { b.write(power + "/power/client.log", "edited"); }},
    };
}

std::vector<Breach> allBreaches()
{
    std::vector<Breach> all;
    for (const auto list : {treeBreaches, systemBreaches, fileBreaches, runBreaches, accuracyBreaches,
                            complianceBreaches, powerBreaches, checkerBreaches, reviewBreaches}) {
        std::ranges::move(list(), std::back_inserter(all));
    }
    return all;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void eachBreachRaisesItsRuleAndNoOther_data()
    {
        QTest::addColumn<int>("index");
        QTest::addColumn<int>("round");
        for (int index = 0; const Breach& breach : allBreaches()) {
            for (const int round : {0, 1}) {
                if (breach.outcome[round] != ' ') {
                    QTest::addRow("%s %s, v%d", breach.rule.c_str(), breach.what, 5 + round) << index << round;
                }
            }
            ++index;
        }
    }

    void eachBreachRaisesItsRuleAndNoOther()
    {
        QFETCH(int, index);
        QFETCH(int, round);
        const Breach breach = allBreaches()[index];
        const char outcome = breach.outcome[round];
        B builder = soundSubmission(round == 0 ? "v5.1" : "v6.0");
        breach.apply(builder);
        const Report report = checked(builder);
        QCOMPARE(rulesOf(report, Severity::Error), outcome == 'E' ? Strings{breach.rule} : Strings());
        QCOMPARE(rulesOf(report, Severity::Warning), outcome == 'W' ? Strings{breach.rule} : Strings());
        QCOMPARE(static_cast<int>(report.tally().invalid), outcome == 'E' ? breach.invalid : 0);
        for (const Finding& finding : report.findings) {
            QVERIFY(!finding.message.empty() && !finding.advice.empty());
            QVERIFY(finding.message.size() < 300);
            QVERIFY(finding.found.empty() || finding.found != finding.required);
        }
    }

    void everyRuleHasABreach()
    {
        Strings untested;
        for (const Rule* rule : allRules()) {
            if (!rule->extra && std::ranges::count(allBreaches(), rule->id, &Breach::rule) == 0) {
                untested.emplace_back(rule->id);
            }
        }
        QCOMPARE(untested, (Strings{"archive.member", "model.endpoints", "power.samples",
                                    "review.meter"})); // These have tests of their own.
    }

    void theManualListsTheRulesAsTheyAre()
    {
        VERIFY_CONTAINS(orThrow(readFile(sourcePath("docs/rules.md"))), rulesAsMarkdown());
    }
};

ASSAY_TEST(RulesTest)
#include "rules_test.moc"
