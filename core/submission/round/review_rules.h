// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

/// The limits and words behind the review. rules. docs/rounds.md describes each.
namespace assay::submission {

enum class Scenario;

/// The values that a setting or a figure may take.
struct Range {
    std::optional<double> min;
    std::optional<double> max;
    bool closedOnly = false;

    bool holds(double value) const { return (!min || value >= *min) && (!max || value <= *max); }
    /// "8", "at most 80", "1 to 2"
    std::string inWords() const;
};
using RangesByName = std::map<std::string, Range>;

/// What reviewers expect of one benchmark.
struct BenchmarkReview {
    std::map<Scenario, RangesByName> settings;       ///< By the log's scenario, then by its key.
    std::map<std::string, RangesByName> testFigures; ///< By test, then by the label in its verdict.
    Range outputTokens;                              ///< For a sample, where accuracy.txt does not tell.
    std::uint64_t hashes = 1;                        ///< How many a sound accuracy.txt has.
};

struct ReviewRules {
    std::vector<std::string> placeholders;
    std::vector<std::string> retrainingWords;
    std::vector<std::string> powerLimitWords;
    std::vector<std::string> scoredLabels; ///< Under which accuracy.txt gives the count of samples scored.
    std::string leastLoadgen;              ///< Empty if any will do.
    std::string tokensMetric;
    double tokensPercent = 0;
    double testPercent = 0;
    double shortTestPercent = 0; ///< In place of testPercent for latencies up to shortLatencyNs.
    std::map<Scenario, double> shortLatencyNs;
    double meterSettlingSeconds = 0;
    double outlierPercent = 0;
    std::uint64_t outlierLeastPeers = 0;
};

} // namespace assay::submission
