// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/checks/wording.h"

#include <QVersionNumber>

#include <cmath>

namespace assay::submission {
namespace {

void reviewAuditSettings(const Inspector& inspector, const RunLog& log, const Entry& file)
{
    for (const std::string_view key :
         {"effective_performance_issue_same", "effective_performance_issue_unique",
          "effective_accuracy_log_sampling_target", "effective_accuracy_log_probability"}) {
        if (log.isOn(key)) {
            const std::string message = fmt::format("The performance run has a compliance test's setting: {}.", key);
            inspector.raise(rules::reviewAuditSettings, remarkOn(log, file, key, message, "off"));
            return;
        }
    }
}

void reviewSettings(const Inspector& inspector, const ResultSubject& result, const Entry& file, Scenario ran)
{
    const RunLog& log = *result.performance;
    const auto& settings = result.benchmark.review.settings;
    RangesByName fixed = settings.contains(ran) ? settings.at(ran) : RangesByName();
    if (const auto* limit = ran == Scenario::Server ? tokenLimitFor(result.benchmark, result.scenario()) : nullptr) {
        // LoadGen's early stopping, and so its verdict, goes by these and not by the benchmark's limits.
        fixed["requested_server_ttft_latency"] = {.max = limit->firstTokenNs, .closedOnly = true};
        fixed["requested_server_tpot_latency"] = {.max = limit->perTokenNs, .closedOnly = true};
    }
    for (const auto& [key, range] : fixed) {
        const double value = log.number(key).value_or(log.isOn(key) ? 1 : 0);
        if (log.has(key) && !range.holds(value) && (inspector.isClosed() || !range.closedOnly)) {
            const std::string message = fmt::format("The run's {} is not what the rules set for {}.",
                                                    key.substr(key.find('_') + 1), nameOf(result.scenario()));
            const bool isFlag = !log.number(key) && !log.text(key);
            const std::string wanted = !isFlag ? range.inWords() : range.holds(1) ? "true" : "false";
            inspector.raise(rules::reviewSettings, remarkOn(log, file, key, message, wanted));
        }
    }
}

void reviewLoadgen(const Inspector& inspector, const RunLog& log, const Entry& file)
{
    constexpr std::string_view key = "loadgen_version";
    const auto versionIn = [](std::string_view text) {
        return QVersionNumber::fromString(QString::fromStdString(std::string(text))).normalized();
    };
    const std::string& least = inspector.round.review.leastLoadgen;
    if (const auto version = versionIn(log.text(key).value_or("")); !version.isNull() && version < versionIn(least)) {
        const std::string message =
            fmt::format("The run was made with a LoadGen from before {}.", inspector.round.name);
        inspector.raise(rules::reviewLoadgen, remarkOn(log, file, key, message, least + " or later"));
    }
}

void reviewTokenLatencies(const Inspector& inspector, const RunLog& log, const Entry& file)
{
    for (const auto& [key, name] : {std::pair{"result_first_token_99.00_percentile_latency_ns", "to first token"},
                                    {"result_time_per_output_token_99.00_percentile_ns", "per output token"}}) {
        if (log.number(key).value_or(1) <= 0) {
            const std::string message = fmt::format("The time {} is zero or less, which meets any limit.", name);
            inspector.raise(rules::reviewTokenLatency, remarkOn(log, file, key, message, "above 0"));
            return;
        }
    }
}

/// The key of the detail log that a line at the top of the summary repeats; empty if there is none.
std::string_view keyBehind(std::string_view label, const RunLog& log)
{
    static const std::map<std::string_view, std::string_view> keys{
        {"Result is", "result_validity"},
        {"Scenario", "effective_scenario"},
        {"Mode", "effective_test_mode"},
        {"Samples per second", "result_samples_per_second"},
        {"Tokens per second", "result_tokens_per_second"},
        {"Completed samples per second", "result_completed_samples_per_sec"},
        {"Completed tokens per second", "result_completed_tokens_per_second"}};
    if (const auto found = keys.find(label); found != keys.end()) {
        return found->second;
    }
    const bool single = scenarioOf(log) == Scenario::SingleStream;
    if (single && (label == "90th percentile latency (ns)" || label == "90.0th percentile latency (ns)")) {
        return "result_90.00_percentile_latency_ns";
    }
    if (label.ends_with("percentile estimate")) {
        return single ? "early_stopping_latency_ss" : "early_stopping_latency_ms";
    }
    return {};
}

bool agree(const RunLog& log, std::string_view key, const std::string& written)
{
    // The summary rounds some figures to two decimals, and the detail log all to six digits.
    const auto logged = log.number(key);
    const auto summarised = parseNumber(written);
    return logged && summarised ? std::abs(*summarised - *logged) <= 0.005 + 1e-5 * std::abs(*logged)
                                : written == log.shown(key);
}

void reviewSummary(const Inspector& inspector, const ResultSubject& result, const Entry& file)
{
    const RunLog& log = *result.performance;
    const auto summary =
        file.isFile() ? inspector.readable(file, inspector.cache.summary(file.content(), result.hasPower())) : nullptr;
    if (!summary) {
        return;
    }
    // Early stopping has estimates of several percentiles and of token latencies, of which the log keeps one.
    std::set<std::string_view> confirmed;
    for (const LabelledLine& entry : summary->headline) {
        if (const auto key = keyBehind(entry.label, log); !key.empty() && agree(log, key, entry.value)) {
            confirmed.insert(key);
        }
    }
    for (const LabelledLine& entry : summary->headline) {
        if (const auto key = keyBehind(entry.label, log); !key.empty() && log.has(key) && !confirmed.contains(key)) {
            inspector.raise(rules::reviewSummary,
                            {.file = file.path(),
                             .line = entry.line,
                             .message = fmt::format("The summary says \"{}: {}\", and the detail log gives {} as {}.",
                                                    excerpt(entry.label, 60), excerpt(entry.value, 40), key,
                                                    excerpt(log.shown(key), 40)),
                             .found = entry.value,
                             .required = log.shown(key)});
            return;
        }
    }
}

} // namespace

Finding remarkOn(const RunLog& log, const Entry& file, std::string_view key, std::string message, std::string expected)
{
    return {.file = file.path(),
            .line = log.line(key),
            .message = std::move(message),
            .found = log.shown(key),
            .required = std::move(expected)};
}

void reviewMode(const Inspector& inspector, const RunLog& log, const Entry& file, std::string_view mode)
{
    constexpr std::string_view key = "effective_test_mode";
    if (log.has(key) && log.text(key) != mode) {
        const std::string message = fmt::format("This log was not made in mode {}.", mode);
        inspector.raise(rules::reviewMode, remarkOn(log, file, key, message, std::string(mode)));
    }
}

void reviewPerformanceRun(const Inspector& inspector, const ResultSubject& result, const Entry& file)
{
    const RunLog& log = *result.performance;
    const auto ran = scenarioOf(log);
    if (ran && ran != Scenario::Offline && result.benchmark.tokenLatencies) {
        reviewTokenLatencies(inspector, log, file);
    }
    if (result.record.endpoints) {
        return;
    }
    reviewMode(inspector, log, file, "PerformanceOnly");
    reviewAuditSettings(inspector, log, file);
    if (ran) {
        reviewSettings(inspector, result, file, *ran);
    }
    reviewLoadgen(inspector, log, file);
    reviewSummary(inspector, result, file.parent() / names::summaryLog);
}

} // namespace assay::submission
