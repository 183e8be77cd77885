// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/details.h"

#include "core/submission/checks/power_session.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/round_detection.h"
#include "core/submission/runs/pile.h"

#include <cmath>

namespace assay::submission {
namespace {

/// `key` has a place for the percentile.
LatencyCurve curveOf(const RunLog& log, std::string name, std::string_view key)
{
    LatencyCurve curve{std::move(name)};
    for (const double percentile : {50.0, 90.0, 95.0, 97.0, 99.0, 99.9}) {
        if (const auto ns = log.number(fmt::format(fmt::runtime(key), fmt::format("{:.2f}", percentile)))) {
            curve.points.push_back({percentile, *ns / 1e6});
        }
    }
    return curve;
}

const Benchmark* limitsOf(const Round& round, const ResultRecord& result)
{
    if (result.run) {
        return result.run->judgedAs;
    }
    const auto known = round.benchmarks.find(result.benchmark);
    return known == round.benchmarks.end() ? nullptr : &known->second;
}

std::string logFolderOf(const ResultRecord& result)
{
    if (result.run) {
        return result.run->logFolder.value_or(result.run->folder);
    }
    return joinPath(result.path, result.endpoints ? "performance" : "performance/run_1");
}

} // namespace

std::shared_ptr<const RunLog> logOf(const Submission& submission, const ResultRecord& result)
{
    return result.run ? result.run->log : performanceRunOf(Entry(submission.tree) / result.path, *submission.cache);
}

std::string logFileOf(const ResultRecord& result)
{
    return joinPath(logFolderOf(result), result.endpoints ? names::endpointsSummary : names::detailLog);
}

std::optional<double> LatencyCurve::atLimit() const
{
    const auto point = std::ranges::find_if(
        points, [&](const Point& each) { return std::abs(each.percentile - limitPercentile) < 1e-6; });
    return point == points.end() ? std::nullopt : std::optional(point->milliseconds);
}

std::vector<LatencyCurve> latencyCurves(const Submission& submission, const ResultRecord& result)
{
    const auto log = logOf(submission, result);
    if (!log) {
        return {};
    }
    const auto ran = scenarioOf(*log);
    std::vector<LatencyCurve> curves{
        curveOf(*log, "Latency",
                ran == Scenario::MultiStream ? "result_{}_percentile_per_query_latency_ns"
                                             : "result_{}_percentile_latency_ns"),
        curveOf(*log, "Time to first token", "result_first_token_{}_percentile_latency_ns"),
        curveOf(*log, "Time per output token", "result_time_per_output_token_{}_percentile_ns")};
    if (const Benchmark* known = limitsOf(*submission.round, result);
        known != nullptr && ran == Scenario::Server && result.scenario) {
        const Benchmark& benchmark = *known;
        if (const TokenLatencyLimit* limit = tokenLimitFor(benchmark, *result.scenario)) {
            curves[1].limitMs = limit->firstTokenNs / 1e6;
            curves[2].limitMs = limit->perTokenNs / 1e6;
        } else if (benchmark.latencyNs.contains(*result.scenario)) {
            curves[0].limitMs = benchmark.latencyNs.at(*result.scenario) / 1e6;
            curves[0].limitPercentile = 100 * log->number("effective_target_latency_percentile").value_or(0.99);
        }
    }
    std::erase_if(curves, [](const LatencyCurve& curve) { return curve.points.empty(); });
    return curves;
}

std::vector<Sweep> sweepsOf(const Submission& source, const Report& report, const ResultRecord& run)
{
    const std::string contest = contestOf(run, *run.run);
    const auto isPeer = [&](const ResultRecord& other) {
        return other.value && contestOf(other, *other.run) == contest;
    };
    if (contest.empty() || (run.scenario != Scenario::Server && run.scenario != Scenario::Interactive)) {
        return {};
    }
    std::vector<Sweep> sweeps;
    for (const ResultRecord& other : report.results) {
        for (const LatencyCurve& curve : isPeer(other) ? latencyCurves(source, other) : std::vector<LatencyCurve>()) {
            auto sweep = std::ranges::find(sweeps, curve.name, &Sweep::name);
            sweep = sweep != sweeps.end() ? sweep
                                          : sweeps.insert(sweep, {curve.name, curve.limitPercentile, curve.limitMs});
            if (const auto milliseconds = curve.atLimit()) {
                sweep->points.push_back({&other, *milliseconds});
            }
        }
    }
    const bool limited = std::ranges::any_of(sweeps, [](const Sweep& sweep) { return sweep.limitMs.has_value(); });
    std::erase_if(sweeps, [&](const Sweep& sweep) { return sweep.points.size() < 2 || (limited && !sweep.limitMs); });
    for (Sweep& sweep : sweeps) {
        std::ranges::stable_sort(sweep.points, {}, [](const Sweep::Point& point) { return point.run->value; });
    }
    return sweeps;
}

Result<PowerTrace> powerTrace(const Submission& submission, const ResultRecord& result)
{
    const Entry file = Entry(submission.tree) / logFolderOf(result) / names::powerSamples;
    if (!file.isFile()) {
        return fail("This result has no power measurement.");
    }
    const auto samples = submission.cache->powerSamples(file.content());
    if (!samples) {
        return fail("spl.txt cannot be read. {}", samples.error().message());
    }
    const auto log = logOf(submission, result);
    const auto window = log ? powerWindowOf(*log) : std::nullopt;
    if (!window) {
        return fail("The performance log does not say when power was measured.");
    }
    PowerTrace trace{.windowSeconds = window->seconds(), .meanWatts = (*samples)->meanWatts(*window)};
    for (const auto& sample : (*samples)->samples) {
        trace.samples.push_back({PowerWindow{window->begin, sample.time}.seconds(), sample.watts});
    }
    return trace;
}

std::vector<ResultFile> filesOf(const Submission& submission, const ResultRecord& result)
{
    std::vector<ResultFile> files;
    const std::function<void(const Entry&, const std::string&)> list = [&](const Entry& folder,
                                                                           const std::string& label) {
        for (const Entry& file : folder.files()) {
            files.push_back({file.path(), joinPath(label, file.name()), file.size()});
        }
        for (const Entry& below : folder.folders()) {
            if (!folder.node()->child(below.name())->isLink() || label.empty()) {
                list(below, joinPath(label, below.name()));
            }
        }
    };
    const Entry root(submission.tree);
    if (const auto& run = result.run) {
        // The folder of a performance or accuracy run may have other runs below it.
        if (run->powerFolder || run->logFolder != run->folder) {
            list(root / run->powerFolder.value_or(run->folder), "");
            return files;
        }
        std::vector<Entry> own = (root / run->folder).files();
        if (!run->configFile.empty() && parentPath(run->configFile) != run->folder) {
            own.push_back(root / run->configFile);
        }
        std::ranges::transform(own, std::back_inserter(files), [](const Entry& file) {
            return ResultFile{file.path(), std::string(file.name()), file.size()};
        });
        return files;
    }
    const ResultPlaces places = placesOf(root / result.path, result.layout);
    list(places.result, "");
    if (result.layout == Layout::Split) {
        list(places.settings, "measurements");
        list(places.tests, "compliance");
    }
    if (const Entry description = root / result.description->file; description.isFile()) {
        files.push_back({description.path(), joinPath("systems", description.name()), description.size()});
    }
    return files;
}

} // namespace assay::submission
