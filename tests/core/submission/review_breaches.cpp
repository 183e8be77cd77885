// SPDX-License-Identifier: GPL-3.0-only
#include "tests/core/submission/breaches.h"

namespace assay::test {
namespace {

using Change = std::function<void(B&)>;

Breach warns(const char* rule, const char* what, Change edit)
{
    return {rule, what, 0, std::move(edit), "WW"};
}

Breach allows(const char* rule, const char* what, Change edit)
{
    return {rule, what, 0, std::move(edit), "--"};
}

Change withModel(const std::string& model, const Change& edit)
{
    return [=](B& b) {
        b.addResult(fmt::format("{}/{}/Offline", rack, model));
        b.addResult(fmt::format("{}/{}/Server", rack, model));
        edit(b);
    };
}

Change rewritten(const std::string& file, const std::string& old, const std::string& with)
{
    return [=](B& b) { b.replace(file, old, with); };
}

/// Three like systems, and a fourth with these fields. Each has its own version of the framework.
Change amongPeers(double lastSpeed, const Json& lastFields = Json::object(), double thirdSpeed = 1003)
{
    return [=](B& b) {
        for (int peer = 0; const double speed : {1001.0, 1002.0, thirdSpeed, lastSpeed}) {
            const std::string system = fmt::format("{}/results/peer{}", acme, ++peer);
            b.addSystem(system, "datacenter");
            b.addResult(system + "/rgat/Offline", false, speed);
            b.setJson(submission::descriptionPath(system), "/framework", fmt::format("Engine 1.{}", peer));
        }
        for (const auto& [name, value] : lastFields.items()) {
            b.setJson(acme + "/systems/peer4.json", "/" + name, value);
        }
    };
}

/// The box has two nodes, each with two processors and four accelerators.
Change systemNamed(const char* name)
{
    return [=](B& b) {
        const Json fields{{"system_name", name},
                          {"number_of_nodes", 2},
                          {"host_processors_per_node", "2"},
                          {"host_processor_model_name", "Acme Zeus 9755"},
                          {"accelerators_per_node", "4"},
                          {"accelerator_model_name", "Acme Z300X 192GB HBM3"}};
        for (const auto& [field, value] : fields.items()) {
            b.setJson(boxFile, "/" + field, value);
        }
    };
}

Change measured(const char* field, const Json& value)
{
    return [=](B& b) { b.setJson(measurementOf(b), fmt::format("/{}", field), value); };
}

std::vector<Breach> descriptionRemarks()
{
    return {
        warns("review.count", "before the name", systemNamed("Box (16x Z300X, Engine 2)")),
        warns("review.count", "after the name", systemNamed("Z300X-192GBx2_fast")),
        warns("review.count", "processors", systemNamed("8xZ300X_8xZeus_9755")),
        warns("review.count", "nodes", systemNamed("4-node-8x-Z300X")),
        allows("review.count", "all or one node", systemNamed("2-node_8xZ300X_2xZeus")),
        allows("review.count", "a processor without a count", systemNamed("8xZ300X-Cluster-Zeus9755")),
        allows("review.count", "a product", systemNamed("Box (2x4x Z300X)")),
        allows("review.count", "a last node that is not full", systemNamed("7xZ300X")),
        allows("review.count", "other things", systemNamed("gx3-48x240x2z300x, Z300X PCIe x16, x86, 6x SSD")),
        warns("review.placeholder", "a description", systemField("/cooling", "todo")),
        warns("review.placeholder", "a measurement file", measured("weight_data_types", "int8, <fill>")),
        allows("review.placeholder", "within a word", systemField("/cooling", "Mastodon fans")),
        warns("review.retraining", "yes", measured("retraining", "Yes")),
        warns("review.retraining", "a truth value", measured("retraining", true)),
        allows("review.retraining", "denied", measured("retraining", "Not fine-tuned")),
    };
}

std::vector<Breach> runRemarks()
{
    const std::string stream = resnet + "/MultiStream" + runLog;
    const std::string summary = "/performance/run_1/mlperf_log_summary.txt";
    const auto summarised = [=](const std::string& result, const std::string& lines) {
        return rewritten(result + summary, "Result is", lines + "\nResult is");
    };
    const std::string estimate = " * Early stopping 90th percentile estimate: ";
    return {
        warns("review.mode", "performance", logValue(offline + runLog, "effective_test_mode", "Submission")),
        warns("review.audit-settings", "the run itself",
              logValue(offline + runLog, "effective_performance_issue_same", true)),
        warns("review.settings", "percentile", logValue(stream, "effective_target_latency_percentile", 0.9)),
        warns("review.settings", "few queries", logValue(stream, "effective_min_query_count", 661)),
        warns("review.settings", "samples per query", logValue(stream, "effective_samples_per_query", 4)),
        warns("review.settings", "Server's limit in Interactive",
              logValue(llama + "/Interactive" + runLog, "requested_server_ttft_latency", 2e9)),
        allows("review.settings", "a tighter limit", logValue(server + runLog, "requested_server_ttft_latency", 1e9)),
        {"review.settings", "of one benchmark", 0,
         withModel("dlrm-v3", logValue(rack + "/dlrm-v3/Server" + runLog, "effective_target_latency_ns", 1e8)), " W"},
        warns("review.loadgen", "old", logValue(offline + runLog, "loadgen_version", "5.0.9 @ abc")),
        {"review.loadgen", "of v5.1", 0, logValue(offline + runLog, "loadgen_version", "5.1 @ abc"), "-W"},
        allows("review.loadgen", "new", logValue(offline + runLog, "loadgen_version", "6.0.10 @ abc")),
        warns("review.token-latency", "",
              logValue(server + runLog, "result_time_per_output_token_99.00_percentile_ns", 0)),
        warns("review.summary", "validity", rewritten(offline + summary, "VALID", "INVALID")),
        warns("review.summary", "scenario", summarised(offline, "Scenario : Server")),
        warns("review.summary", "throughput", summarised(offline, "Samples per second: 9001")),
        allows("review.summary", "rounded", summarised(server, "Completed samples per second : 90.004")),
        warns("review.summary", "latency", summarised(resnet + "/SingleStream", estimate + "500000")),
        allows("review.summary", "two estimates",
               summarised(resnet + "/SingleStream", fmt::format("{0}7\n{0}550000", estimate))),
    };
}

std::vector<Breach> accuracyRemarks()
{
    const std::string log = "/accuracy/mlperf_log_detail.txt";
    const auto scored = [](const std::string& result, const std::string& line) {
        return rewritten(result + "/accuracy/accuracy.txt", "hash=", line + "\nhash=");
    };
    return {
        warns("review.mode", "accuracy", logValue(offline + log, "effective_test_mode", "PerformanceOnly")),
        warns("review.accuracy-run", "scenario", [=](B& b) { b.copy(llama + "/Offline" + log, server + log); }),
        warns("review.accuracy-run", "Interactive for Server",
              [=](B& b) {
                  b.setLogValue(server + runLog, "requested_server_tpot_latency", 200000000);
                  b.setLogValue(server + log, "requested_server_tpot_latency", 40000000);
              }),
        warns("review.accuracy-run", "round",
              [=](B& b) { b.write(offline + log, soundSubmission("v5.0").read(offline + log)); }),
        warns("review.scored", "images", scored(offline, "accuracy=76.2%, good=733, total=962")),
        warns("review.scored", "sequences", scored(server, "{'rouge1': 44.7, 'gen_num': 100}")),
        allows("review.scored", "all", scored(offline, "accuracy=76.2%, good=38100, total=50000")),
        allows("review.scored", "another total", scored(offline, "batches: total=962")),
        allows("review.scored", "a longer label", scored(offline, "accuracy=76.2%, subtotal=962")),
        warns("review.hash", "two in a file", rewritten(offline + "/accuracy/accuracy.txt", "hash=", "hash=0\nhash=")),
        warns("review.hash", "one for two logs", rewritten(offline + "/accuracy/mlperf_log_accuracy.json", "00", "01")),
        allows("review.hash", "other line ends",
               rewritten(offline + "/accuracy/mlperf_log_accuracy.json", "\n", "\r\n")),
        warns("review.tokens", "more", logValue(server + runLog, "result_completed_tokens_per_second", 90 * 310)),
        warns("review.tokens", "fewer", logValue(server + runLog, "result_completed_tokens_per_second", 90 * 279)),
        allows("review.tokens", "near", logValue(server + runLog, "result_completed_tokens_per_second", 90 * 302)),
        warns("review.tokens", "over a benchmark's most",
              withModel("llama3.1-8b",
                        logValue(rack + "/llama3.1-8b/Offline" + runLog, "result_tokens_per_second", 2e5))),
    };
}

std::vector<Breach> testRemarks()
{
    const auto testLog = [](const std::string& result, const std::string& test, const char* key, const Json& value) {
        return inTests(result, [=](B& b, const auto& tests) { b.setLogValue(tests + test + runLog, key, value); });
    };
    const auto verdict = [](const std::string& result, const std::string& file, const char* old, const char* with) {
        return inTests(result, [=](B& b, const auto& tests) { b.replace(tests + file, old, with); });
    };
    const char* speed = "result_samples_per_second";
    const std::string single = resnet + "/SingleStream";
    const std::string oss = rack + "/gpt-oss-120b/Server";
    return {
        warns("review.audit-settings", "TEST01",
              testLog(offline, "/TEST01", "effective_accuracy_log_sampling_target", 0)),
        warns("review.audit-settings", "TEST04",
              testLog(offline, "/TEST04", "effective_performance_issue_same", false)),
        warns("review.verify-score", "", verdict(offline, "/TEST04/verify_performance.txt", "= 9000", "= 9010")),
        allows("review.verify-score", "rounded",
               verdict(offline, "/TEST04/verify_performance.txt", "= 9000", "= 9008")),
        warns("review.foreign-run", "", testLog(offline, "/TEST01", "qsl_reported_total_count", 43)),
        warns("review.test-figure", "TEST04 faster", testLog(offline, "/TEST04", speed, 9950)),
        allows("review.test-figure", "TEST04 slower", testLog(offline, "/TEST04", speed, 5000)),
        warns("review.test-figure", "TEST04 with less latency",
              testLog(single, "/TEST04", "early_stopping_latency_ss", 480000)),
        warns("review.test-figure", "TEST01 slower", testLog(offline, "/TEST01", speed, 8050)),
        allows("review.test-figure", "TEST01 near", testLog(offline, "/TEST01", speed, 8150)),
        warns("review.test-figure", "its two scores",
              verdict(offline, "/TEST04/verify_performance.txt", "test score = 9000", "test score = 9950")),
        allows("review.test-figure", "a lower score in TEST04",
               verdict(offline, "/TEST04/verify_performance.txt", "test score = 9000", "test score = 900")),
        warns("review.test-figure", "another scenario",
              testLog(offline, "/TEST01", "effective_scenario", "SingleStream")),
        {"review.test-figure", "another target latency", 0,
         withModel("dlrm-v2-99", testLog(rack + "/dlrm-v2-99/Server", "/TEST01", "effective_target_latency_ns", 1e6)),
         "W "},
        warns("review.test-figure", "mismatches",
              verdict(offline, "/TEST01/verify_accuracy.txt", "Made up", "num_perf_log_data_mismatch = 3")),
        warns("review.test-figure", "both verdicts",
              verdict(offline, "/TEST04/verify_performance.txt", "TEST", "TEST FAIL: Test score invalid\nTEST")),
        warns("review.test-figure", "TEST06 skipped in Server",
              verdict(server, "/TEST06/verify_accuracy.txt", "True", "Skipped")),
        {"review.test-figure", "TEST07", 0,
         withModel("gpt-oss-120b", verdict(oss, "/TEST07/verify_accuracy.txt", "Made up", "Accuracy score: 55")), " W"},
        {"review.test-figure", "TEST09", 0,
         withModel("gpt-oss-120b", verdict(oss, "/TEST09/verify_output_len.txt", "Made up", "Mean output tokens: 900")),
         " W"},
    };
}

std::vector<Breach> peerRemarks()
{
    return {
        warns("review.shared-log", "",
              [](B& b) {
                  b.addResult(box + "/whisper/Offline", false, 5);
                  b.addResult(rack + "/whisper/Offline", false, 5);
              }),
        warns("review.outlier", "slow", amongPeers(790)),
        allows("review.outlier", "near", amongPeers(810)),
        warns("review.outlier", "fast with other software", amongPeers(1250, {{"framework", "Other"}})),
        allows("review.outlier", "slow with other software", amongPeers(500, {{"framework", "Other"}})),
        allows("review.outlier", "slow with a power limit", amongPeers(500, {{"system_name", "Peer (MaxQ)"}})),
        allows("review.outlier", "another accelerator", amongPeers(500, {{"accelerator_model_name", "Other"}})),
        allows("review.outlier", "among peers that disagree", amongPeers(500, Json::object(), 1600)),
    };
}

} // namespace

std::vector<Breach> reviewBreaches()
{
    std::vector<Breach> all;
    for (const auto list : {descriptionRemarks, runRemarks, accuracyRemarks, testRemarks, peerRemarks}) {
        std::ranges::move(list(), std::back_inserter(all));
    }
    return all;
}

} // namespace assay::test
