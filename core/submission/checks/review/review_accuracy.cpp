// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/checks/run_value.h"

namespace assay::submission {
namespace {

void reviewHashes(const Inspector& inspector, ResultSubject& result, const Entry& file, std::string_view text)
{
    std::set<std::string> hashes;
    int lastLine = 0;
    for (int number = 0; const std::string_view line : splitLines(text)) {
        ++number;
        if (!hashLineOf(line).empty()) {
            result.record.accuracyHash = lowerCase(line.substr(line.find('=') + 1));
            hashes.insert(result.record.accuracyHash);
            lastLine = number;
        }
    }
    if (file.content()->hashedLog()) {
        result.record.accuracyHash.clear(); // A fix has yet to work it out.
    }
    if (const std::uint64_t usual = result.benchmark.review.hashes; hashes.size() > usual) {
        inspector.raise(rules::reviewHash,
                        {.file = file.path(),
                         .line = lastLine,
                         .message = fmt::format("accuracy.txt gives {} different hashes, so its score may be that of "
                                                "another log.",
                                                hashes.size()),
                         .found = counted(hashes.size(), "hash", "hashes"),
                         .required = counted(usual, "hash", "hashes")});
    }
}

/// The whole number after a label, as in "total=962" or "'gen_num': 100".
std::optional<std::int64_t> countAfter(std::string_view line, std::string_view label)
{
    const auto place = line.find(label);
    if (place == std::string_view::npos || (place > 0 && !contains(" '\"{,", line.substr(place - 1, 1)))) {
        return std::nullopt;
    }
    const std::string_view rest = line.substr(place + label.size());
    const auto start = std::min(rest.find_first_not_of("'\" :="), rest.size());
    return parseInteger(rest.substr(start, rest.find_first_of(" ,}\r", start) - start));
}

/// Scripts print the count on the line of a metric. Elsewhere, a "total" is that of something else.
void reviewScoredSamples(const Inspector& inspector, const ResultSubject& result, const Entry& file,
                         std::string_view text)
{
    const auto dataset = static_cast<std::int64_t>(result.benchmark.accuracySamples.at(result.scenario()));
    for (int number = 0; const std::string_view line : splitLines(text)) {
        ++number;
        for (const std::string& label : inspector.round.review.scoredLabels) {
            const auto scored = countAfter(line, label);
            if (scored >= 0 && *scored < dataset &&
                givesMetric(line, result.benchmark.accuracy.at(result.scenario()))) {
                inspector.raise(rules::reviewScored, {.file = file.path(),
                                                      .line = number,
                                                      .message = fmt::format("The accuracy was worked out on only {}.",
                                                                             counted(*scored, "sample")),
                                                      .found = counted(*scored, "sample"),
                                                      .required = counted(dataset, "sample")});
                return;
            }
        }
    }
}

void reviewTokensPerSample(const Inspector& inspector, const ResultSubject& result)
{
    const RunLog& log = *result.performance;
    const bool offline = scenarioOf(log) == Scenario::Offline;
    const std::string_view key = offline ? "result_tokens_per_second" : "result_completed_tokens_per_second";
    const double tokens = log.number(key).value_or(0);
    const double samples =
        log.number(offline ? "result_samples_per_second" : "result_completed_samples_per_sec").value_or(0);
    if (tokens <= 0 || samples <= 0) {
        return;
    }
    const ReviewRules& review = inspector.round.review;
    const auto& figures = result.record.accuracy;
    const auto figure = std::ranges::find(figures, review.tokensMetric, &AccuracyFigure::metric);
    const Range& given = result.benchmark.review.outputTokens;
    const bool byAccuracyRun = !given.min && !given.max;
    if (byAccuracyRun ? figure == figures.end() : !inspector.isClosed()) {
        return;
    }
    const Range expected = byAccuracyRun ? Range{figure->value, figure->value} : given;
    const double each = tokens / samples;
    const double slack = review.tokensPercent / 100;
    if (each < expected.min.value_or(0) * (1 - slack) || each > expected.max.value_or(each) * (1 + slack)) {
        inspector.raise(
            rules::reviewTokens,
            {.file = joinPath(result.runFolder().path(), names::detailLog),
             .line = log.line(key),
             .message =
                 fmt::format("The performance run counts {} tokens a sample, and {} {}.", formatNumber(each, 4),
                             byAccuracyRun ? "the accuracy run" : "this benchmark should have", expected.inWords()),
             .found = formatNumber(each, 4) + " tokens",
             .required = fmt::format("{} tokens, within {}%", expected.inWords(), formatNumber(review.tokensPercent))});
    }
}

} // namespace

void reviewAccuracyRun(const Inspector& inspector, const ResultSubject& result, const RunLog& log, const Entry& file)
{
    reviewMode(inspector, log, file, "AccuracyOnly");
    if (!result.performance) {
        return;
    }
    const RunLog& timed = *result.performance;
    const auto differs = [&](std::string_view key) {
        return log.has(key) && timed.has(key) && log.shown(key) != timed.shown(key);
    };
    const auto remark = [&](std::string_view key, std::string message) {
        inspector.raise(rules::reviewAccuracyRun, remarkOn(log, file, key, std::move(message), timed.shown(key)));
    };
    const auto ran = scenarioOf(log);
    const auto timedAs = scenarioOf(timed);
    // Where the performance log is the odd one, perf.scenario says so or allows it.
    const bool fitsFolder = ran && result.record.scenario && !isInferred(*result.record.scenario, *ran);
    if (ran && timedAs && ran != timedAs && !fitsFolder) {
        remark("effective_scenario", fmt::format("The accuracy run is of {}, and the performance run of {}.",
                                                 nameOf(*ran), nameOf(*timedAs)));
    } else if (const auto origin = roundOfSeeds(log, builtInRounds());
               origin && origin->seeds != inspector.round.seeds && differs("effective_qsl_rng_seed")) {
        remark("effective_qsl_rng_seed", fmt::format("The accuracy run has the seeds of {}.", origin->name));
    } else if (ran == Scenario::Server && timedAs == ran && result.benchmark.tokenLatencyNs.size() > 1 &&
               differs("requested_server_tpot_latency")) {
        remark("requested_server_tpot_latency", "The accuracy run had other token latency limits than the performance "
                                                "run, as where those of Server and Interactive are mixed up.");
    }
}

void reviewAccuracyText(const Inspector& inspector, ResultSubject& result, const Entry& file, std::string_view text)
{
    reviewHashes(inspector, result, file, text);
    if (result.isKnown() && !inspector.options.skipDatasetSize) {
        reviewScoredSamples(inspector, result, file, text);
    }
    if (result.performance) {
        reviewTokensPerSample(inspector, result);
    }
}

} // namespace assay::submission
