// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/round/round_fields.h"

#include "core/base/text.h"
#include "core/submission/logs/loadgen_log.h"
#include "core/submission/round/metric_pattern.h"

namespace assay::submission {
namespace {

using Patterns = std::map<std::string, std::shared_ptr<const MetricPattern>>;

Patterns patternsFrom(const Field& metrics, bool trusted)
{
    Patterns patterns;
    for (const auto& [name, field] : metrics.members()) {
        patterns[name] = std::make_shared<MetricPattern>(field.text());
        if (const auto usable = trusted ? Result<>() : patterns[name]->validate(); !usable) {
            field.refuse(usable.error().message());
        }
    }
    return patterns;
}

std::vector<AccuracyTarget> targetsFrom(const Field& accuracy, const Field& tolerance, const Patterns& patterns)
{
    std::vector<AccuracyTarget> targets;
    for (const auto& [metric, limits] : accuracy.members()) {
        if (!patterns.contains(metric)) {
            limits.refuse("is not a known metric; say under \"metrics\" how accuracy.txt writes it");
        }
        limits.allowOnly({"min", "max"});
        const Range range = rangeFrom(limits);
        AccuracyTarget& target = targets.emplace_back(
            AccuracyTarget{.metric = metric, .min = range.min, .max = range.max, .pattern = patterns.at(metric)});
        if (const Field percent = tolerance.isObject() ? tolerance[metric] : tolerance) {
            target.test01TolerancePercent = percent.number();
        }
    }
    if (targets.empty()) {
        accuracy.refuse("must name a metric");
    }
    return targets;
}

std::map<SystemType, ScenarioSet> scenariosFrom(const Field& field)
{
    const auto setOf = [](const Field& list) {
        std::set<Scenario> scenarios;
        for (const Field& item : list.items()) {
            scenarios.insert(item.scenario());
        }
        return scenarios;
    };
    field.allowOnly({"datacenter", "edge", "datacenter-edge"});
    std::map<SystemType, ScenarioSet> sets;
    for (const SystemType type : {SystemType::Datacenter, SystemType::Edge, SystemType::Both}) {
        if (const Field set = field[std::string(nameOf(type))]) {
            set.allowOnly({"required", "optional"});
            sets[type] = {setOf(set["required"]), setOf(set["optional"])};
        }
    }
    if (sets.empty()) {
        field.refuse("must name a system type");
    }
    return sets;
}

/// Reads the result keys and units that `holder`, the document or one model, gives.
void readFigureNames(const Field& holder, Benchmark& benchmark)
{
    for (const auto& [scenario, key] : holder["result_key"].byScenario()) {
        if (!isKeptLogKey(key.text())) {
            key.refuse("must be a key of the log that starts with result_ or early_stopping_");
        }
        benchmark.resultKey[scenario] = key.text();
    }
    for (const auto& [scenario, unit] : holder["unit"].byScenario()) {
        benchmark.unit[scenario] = unit.text();
    }
    for (const auto& [scenario, unit] : holder["summary_unit"].byScenario()) {
        benchmark.summaryUnit[scenario] = unit.text();
    }
}

void readAccuracy(const Field& model, const Patterns& patterns, Benchmark& benchmark)
{
    // A scenario without a figure of its own takes the usual one, or else the first that is given.
    const auto figureFor = [&](Scenario scenario, const std::string& name) {
        const auto own = model[name + "_by_scenario"].byScenario();
        const auto found = std::ranges::find(own, scenario, &std::pair<Scenario, Field>::first);
        return found != own.end() ? found->second : own.empty() ? model[name] : model[name].orElse(own[0].second);
    };
    for (const Scenario scenario : allScenarios) {
        benchmark.accuracy[scenario] =
            targetsFrom(figureFor(scenario, "accuracy"), model["test01_tolerance_percent"], patterns);
        benchmark.accuracySamples[scenario] = figureFor(scenario, "accuracy_samples").whole();
    }
    for (const auto& [scenario, count] : model["accuracy_samples_by_scenario"].byScenario()) {
        if (!model["accuracy_samples"]) {
            benchmark.datasetScenarios.insert(scenario);
        }
    }
    for (const auto& [metric, limits] : model["endpoints_accuracy"].members()) {
        limits.allowOnly({"min", "max"});
        const Range range = rangeFrom(limits);
        benchmark.endpointsAccuracy.push_back({metric, range.min, range.max});
    }
    benchmark.firstScoreBinds = model["first_score_binds"].flag();
    for (const auto& [folder, names] : model["sample_outputs"].members()) {
        benchmark.sampleOutputs[folder] = names.texts();
    }
}

Benchmark benchmarkFrom(const Field& model, Benchmark benchmark, const Patterns& patterns)
{
    model.allowOnly({"scenarios",
                     "accuracy",
                     "accuracy_by_scenario",
                     "accuracy_samples",
                     "accuracy_samples_by_scenario",
                     "performance_samples",
                     "offline_min_samples",
                     "min_duration_ms",
                     "latency_ns",
                     "token_latencies",
                     "token_latency_ns",
                     "equal_issue",
                     "endpoints",
                     "compliance",
                     "test01_tolerance_percent",
                     "result_key",
                     "unit",
                     "summary_unit",
                     "sample_outputs",
                     "endpoints_accuracy",
                     "first_score_binds"});
    benchmark.scenarios = scenariosFrom(model["scenarios"]);
    readAccuracy(model, patterns, benchmark);
    readFigureNames(model, benchmark);
    benchmark.performanceSamples = model["performance_samples"].whole();
    benchmark.offlineMinSamples = model["offline_min_samples"] ? model["offline_min_samples"].whole() : 0;
    benchmark.minDurationMs = model["min_duration_ms"] ? model["min_duration_ms"].whole() : benchmark.minDurationMs;
    for (const auto& [scenario, limit] : model["latency_ns"].byScenario()) {
        benchmark.latencyNs[scenario] = limit.number();
    }
    for (const auto& [scenario, limits] : model["token_latency_ns"].byScenario()) {
        limits.allowOnly({"ttft", "tpot"});
        benchmark.tokenLatencyNs[scenario] = {limits["ttft"].number(), limits["tpot"].number()};
    }
    benchmark.tokenLatencies = model["token_latencies"].flag();
    benchmark.equalIssue = model["equal_issue"].flag();
    benchmark.endpoints = model["endpoints"].flag();
    const std::vector<std::string> tests{"TEST01", "TEST04", "TEST06", "TEST07", "TEST08", "TEST09"};
    for (const Field& test : model["compliance"].items()) {
        benchmark.compliance.push_back(tests[test.choice(tests)]);
    }
    return benchmark;
}

PowerRules powerFrom(const Field& document)
{
    const Field power = document["power"];
    power.allowOnly({"ptd_versions", "meters", "two_channel_meters", "clock_tolerance_ms", "source_checksums"});
    PowerRules rules{.daemonVersions = power["ptd_versions"].texts(),
                     .clockToleranceMs = power["clock_tolerance_ms"].number()};
    for (const Scenario scenario : allScenarios) {
        rules.unit[scenario] = document["power_unit"][std::string(nameOf(scenario))].text();
    }
    for (const auto& [name, number] : power["meters"].members()) {
        rules.meters[name] = number.whole();
    }
    for (const Field& number : power["two_channel_meters"].items()) {
        rules.twoChannelMeters.insert(number.whole());
    }
    for (const Field& checksums : power["source_checksums"].items()) {
        rules.sourceChecksums.push_back(checksums.textMembers());
    }
    return rules;
}

void readPackagingRules(const Field& document, Round& round)
{
    round.maxAccuracyLogBytes = document["max_accuracy_log_bytes"].whole();
    if (round.maxAccuracyLogBytes < Content::cutLogBytes) {
        document["max_accuracy_log_bytes"].refuse(
            fmt::format("must be at least {}, the size of a truncated log", Content::cutLogBytes));
    }
    round.maxFileBytes = document["max_file_bytes"].whole();
    const Field system = document["system"];
    system.allowOnly({"status", "required", "not_empty", "required_for_network", "text"});
    round.systemStatuses = system["status"].texts();
    round.requiredSystemFields = system["required"].texts();
    round.filledSystemFields = system["not_empty"].texts();
    round.networkSystemFields = system["required_for_network"].texts();
    round.textSystemFields = system["text"].texts();
    round.measurementFields = document["measurement_fields"].texts();
    const Field endpoints = document["endpoints"];
    endpoints.allowOnly({"audit_names", "test09_mean_output_tokens"});
    round.auditNames = endpoints["audit_names"].textMembers();
    round.minMeanOutputTokens = endpoints["test09_mean_output_tokens"]["min"].number();
    round.maxMeanOutputTokens = endpoints["test09_mean_output_tokens"]["max"].number();
}

void readModels(const Field& document, bool trusted, Round& round)
{
    round.unknownModel.minDurationMs = document["min_duration_ms"].whole();
    readFigureNames(document, round.unknownModel);
    for (const Scenario scenario : allScenarios) {
        round.unknownModel.unit[scenario] = document["unit"][std::string(nameOf(scenario))].text();
    }
    const Patterns patterns = patternsFrom(document["metrics"], trusted);
    for (const auto& [name, model] : document["models"].members()) {
        round.benchmarks[name] = benchmarkFrom(model, round.unknownModel, patterns);
        round.benchmarks[name].name = name;
    }
    if (round.benchmarks.empty()) {
        document["models"].refuse("must name a model");
    }
    round.aliases = document["aliases"].textMembers();
    for (const Field& pair : document["name_contains"].items()) {
        const auto names = pair.texts();
        if (names.size() != 2) {
            pair.refuse("must be a part of a folder's name and a benchmark");
        }
        round.nameContains.emplace_back(names[0], names[1]);
    }
}

} // namespace

void requireKnownFormat(const Field& document)
{
    if (const Field version = document["format_version"]; version && version.whole() != 1) {
        version.refuse("is not 1, the only format that this Assay reads");
    }
}

Round roundFrom(const Field& document, bool trusted)
{
    document.allowOnly({"format_version",
                        "based_on",
                        "round",
                        "layout",
                        "checker",
                        "design_power",
                        "seeds",
                        "aliases",
                        "models",
                        "min_duration_ms",
                        "max_accuracy_log_bytes",
                        "max_file_bytes",
                        "result_key",
                        "unit",
                        "power_unit",
                        "system",
                        "measurement_fields",
                        "endpoints",
                        "power",
                        "name_contains",
                        "metrics",
                        "review"});
    Round round;
    round.name = document["round"].text();
    round.layout = document["layout"].choice({"split", "merged"}) == 0 ? Layout::Split : Layout::Merged;
    const bool v5 = document["checker"] ? document["checker"].choice({"v5", "v6"}) == 0 : round.layout == Layout::Split;
    round.checker = v5 ? v5CheckerHabits : CheckerHabits();
    round.designPower = document["design_power"].flag(!v5);
    const std::vector<std::string> seeds{"qsl_rng_seed", "sample_index_rng_seed", "schedule_rng_seed"};
    document["seeds"].allowOnly(seeds);
    for (const std::string& seed : seeds) {
        round.seeds[seed] = document["seeds"][seed].whole();
    }
    readModels(document, trusted, round);
    readPackagingRules(document, round);
    round.power = powerFrom(document);
    readReviewRules(document["review"], round);
    return round;
}

} // namespace assay::submission
