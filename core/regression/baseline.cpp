// SPDX-License-Identifier: GPL-3.0-only
#include "core/regression/baseline.h"

#include "core/base/text.h"
#include "core/regression/result_limits.h"
#include "core/thresholds/frameworks.h"
#include "core/thresholds/quantity.h"

#include <algorithm>
#include <cmath>

namespace assay::regression {
namespace {

using submission::ResultRecord;
using thresholds::Comparison;
using thresholds::Entry;
using thresholds::Version;

/// By key, in lower case.
using Limits = std::map<std::string, Entry>;

/// The results of one framework. Those without a version stand alone, under an empty one.
struct FrameworkResults {
    std::string framework;
    std::map<Version, Limits> byRelease;
    std::set<Version> withPreReleases;
};

bool setsLimit(const ResultRecord& result, const BaselineOptions& options)
{
    return result.valid && result.scenario && result.value && std::isfinite(*result.value) && *result.value > 0 &&
           (options.framework.empty() ||
            thresholds::namesFramework(result.description->field("framework"), options.framework));
}

/// Rounded to six digits, unless the value itself would then fail.
double thresholdFor(double value, Comparison comparison, double marginPercent)
{
    const double exact = value * (1 + (higherIsBetter(comparison) ? -marginPercent : marginPercent) / 100);
    const double rounded = parseNumber(fmt::format("{:.6g}", exact)).value_or(exact);
    return passes(value, comparison, rounded) ? rounded : exact;
}

void loosen(Entry& limit, const ResultRecord& result, double marginPercent)
{
    if (const auto value = valueIn(limit.unit, result)) {
        const double own = thresholdFor(*value, limit.passesIf, marginPercent);
        limit.threshold = passes(own, limit.passesIf, limit.threshold) ? limit.threshold : own;
    }
}

void addLimit(Limits& limits, const ResultRecord& result, const BaselineOptions& options)
{
    thresholds::Key key{benchmarkNames(result)[0], std::string(nameOf(*result.scenario))};
    if (!options.anySystem) {
        key.push_back(result.system);
    }
    const auto comparison = isLatency(*result.scenario) ? Comparison::AtMost : Comparison::AtLeast;
    limits.emplace(lowerCase(thresholds::keyText(key)),
                   Entry{key, thresholdFor(*result.value, comparison, options.marginPercent), comparison, result.unit});
}

void addResult(std::map<std::string, FrameworkResults>& frameworks, const ResultRecord& result,
               const BaselineOptions& options)
{
    const auto& field = result.description->field("framework");
    const auto name = options.framework.empty() ? thresholds::firstVersionedFramework(field) : options.framework;
    const auto version = thresholds::versionIn(field, name);
    auto& group = frameworks[version ? lowerCase(name) : ""];
    if (version && group.framework.empty()) {
        group.framework = name;
    }
    if (version && version->isPreRelease()) {
        group.withPreReleases.insert(version->base());
    }
    addLimit(group.byRelease[version ? version->base() : Version()], result, options);
}

/// "<2.4" leaves out the pre-releases of 2.4, so the range that follows starts at 2.4.dev0.
std::string specifierFor(const FrameworkResults& group, const Version& release)
{
    if (group.framework.empty()) {
        return {};
    }
    const bool early = release != group.byRelease.begin()->first || group.withPreReleases.contains(release);
    const auto next = group.byRelease.upper_bound(release);
    return ">=" + release.text() + (early ? ".dev0" : "") +
           (next == group.byRelease.end() ? "" : ",<" + next->first.text());
}

thresholds::Table tableOf(const FrameworkResults& group, const std::string& round, const BaselineOptions& options)
{
    thresholds::Table table{
        .name = (group.framework.empty() ? "unversioned" : lowerCase(group.framework)) + "-baseline",
        .framework = group.framework.empty() ? options.framework : group.framework,
        .metric = "result",
        .passesIf = Comparison::AtLeast,
        .keyNames = {"benchmark", "scenario"},
        .description = fmt::format("From the valid results of a {} submission, with a margin of {}%.", round,
                                   formatNumber(options.marginPercent))};
    if (!options.anySystem) {
        table.keyNames.emplace_back("system");
    }
    Limits inForce;
    for (const auto& [release, limits] : group.byRelease) {
        for (const auto& [key, limit] : limits) {
            inForce[key] = limit;
        }
        auto& range = table.ranges.emplace_back();
        range.specifier = thresholds::Specifier::parse(specifierFor(group, release)).value();
        for (const auto& [key, limit] : inForce) {
            range.entries.push_back(limit);
        }
    }
    return table;
}

/// Several results can meet one limit: submitters share names of systems, and a system names several frameworks.
void loosenToFit(thresholds::Table& table, const std::vector<const ResultRecord*>& results, double marginPercent)
{
    const auto limits = ResultLimits::of(table).value();
    for (const auto* result : results) {
        if (const auto place = limits.find(*result).value_or(std::nullopt)) {
            loosen(table.ranges[place->range].entries[place->entry], *result, marginPercent);
        }
    }
}

} // namespace

Result<Baseline> baselineOf(const submission::Report& report, const BaselineOptions& options)
{
    if (!(options.marginPercent >= 0 && options.marginPercent < 100)) {
        return fail("The margin must be at least 0 and below 100 percent.");
    }
    std::vector<const ResultRecord*> results;
    std::map<std::string, FrameworkResults> frameworks;
    for (const auto& result : report.results) {
        if (setsLimit(result, options)) {
            results.push_back(&result);
            addResult(frameworks, result, options);
        }
    }
    if (results.empty()) {
        return fail("The submission has no valid result{} to take limits from. \"assay-cli check\" shows what it has.",
                    options.framework.empty() ? "" : " on " + options.framework);
    }
    Baseline baseline{.results = results.size()};
    for (const auto& [name, group] : frameworks) {
        loosenToFit(baseline.tables.emplace_back(tableOf(group, report.round, options)), results,
                    options.marginPercent);
    }
    return baseline;
}

} // namespace assay::regression
