// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/review_checks.h"

#include "core/base/text.h"
#include "core/submission/checks/run_value.h"

#include <cmath>

namespace assay::submission {
namespace {

constexpr std::string_view sameSampleKey = "effective_performance_issue_same";
constexpr std::string_view samplingTargetKey = "effective_accuracy_log_sampling_target";
constexpr std::string_view samplingChanceKey = "effective_accuracy_log_probability";

Finding remarkOn(const RunLog& log, const Entry& file, std::string_view key, std::string message, std::string expected)
{
    return {.file = file.path(),
            .line = log.line(key),
            .message = std::move(message),
            .found = log.shown(key),
            .required = std::move(expected)};
}

} // namespace

void reviewMode(const Inspector& inspector, const RunLog& log, const Entry& file, std::string_view mode)
{
    constexpr std::string_view key = "effective_test_mode";
    if (log.has(key) && log.text(key) != mode) {
        inspector.raise(
            rules::reviewMode,
            remarkOn(log, file, key, fmt::format("This log was not made in mode {}.", mode), std::string(mode)));
    }
}

void reviewPerformanceRun(const Inspector& inspector, const ResultSubject& result, const Entry& file)
{
    const RunLog& log = *result.performance;
    reviewMode(inspector, log, file, "PerformanceOnly");
    for (const std::string_view key : {sameSampleKey, samplingTargetKey, samplingChanceKey}) {
        if (log.isOn(key)) {
            const std::string message = fmt::format("The performance run has a compliance test's setting: {}.", key);
            inspector.raise(rules::reviewAuditSettings, remarkOn(log, file, key, message, "off"));
            break;
        }
    }
    const Entry summaryFile = result.runFolder() / names::summaryLog;
    if (!summaryFile.isFile()) {
        return;
    }
    const auto summary =
        inspector.readable(summaryFile, inspector.cache.summary(summaryFile.content(), result.hasPower()));
    const auto verdict = log.text("result_validity");
    if (summary && verdict && !summary->verdict.empty() && summary->verdict != *verdict) {
        inspector.raise(
            rules::reviewSummary,
            {.file = summaryFile.path(),
             .line = summary->line,
             .message = fmt::format("The summary calls the run {}, and the detail log {}.", summary->verdict, *verdict),
             .found = summary->verdict,
             .required = std::string(*verdict)});
    }
}

void reviewTestRun(const Inspector& inspector, const ResultSubject& result, std::string_view test, const RunLog& log,
                   const Entry& file)
{
    if (test == "TEST01" && !log.isOn(samplingTargetKey) && !log.isOn(samplingChanceKey)) {
        inspector.raise(rules::reviewAuditSettings,
                        remarkOn(log, file, samplingTargetKey, "TEST01 logged no samples to compare.", "above 0"));
    } else if (test == "TEST04" && !log.isOn(sameSampleKey)) {
        inspector.raise(rules::reviewAuditSettings,
                        remarkOn(log, file, sameSampleKey, "TEST04 did not issue the same sample throughout.", "true"));
    }
    constexpr std::string_view key = "qsl_reported_total_count";
    const auto count = log.whole(key);
    const std::uint64_t dataset = result.benchmark.accuracySamples.at(result.scenario());
    if (count && result.performance && count != result.performance->whole(key) && count != dataset) {
        const std::string message =
            fmt::format("{} ran on a dataset of another size: it may be another benchmark's run.", test);
        inspector.raise(rules::reviewForeignRun, remarkOn(log, file, key, message, std::to_string(dataset)));
    }
}

void reviewVerifiedScore(const Inspector& inspector, const ResultSubject& result, const Entry& file,
                         std::string_view text)
{
    constexpr std::string_view mark = "reference score =";
    constexpr double tolerance = 0.001;
    if (!result.performance || result.record.inferred() || scenarioOf(*result.performance) != Scenario::Offline) {
        return;
    }
    const std::string lower = lowerCase(text);
    const auto place = lower.find(mark);
    if (place == std::string::npos) {
        return;
    }
    const std::string_view rest = text.substr(place + mark.size());
    const std::string_view cited = trimmed(rest.substr(0, rest.find('\n')));
    const auto score = parseNumber(cited);
    const auto isCited = [&](std::string_view key) {
        const auto value = result.performance->number(key);
        return value && std::abs(*score - *value) <= tolerance * *value;
    };
    if (score && !isCited("result_samples_per_second") && !isCited("result_tokens_per_second")) {
        inspector.raise(rules::reviewVerifyScore,
                        {.file = file.path(),
                         .line = static_cast<int>(std::ranges::count(text.substr(0, place), '\n')) + 1,
                         .message = fmt::format("{} was verified against another score than this result's.",
                                                lastName(parentPath(file.path()))),
                         .found = std::string(cited),
                         .required = result.performance->shown("result_samples_per_second")});
    }
}

} // namespace assay::submission
