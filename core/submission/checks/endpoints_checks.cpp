// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"
#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/opened_files.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/logs/endpoints_log.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

std::vector<MetricReading> readingsOf(const EndpointsAccuracy& accuracy, const AccuracyTarget& target, bool main,
                                      int line)
{
    std::vector<MetricReading> readings;
    for (const auto& [value, breakdown] : accuracy.scores) {
        auto figure = endpointsFigure(*value, target.metric, main);
        if (!figure && breakdown != nullptr) {
            figure = endpointsFigure(*breakdown, target.metric, false);
        }
        if (figure) {
            // The endpoints benchmark writes as a fraction what LoadGen's scripts write in percent.
            *figure *= target.min > 1 && *figure <= 1 ? 100 : 1;
            readings.push_back({*figure, fmt::format("{}", *figure), line});
        }
    }
    return readings;
}

/// Returns whether the first score is as MLCommons' checker wants it.
bool checkFirstScore(const Inspector& inspector, const Json& score, const AccuracyTarget& target, const Entry& file,
                     int line)
{
    const auto figure = endpointsFigure(score, target.metric, true, true);
    if (figure && *figure >= target.min.value_or(0)) {
        return true;
    }
    inspector.raise(figure ? rules::accuracyTarget : rules::accuracyMetric,
                    {.file = file.path(),
                     .line = line,
                     .message = fmt::format("The first score {}, and it is the one that MLCommons' checker goes by.",
                                            figure ? "is below its target" : "gives no " + target.metric),
                     .found = valueAsText(score),
                     .required = "at least " + formatNumber(target.min.value_or(0), 10)});
    return false;
}

void checkEndpointsScores(const Inspector& inspector, ResultSubject& result, const EndpointsAccuracy& accuracy,
                          const Entry& file, int line)
{
    const Benchmark& benchmark = result.benchmark;
    const bool ownTargets = !benchmark.endpointsAccuracy.empty();
    const auto& targets = ownTargets ? benchmark.endpointsAccuracy : benchmark.accuracy.at(result.scenario());
    const bool refused = benchmark.firstScoreBinds && inspector.isClosed() &&
                         !checkFirstScore(inspector, *accuracy.first, targets[0], file, line);
    std::vector<std::string> absent;
    for (const AccuracyTarget& target : targets) {
        const auto readings = readingsOf(accuracy, target, &target == targets.data(), line);
        if (readings.empty()) {
            absent.push_back(target.metric);
            continue;
        }
        auto finding = holdToTarget(inspector, result.record, target, readings, file.path());
        if (!finding || refused) {
            continue;
        }
        if (accuracy.scores.size() == 1) {
            inspector.raise(rules::accuracyTarget, std::move(*finding));
        } else {
            finding->message += " That is the score of one of several datasets, which MLCommons may combine.";
            result.record.measures.back().binding = false;
            inspector.warn(rules::accuracyTarget, std::move(*finding));
        }
    }
    // Of the metrics of LoadGen's accuracy scripts, an endpoints scorer gives only some.
    const bool none = absent.size() == targets.size();
    if (refused || !inspector.isClosed() || absent.empty() || !(none || ownTargets)) {
        return;
    }
    Finding finding{.file = file.path(),
                    .line = line,
                    .message =
                        fmt::format("No score can be read as {}, so it was not compared with its target.", absent[0]),
                    .advice = "Write the file with the endpoints benchmark's own scorer, unchanged."};
    const auto judged =
        std::ranges::count_if(targets, [](const AccuracyTarget& target) { return target.min.has_value(); });
    if (none && (judged == 1 || ownTargets)) {
        inspector.raise(rules::accuracyMetric, std::move(finding));
    } else {
        inspector.warn(rules::accuracyMetric, std::move(finding));
    }
}

void checkEndpointsAccuracy(const Inspector& inspector, ResultSubject& result)
{
    const Entry file = result.places.result / "accuracy/accuracy_results.json";
    requireFiles(inspector, rules::fileMissing, file.parent(), {file.name()});
    const auto document = inspector.json(file);
    if (!document) {
        return;
    }
    const auto read = endpointsAccuracy(*document->json);
    if (!read) {
        inspector.unreadable(file, read.error().cause);
        return;
    }
    const EndpointsAccuracy& accuracy = *read;
    const std::string& text = document->source.text;
    if (const Json failed = document->json->value("n_samples_failed", Json()); !isEmptyValue(failed)) {
        inspector.raise(rules::accuracyLoadgenError,
                        {.file = file.path(),
                         .line = lineOfKey(text, "n_samples_failed"),
                         .message = fmt::format("In the accuracy run, {} of the samples failed.", failed.dump())});
    }
    if (accuracy.scores.empty()) {
        inspector.raise(rules::accuracyMetric, {.file = file.path(),
                                                .message = fmt::format("{} gives no score.", file.name()),
                                                .required = "a score under accuracy_scores"});
        return;
    }
    std::string cell = accuracy.scores[0].value->dump(-1, ' ', false, Json::error_handler_t::replace);
    for (const char letter : std::exchange(cell, {})) {
        cell += letter == ','                    ? "  "
                : letter == ':'                  ? ": "
                : contains("\"{}", {&letter, 1}) ? ""
                                                 : std::string(1, letter);
    }
    result.record.reportedAccuracy = cell;
    if (result.isKnown()) {
        checkEndpointsScores(inspector, result, accuracy, file, lineOfKey(text, "score"));
    }
    const auto samples = accuracy.samples ? std::optional(static_cast<double>(*accuracy.samples)) : std::nullopt;
    checkCoverage(inspector, result, samples, file.path(), lineOfKey(text, "total_samples"));
}

void checkEndpointsRun(const Inspector& inspector, ResultSubject& result, const Entry& configFile, const Json& config,
                       const Entry& summaryFile)
{
    const std::string advice = "Correct the setting in the configuration and run again.";
    const auto ran = scenarioOf(*result.performance);
    if (const auto folder = result.record.scenario; folder && (!ran || isInferred(*folder, *ran))) {
        inspector.raise(
            rules::perfScenario,
            {.file = configFile.path(),
             .message = fmt::format("The configuration's type is not that of a run for {}.", nameOf(*folder)),
             .found = valueAsText(config.value("type", Json())),
             .required = folder == Scenario::Offline       ? "offline"
                         : folder == Scenario::MultiStream ? "multistream"
                                                           : "online",
             .advice = advice});
        return;
    }
    std::vector<Finding> findings;
    recordRun(inspector.into(findings), result, summaryFile.path());
    for (Finding& finding : findings) {
        const Rule& rule = *finding.rule;
        if (finding.is(rules::perfSeeds) || finding.is(rules::perfDuration)) {
            finding.file = configFile.path();
            finding.advice = advice;
        }
        const FaultKind kind = finding.kind;
        inspector.raiseAs(kind, rule, std::move(finding));
    }
    reviewPerformanceRun(inspector, result, summaryFile);
}

void checkAudit(const Inspector& inspector, const ResultSubject& result, const std::string& test)
{
    // MLCommons' checker asks for the audits of endpoints results in open too, where moving them would not help.
    const FaultKind kind = inspector.isClosed() ? FaultKind::Closed : FaultKind::Packaging;
    const Round& round = inspector.round;
    if (test == "TEST09" && result.performance) {
        const double mean = result.performance->number("mean_output_tokens").value_or(0);
        if (mean < round.minMeanOutputTokens || mean > round.maxMeanOutputTokens) {
            inspector.raiseAs(kind, rules::complianceFailed,
                              {.file = joinPath(result.record.path, "performance/result_summary.json"),
                               .message = "The mean length of the outputs is outside the limits of TEST09.",
                               .found = result.performance->shown("mean_output_tokens"),
                               .required = fmt::format("{} to {} tokens", formatNumber(round.minMeanOutputTokens),
                                                       formatNumber(round.maxMeanOutputTokens))});
        }
    }
    const auto name = round.auditNames.find(test);
    if (name == round.auditNames.end()) {
        return;
    }
    const Entry file = result.places.tests / fmt::format("audit/audit_{}.json", name->second);
    refuseFolderForFile(inspector, file);
    if (!file.isFile() && test == "TEST04") {
        inspector.raiseAs(kind, rules::complianceMissing,
                          {.file = file.path(), .message = fmt::format("The audit {} is absent.", name->second)});
    } else if (const auto audit = inspector.json(file); audit && (audit->json->value("test", Json()) != name->second ||
                                                                  isEmptyValue(audit->json->value("passed", Json())))) {
        inspector.raiseAs(kind, rules::complianceFailed,
                          {.file = file.path(),
                           .line = lineOfKey(audit->source.text, "passed"),
                           .message = fmt::format("The audit {} did not pass.", name->second),
                           .required = fmt::format(R"("test": "{}" and "passed": true)", name->second)});
    }
}

} // namespace

void checkEndpoints(const Inspector& inspector, ResultSubject& result)
{
    const Entry& folder = result.places.result;
    const Entry configFile = endpointsConfig(folder);
    const Entry summaryFile = folder / "performance/result_summary.json";
    if (result.isKnown() && !result.benchmark.endpoints) {
        inspector.raise(rules::modelEndpoints,
                        {.file = configFile.path(),
                         .message = fmt::format("{} may not be measured with the endpoints benchmark in {}.",
                                                result.benchmark.name, inspector.round.name)});
    }
    requireFiles(inspector, rules::fileMissing, folder, {configFile.name()});
    requireFiles(inspector, rules::fileMissing, summaryFile.parent(), {summaryFile.name()});
    const auto config = inspector.yaml(configFile);
    const auto summary = inspector.json(summaryFile);
    if (config && summary) {
        result.performance =
            std::make_shared<RunLog>(endpointsRun(*config->json, *summary->json, result.record.scenario));
        checkEndpointsRun(inspector, result, configFile, *config->json, summaryFile);
    }
    checkEndpointsAccuracy(inspector, result);
    if (!inspector.options.skipCompliance) {
        for (const std::string& test : result.benchmark.compliance) {
            checkAudit(inspector, result, test);
        }
    }
}

} // namespace assay::submission
