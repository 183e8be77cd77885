// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_value.h"

#include <cmath>

namespace assay::submission {
namespace {

/// TEST01 must be about as fast as the result, and TEST04 no faster. Their scripts compare samples, never tokens.
void reviewTestSpeed(const Inspector& inspector, const RunLog& timed, std::string_view test, const RunLog& log,
                     const Entry& file)
{
    const auto ran = scenarioOf(log);
    const auto& keys = inspector.round.unknownModel.resultKey;
    if (!ran || !scenarioOf(timed) || !keys.contains(*ran)) {
        return;
    }
    const auto remarkOnOther = [&](std::string_view key, std::string_view what) {
        const std::string message = fmt::format("{} was run with another {} than the result.", test, what);
        inspector.raise(rules::reviewTestFigure, remarkOn(log, file, key, message, timed.shown(key)));
    };
    if (ran != scenarioOf(timed)) {
        remarkOnOther("effective_scenario", "scenario");
        return;
    }
    if (constexpr std::string_view target = "effective_target_latency_ns";
        ran == Scenario::Server && log.number(target) != timed.number(target)) {
        remarkOnOther(target, "target latency");
        return;
    }
    const std::string& key = keys.at(*ran);
    const double own = timed.number(key).value_or(0);
    const double tested = log.number(key).value_or(0);
    if (own <= 0 || tested <= 0) {
        return;
    }
    const ReviewRules& review = inspector.round.review;
    const auto shortLatency = review.shortLatencyNs.find(*ran);
    const bool isShort = shortLatency != review.shortLatencyNs.end() && own <= shortLatency->second;
    const double allowed = isShort ? review.shortTestPercent : review.testPercent;
    const bool isLatency = ran == Scenario::SingleStream || ran == Scenario::MultiStream;
    const bool faster = (tested < own) == isLatency;
    const bool cachingTest = test == "TEST04";
    const double percent = std::abs((cachingTest && isLatency ? own / tested : tested / own) - 1) * 100;
    if (percent > allowed && (faster || !cachingTest)) {
        const std::string message =
            fmt::format("The run of {} is {}% {} than the result, and the test allows {}%.", test,
                        formatNumber(percent, 3), faster ? "faster" : "slower", formatNumber(allowed));
        inspector.raise(rules::reviewTestFigure, remarkOn(log, file, key, message, "near " + timed.shown(key)));
    }
}

void reviewCitedScore(const Inspector& inspector, const ResultSubject& result, std::string_view test, const Entry& file,
                      const LabelledLine& cited)
{
    constexpr double tolerance = 0.001;
    const auto score = parseNumber(cited.value);
    if (!score || !result.performance || result.record.inferred() ||
        scenarioOf(*result.performance) != Scenario::Offline) {
        return;
    }
    const auto isCited = [&](std::string_view key) {
        const auto value = result.performance->number(key);
        return value && std::abs(*score - *value) <= tolerance * *value;
    };
    const double own = result.performance->number("result_samples_per_second").value_or(0);
    if (own > 0 && !isCited("result_samples_per_second") && !isCited("result_tokens_per_second")) {
        inspector.raise(rules::reviewVerifyScore,
                        {.file = file.path(),
                         .line = cited.line,
                         .message = fmt::format("{} was verified against another score than this result's.", test),
                         .found = cited.value,
                         .required = fmt::format("{}", own)});
    }
}

/// The two scores of verify_performance.txt. For TEST04 they are speeds in every scenario.
void reviewCitedPair(const Inspector& inspector, const ResultSubject& result, std::string_view test, const Entry& file,
                     const LabelledLine& reference, const LabelledLine& tested)
{
    const ReviewRules& review = inspector.round.review;
    const auto ran = result.performance ? scenarioOf(*result.performance) : std::nullopt;
    const double allowed = !ran || review.shortLatencyNs.contains(*ran) ? review.shortTestPercent : review.testPercent;
    const double own = parseNumber(reference.value).value_or(0);
    const auto other = parseNumber(tested.value);
    if (own <= 0 || !other) {
        return;
    }
    if (const double percent = (*other / own - 1) * 100; (test == "TEST04" ? percent : std::abs(percent)) > allowed) {
        inspector.raise(
            rules::reviewTestFigure,
            {.file = file.path(),
             .line = tested.line,
             .message = fmt::format("{} says that it passed, yet its two scores are {}% apart and it allows {}%.", test,
                                    formatNumber(std::abs(percent), 3), formatNumber(allowed)),
             .found = tested.value,
             .required = "near " + reference.value});
    }
}

/// Why a line of a verdict does not go with a pass, if it does not.
std::optional<Finding> doubtOf(const ResultSubject& result, std::string_view test, const LabelledLine& entry)
{
    if (entry.label == "TEST FAIL") {
        return Finding{.message = fmt::format("The verdict of {} says both that it failed and that it passed.", test)};
    }
    if (entry.label == "First token check pass" && entry.value == "Skipped" && result.scenario() != Scenario::Offline) {
        return Finding{.message = fmt::format("{} left out its first token check, as only Offline may.", test),
                       .found = entry.value,
                       .required = "True"};
    }
    const auto& byTest = result.benchmark.review.testFigures;
    const auto figures = byTest.find(std::string(test));
    if (figures == byTest.end() || !figures->second.contains(entry.label)) {
        return std::nullopt;
    }
    const Range& range = figures->second.at(entry.label);
    if (const auto value = parseNumber(entry.value); !value || range.holds(*value)) {
        return std::nullopt;
    }
    return Finding{.message =
                       fmt::format("{} says that it passed, yet its own \"{}\" would fail it.", test, entry.label),
                   .found = entry.value,
                   .required = range.inWords()};
}

} // namespace

void reviewTestRun(const Inspector& inspector, const ResultSubject& result, std::string_view test, const RunLog& log,
                   const Entry& file)
{
    constexpr std::string_view sameSample = "effective_performance_issue_same";
    constexpr std::string_view samplingTarget = "effective_accuracy_log_sampling_target";
    if (test == "TEST01" && !log.isOn(samplingTarget) && !log.isOn("effective_accuracy_log_probability")) {
        inspector.raise(rules::reviewAuditSettings,
                        remarkOn(log, file, samplingTarget, "TEST01 logged no samples to compare.", "above 0"));
    } else if (test == "TEST04" && !log.isOn(sameSample)) {
        inspector.raise(rules::reviewAuditSettings,
                        remarkOn(log, file, sameSample, "TEST04 did not issue the same sample throughout.", "true"));
    }
    if (!result.performance) {
        return;
    }
    constexpr std::string_view key = "qsl_reported_total_count";
    const auto count = log.whole(key);
    const std::uint64_t dataset = result.benchmark.accuracySamples.at(result.scenario());
    if (count && count != result.performance->whole(key) && count != dataset) {
        const std::string message =
            fmt::format("{} ran on a dataset of another size: it may be another benchmark's run.", test);
        inspector.raise(rules::reviewForeignRun, remarkOn(log, file, key, message, std::to_string(dataset)));
    } else if (result.record.value) {
        reviewTestSpeed(inspector, *result.performance, test, log, file);
    }
}

void reviewVerdict(const Inspector& inspector, const ResultSubject& result, std::string_view test, const Entry& file,
                   std::string_view text)
{
    const std::vector<LabelledLine> lines = labelledLines(text);
    const auto labelled = [&](std::string_view label) {
        return std::ranges::find_if(lines,
                                    [&](const LabelledLine& entry) { return equalsIgnoringCase(entry.label, label); });
    };
    if (const auto reference = labelled("reference score"); reference != lines.end()) {
        reviewCitedScore(inspector, result, test, file, *reference);
        if (const auto tested = labelled("test score"); tested != lines.end()) {
            reviewCitedPair(inspector, result, test, file, *reference, *tested);
        }
    }
    for (const LabelledLine& entry : lines) {
        if (auto doubt = doubtOf(result, test, entry)) {
            doubt->file = file.path();
            doubt->line = entry.line;
            inspector.raise(rules::reviewTestFigure, std::move(*doubt));
            return;
        }
    }
}

} // namespace assay::submission
