// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/submission/round/checker_habits.h"
#include "core/submission/round/review_rules.h"

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace assay::submission {

enum class Scenario { SingleStream, MultiStream, Offline, Server, Interactive };
inline constexpr std::array allScenarios{Scenario::SingleStream, Scenario::MultiStream, Scenario::Offline,
                                         Scenario::Server, Scenario::Interactive};
std::string_view nameOf(Scenario scenario);
/// Ignores case.
std::optional<Scenario> scenarioNamed(std::string_view name);

enum class SystemType { Datacenter, Edge, Both };
std::string_view nameOf(SystemType type);

/// Split keeps settings and compliance tests in folders of their own; merged keeps them with each result.
enum class Layout { Split, Merged };
std::string_view nameOf(Layout layout);

template <typename T>
using ByScenario = std::map<Scenario, T>;

class MetricPattern;

struct AccuracyTarget {
    std::string metric;
    std::optional<double> min;
    std::optional<double> max;
    double test01TolerancePercent = 1;
    std::shared_ptr<const MetricPattern> pattern;
};

struct ScenarioSet {
    std::set<Scenario> required;
    std::set<Scenario> optional;

    bool allows(Scenario scenario) const { return required.contains(scenario) || optional.contains(scenario); }
};

struct TokenLatencyLimit {
    double firstTokenNs = 0;
    double perTokenNs = 0;
};

/// What a round demands of one model. The round's defaults are already filled in.
struct Benchmark {
    std::string name;
    std::map<SystemType, ScenarioSet> scenarios;
    ByScenario<std::vector<AccuracyTarget>> accuracy; ///< Has every scenario.
    ByScenario<std::uint64_t> accuracySamples;        ///< Has every scenario.
    /// If there are any, the dataset has a size only in these, which is looked up by the exact name of the folder.
    std::set<Scenario> datasetScenarios;
    std::uint64_t performanceSamples = 0;
    std::uint64_t offlineMinSamples = 0;
    std::uint64_t minDurationMs = 0;
    ByScenario<double> latencyNs;
    bool tokenLatencies = false;
    ByScenario<TokenLatencyLimit> tokenLatencyNs;
    bool equalIssue = false;
    bool endpoints = false;
    /// In place of `accuracy` for endpoints results, if there are any. They have no patterns.
    std::vector<AccuracyTarget> endpointsAccuracy;
    bool firstScoreBinds = false; ///< Of an endpoints result, even where it has several.
    std::vector<std::string> compliance;
    ByScenario<std::string> resultKey;   ///< Has every scenario that a log can name.
    ByScenario<std::string> unit;        ///< Has every scenario.
    ByScenario<std::string> summaryUnit; ///< Only where MLCommons' summary has another label.
    std::map<std::string, std::vector<std::string>> sampleOutputs;
    BenchmarkReview review;

    /// Null if it is not a benchmark for such systems.
    const ScenarioSet* scenariosFor(SystemType type) const;
};

struct PowerRules {
    ByScenario<std::string> unit;
    std::vector<std::string> daemonVersions;
    std::map<std::string, std::uint64_t> meters;
    std::set<std::uint64_t> twoChannelMeters;
    double clockToleranceMs = 0;
    std::vector<std::map<std::string, std::string>> sourceChecksums;
};

/// The figures of one MLPerf Inference round. docs/rounds.md describes the file that they come from.
struct Round {
    std::string name;
    Layout layout = Layout::Merged;
    CheckerHabits checker;
    bool designPower = false;
    std::map<std::string, std::uint64_t> seeds;
    std::map<std::string, Benchmark> benchmarks;
    Benchmark unknownModel; ///< Only the defaults: result keys, units, duration and review.
    std::map<std::string, std::string> aliases;
    std::vector<std::pair<std::string, std::string>> nameContains;

    std::uint64_t maxAccuracyLogBytes = 0;
    std::uint64_t maxFileBytes = 0;
    std::vector<std::string> systemStatuses;
    std::vector<std::string> requiredSystemFields;
    std::vector<std::string> filledSystemFields;
    std::vector<std::string> networkSystemFields;
    std::vector<std::string> textSystemFields;
    std::vector<std::string> measurementFields;
    std::map<std::string, std::string> auditNames;
    double minMeanOutputTokens = 0;
    double maxMeanOutputTokens = 0;
    PowerRules power;
    ReviewRules review;

    /// The benchmark that a model's folder names, or null. `mapping` is the submitter's own.
    const Benchmark* benchmarkFor(const std::string& model, const std::map<std::string, std::string>& mapping) const;
};

using RoundPtr = std::shared_ptr<const Round>;

/// Oldest first.
const std::vector<RoundPtr>& builtInRounds();
Result<RoundPtr> builtInRound(std::string_view name);
/// The JSON of a built-in round, as a start for a rules file.
Result<std::string> builtInRoundText(std::string_view name);
Result<RoundPtr> loadRound(const fs::path& file);

} // namespace assay::submission
