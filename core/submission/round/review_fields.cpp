// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/logs/run_log.h"
#include "core/submission/round/round_fields.h"

namespace assay::submission {
namespace {

/// Reads what `holder`, the review or one of its models, gives.
void readExpectations(const Field& holder, bool closedOnly, BenchmarkReview& review)
{
    for (const auto& [scenario, settings] : holder["settings"].byScenario()) {
        for (const auto& [key, field] : settings.members()) {
            if (!isKeptLogKey(key)) {
                field.refuse("must be a key of the log that starts with effective_");
            }
            review.settings[scenario][key] = rangeFrom(field);
            review.settings[scenario][key].closedOnly = closedOnly;
        }
    }
    for (const auto& [test, figures] : holder["test_figures"].members()) {
        for (const auto& [label, field] : figures.members()) {
            review.testFigures[test][label] = rangeFrom(field);
        }
    }
}

} // namespace

std::string Range::inWords() const
{
    if (min && max) {
        return min == max ? formatNumber(*min) : fmt::format("{} to {}", formatNumber(*min), formatNumber(*max));
    }
    return min ? "at least " + formatNumber(*min) : "at most " + formatNumber(max.value_or(0));
}

Range rangeFrom(const Field& field)
{
    if (!field.isObject()) {
        return {field.number(), field.number()};
    }
    field.allowOnly({"min", "max"});
    const auto bound = [&](const char* name) {
        return field[name] ? std::optional(field[name].number()) : std::nullopt;
    };
    const Range range{bound("min"), bound("max")};
    if ((!range.min && !range.max) || (range.min && !range.holds(*range.min))) {
        field.refuse("needs a \"min\", a \"max\", or a \"min\" that is not above its \"max\"");
    }
    return range;
}

void readReviewRules(const Field& review, Round& round)
{
    review.allowOnly({"placeholders", "retraining_words", "least_loadgen", "settings", "test_figures", "test_speed",
                      "scored_labels", "tokens_per_sample", "meter_settling_seconds", "outlier", "models"});
    const Field tokens = review["tokens_per_sample"];
    const Field speed = review["test_speed"];
    const Field outlier = review["outlier"];
    tokens.allowOnly({"metric", "percent"});
    speed.allowOnly({"percent", "short_percent", "short_latency_ns"});
    outlier.allowOnly({"percent", "least_peers", "power_limit_words"});
    round.review = {.placeholders = review["placeholders"].texts(),
                    .retrainingWords = review["retraining_words"].texts(),
                    .powerLimitWords = outlier["power_limit_words"].texts(),
                    .scoredLabels = review["scored_labels"].texts(),
                    .leastLoadgen = review["least_loadgen"] ? review["least_loadgen"].text() : "",
                    .tokensMetric = tokens["metric"].text(),
                    .tokensPercent = tokens["percent"].number(),
                    .testPercent = speed["percent"].number(),
                    .shortTestPercent = speed["short_percent"].number(),
                    .meterSettlingSeconds = review["meter_settling_seconds"].number(),
                    .outlierPercent = outlier["percent"].number(),
                    .outlierLeastPeers = std::max<std::uint64_t>(outlier["least_peers"].whole(), 1)};
    for (const auto& [scenario, ns] : speed["short_latency_ns"].byScenario()) {
        round.review.shortLatencyNs[scenario] = ns.number();
    }
    readExpectations(review, false, round.unknownModel.review);
    for (auto& [name, benchmark] : round.benchmarks) {
        const Field model = review["models"][name];
        model.allowOnly({"settings", "test_figures", "output_tokens", "hashes"});
        benchmark.review = round.unknownModel.review;
        readExpectations(model, true, benchmark.review);
        benchmark.review.outputTokens = model["output_tokens"] ? rangeFrom(model["output_tokens"]) : Range();
        benchmark.review.hashes = model["hashes"] ? model["hashes"].whole() : 1;
    }
}

} // namespace assay::submission
