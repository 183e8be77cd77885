// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/made_up_logs.h"

#include "core/base/resource.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/tree/digest.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::example {
namespace {

using submission::Digest;
using submission::Scenario;

double figureFor(const submission::AccuracyTarget& target)
{
    return !target.max ? *target.min * 1.004 : (target.min.value_or(*target.max / 2) + *target.max) / 2;
}

/// As many as the accuracy run has, or the benchmark should have.
double tokensPerSample(const MadeUpRun& run)
{
    const auto& targets = run.benchmark.accuracy.at(run.scenario);
    const auto target = std::ranges::find(targets, run.round.review.tokensMetric, &submission::AccuracyTarget::metric);
    return std::floor(
        run.benchmark.review.outputTokens.max.value_or(target == targets.end() ? 294 : figureFor(*target)));
}

std::string logLine(std::string_view key, const Json& value, bool isError)
{
    return fmt::format(R"(:::MLLOG {{"key": "{}", "value": {}, "time_ms": 0.0, "namespace": "mlperf::logging", )"
                       R"("event_type": "POINT_IN_TIME", "metadata": {{"is_error": {}, "is_warning": false}}}})"
                       "\n",
                       key, value.dump(), isError);
}

std::string logOf(const Json& values)
{
    std::string log;
    for (const auto& [key, value] : values.items()) {
        log += logLine(key, value, false);
    }
    return log;
}

Json settingsOf(const MadeUpRun& run, std::string_view mode)
{
    const auto& benchmark = run.benchmark;
    const Scenario ran = run.scenario == Scenario::Interactive ? Scenario::Server : run.scenario;
    const auto limit = benchmark.latencyNs.find(benchmark.latencyNs.contains(run.scenario) ? run.scenario : ran);
    Json values;
    values["loadgen_version"] = "made up";
    values["sut_name"] = run.network ? "Made-up Network SUT" : "Made-up SUT";
    values["qsl_reported_total_count"] = benchmark.accuracySamples.at(run.scenario);
    values["requested_use_token_latencies"] = benchmark.tokenLatencies;
    if (const auto* tokens = tokenLimitFor(benchmark, run.scenario); tokens != nullptr && ran == Scenario::Server) {
        values["requested_server_ttft_latency"] = std::llround(tokens->firstTokenNs);
        values["requested_server_tpot_latency"] = std::llround(tokens->perTokenNs);
    }
    values["effective_scenario"] = nameOf(ran);
    values["effective_test_mode"] = mode;
    values["effective_samples_per_query"] = ran == Scenario::Offline
                                                ? std::max<std::uint64_t>(benchmark.offlineMinSamples, 1)
                                            : ran == Scenario::MultiStream ? 8
                                                                           : 1;
    values["effective_target_latency_ns"] = std::llround(limit == benchmark.latencyNs.end() ? 0 : limit->second);
    values["effective_target_latency_percentile"] = 0.99;
    values["effective_min_duration_ms"] = benchmark.minDurationMs;
    values["effective_min_query_count"] = 1;
    for (const auto& [name, seed] : run.round.seeds) {
        values["effective_" + name] = seed;
    }
    values["effective_accuracy_log_probability"] = 0;
    values["effective_accuracy_log_sampling_target"] = 0;
    values["effective_performance_issue_same"] = false;
    values["effective_performance_sample_count"] = benchmark.performanceSamples;
    values["effective_sample_concatenate_permutation"] = benchmark.equalIssue;
    if (const auto fixed = benchmark.review.settings.find(ran); fixed != benchmark.review.settings.end()) {
        for (const auto& [key, range] : fixed->second) {
            values[key] = range.max.value_or(range.min.value_or(0));
        }
    }
    return values;
}

/// A curve whose 99th percentile is `ns`. `key` has a place for the percentile.
void addPercentiles(Json& values, std::string_view key, double ns)
{
    for (const auto& [percentile, share] : {std::pair{"50.00", 0.55},
                                            {"90.00", 0.78},
                                            {"95.00", 0.86},
                                            {"97.00", 0.91},
                                            {"99.00", 1.0},
                                            {"99.90", 1.24}}) {
        values[fmt::format(fmt::runtime(key), percentile)] = std::llround(ns * share);
    }
}

void addResults(Json& values, const MadeUpRun& run)
{
    const double queryNs = (run.scenario == Scenario::MultiStream ? 8e9 : 1e9) / run.speed;
    const double limitNs = values["effective_target_latency_ns"].get<double>();
    values["result_validity"] = "VALID";
    values["result_query_count"] = std::llround(600e9 / queryNs);
    values["early_stopping_met"] = true;
    for (const char* key :
         {"result_samples_per_second", "result_completed_samples_per_sec", "result_qps_without_loadgen_overhead"}) {
        values[key] = run.speed;
    }
    for (const char* key : {"result_tokens_per_second", "result_completed_tokens_per_second"}) {
        values[key] = run.speed * tokensPerSample(run);
    }
    values["result_mean_latency_ns"] = values["result_mean_query_latency_ns"] = std::llround(queryNs);
    values["early_stopping_latency_ss"] = std::llround(queryNs * 1.1);
    values["early_stopping_latency_ms"] = std::llround(queryNs * 1.4);
    addPercentiles(values, "result_{}_percentile_latency_ns", limitNs > 0 ? 0.9 * limitNs : 1.4 * queryNs);
    for (const auto& [scenario, key] : run.benchmark.resultKey) {
        values.emplace(key, run.speed);
    }
    if (run.scenario == Scenario::MultiStream) {
        addPercentiles(values, "result_{}_percentile_per_query_latency_ns", 1.4 * queryNs);
    }
    if (const auto* limit = tokenLimitFor(run.benchmark, run.scenario);
        limit != nullptr && run.scenario != Scenario::Offline) {
        addPercentiles(values, "result_first_token_{}_percentile_latency_ns", 0.93 * limit->firstTokenNs);
        addPercentiles(values, "result_time_per_output_token_{}_percentile_ns", 0.88 * limit->perTokenNs);
    }
}

void addRun(Files& files, const std::string& folder, const MadeUpRun& run, const Json& changes)
{
    files[folder + "/mlperf_log_detail.txt"] = performanceLog(run, changes);
    files[folder + "/mlperf_log_summary.txt"] = "A made-up run\nResult is : VALID\n";
}

void addAccuracyLog(Files& files, const std::string& folder, const std::string& figures)
{
    const std::string log = "[\n{ \"seq_id\" : 0, \"qsl_idx\" : 0, \"data\" : \"00\" }\n]\n";
    files[folder + "/mlperf_log_accuracy.json"] = log;
    files[folder + "/accuracy.txt"] = figures + "hash=" + Digest::of(Digest::Algorithm::Sha256, log) + "\n";
}

} // namespace

std::string withLogValue(std::string log, std::string_view key, const Json& value, bool isError)
{
    const auto start = std::min(log.find(fmt::format(R"(:::MLLOG {{"key": "{}")", key)), log.size());
    return log.replace(start, log.find('\n', start) + 1 - start, logLine(key, value, isError));
}

std::string performanceLog(const MadeUpRun& run, const Json& changes)
{
    Json values = settingsOf(run, "PerformanceOnly");
    addResults(values, run);
    values.update(changes);
    return logOf(values);
}

Files performanceFiles(const MadeUpRun& run)
{
    Files files;
    addRun(files, "performance/run_1", run, Json::object());
    return files;
}

Files sweepFiles(const MadeUpRun& run, double firstTokenMs, double perTokenMs)
{
    Json changes{{"power_begin", "01-05-2026 09:00:00.000"}, {"power_end", "01-05-2026 09:10:04.200"}};
    addPercentiles(changes, "result_first_token_{}_percentile_latency_ns", firstTokenMs * 1e6);
    addPercentiles(changes, "result_time_per_output_token_{}_percentile_ns", perTokenMs * 1e6);
    const auto* limit = tokenLimitFor(run.benchmark, run.scenario);
    const bool valid =
        limit == nullptr || (firstTokenMs * 1e6 <= limit->firstTokenNs && perTokenMs * 1e6 <= limit->perTokenNs);
    if (!valid) {
        changes["result_validity"] = "INVALID";
        changes["result_invalid_reason"] = "A latency is over its limit. Lower the target QPS.";
    }
    return {{"mlperf_log_detail.txt", performanceLog(run, changes)},
            {"mlperf_log_summary.txt", fmt::format("A made-up run\nResult is : {}\n", valid ? "VALID" : "INVALID")}};
}

Files unfinishedFiles(const MadeUpRun& run)
{
    return {{"mlperf_log_detail.txt", logOf(settingsOf(run, "PerformanceOnly")) + R"(:::MLLOG {"key": "gener)"},
            {"mlperf_log_summary.txt", ""}};
}

Files accuracyFiles(const MadeUpRun& run)
{
    static const Json lines = orThrow(parseJson(resource("example/submission.json")))["accuracy_lines"];
    std::string figures;
    for (const auto& target : run.benchmark.accuracy.at(run.scenario)) {
        const double value = figureFor(target);
        figures +=
            fmt::format(fmt::runtime(lines.at(target.metric).get<std::string>()), fmt::format("{:.4f}", value)) + "\n";
    }
    Files files{{"accuracy/mlperf_log_detail.txt", logOf(settingsOf(run, "AccuracyOnly"))},
                {"accuracy/mlperf_log_summary.txt", "A made-up run\n"}};
    addAccuracyLog(files, "accuracy", figures);
    for (const auto& [folder, samples] : run.benchmark.sampleOutputs) {
        for (const std::string& sample : samples) {
            files[fmt::format("accuracy/{}/{}.txt", folder, sample)] = "A stand-in\n";
        }
    }
    return files;
}

Files complianceFiles(const MadeUpRun& run)
{
    Files files;
    for (const std::string& test : run.benchmark.compliance) {
        if (test == "TEST01" || test == "TEST04") {
            files[test + "/verify_performance.txt"] =
                fmt::format("reference score = {0}\ntest score = {0}\nTEST PASS\n", run.speed);
            addRun(files, test + "/performance/run_1", run,
                   test == "TEST01" ? Json{{"effective_accuracy_log_sampling_target", 256}}
                                    : Json{{"effective_performance_issue_same", true}});
        }
        if (test == "TEST01") {
            addAccuracyLog(files, "TEST01/accuracy", "");
        }
        if (test == "TEST06") {
            files["TEST06/verify_accuracy.txt"] =
                "First token check pass: True\nEOS check pass: True\nSample length check pass: True\n";
        } else if (test != "TEST04") {
            files[test + (test == "TEST09" ? "/verify_output_len.txt" : "/verify_accuracy.txt")] =
                "Made up\nTEST PASS\n";
        }
    }
    return files;
}

} // namespace assay::example
