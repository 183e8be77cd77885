// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/details.h"

#include "core/submission/checks/power_session.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/round_detection.h"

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

} // namespace

std::vector<LatencyCurve> latencyCurves(const Submission& submission, const ResultRecord& result)
{
    const auto log = performanceRunOf(Entry(submission.tree) / result.path, *submission.cache);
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
    const auto known = submission.round->benchmarks.find(result.benchmark);
    if (ran == Scenario::Server && result.scenario && known != submission.round->benchmarks.end()) {
        const Benchmark& benchmark = known->second;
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

Result<PowerTrace> powerTrace(const Submission& submission, const ResultRecord& result)
{
    const Entry folder = Entry(submission.tree) / result.path;
    const Entry file = folder / "performance/run_1" / names::powerSamples;
    if (!file.isFile()) {
        return fail("This result has no power measurement.");
    }
    const auto samples = submission.cache->powerSamples(file.content());
    if (!samples) {
        return fail("spl.txt cannot be read. {}", samples.error().message());
    }
    const auto log = performanceRunOf(folder, *submission.cache);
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
