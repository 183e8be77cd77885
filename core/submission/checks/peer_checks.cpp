// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"

#include <cmath>

namespace assay::submission {
namespace {

std::string performanceLogOf(const ResultRecord& record)
{
    return record.endpoints ? record.path : fmt::format("{}/performance/run_1/{}", record.path, names::detailLog);
}

void reviewSharedLogs(const Inspector& inspector, const std::vector<ResultRecord>& results)
{
    /// Beyond this, each system is paired with the first only, so that warnings grow linearly.
    constexpr std::size_t mostPairedWithAll = 16;
    const auto systemOf = [](const ResultRecord* record) { return joinPath(record->submitter, record->system); };
    std::unordered_map<std::size_t, std::vector<const ResultRecord*>> holders;
    std::set<std::pair<std::string, std::string>> warned;
    for (const ResultRecord& record : results) {
        if (record.logFingerprint == 0) {
            continue;
        }
        auto& earlier = holders[record.logFingerprint];
        const std::string system = systemOf(&record);
        if (std::ranges::any_of(earlier, [&](const auto* other) { return systemOf(other) == system; })) {
            continue;
        }
        const bool many = earlier.size() >= mostPairedWithAll;
        for (const ResultRecord* other : std::span(earlier).first(many ? 1 : earlier.size())) {
            if (const std::string first = systemOf(other); warned.emplace(std::minmax(first, system)).second) {
                inspector.about(record.path)
                    .raise(rules::reviewSharedLog,
                           {.file = performanceLogOf(record),
                            .message = fmt::format("The performance log is also that of {}.", other->path)});
            }
        }
        if (!many) {
            earlier.push_back(&record);
        }
    }
}

void reviewOutliers(const Inspector& inspector, const std::vector<ResultRecord>& results)
{
    constexpr std::size_t leastPeers = 4;
    constexpr double tolerance = 0.2;
    std::map<std::array<std::string_view, 3>, std::vector<std::pair<double, const ResultRecord*>>> groups;
    for (const ResultRecord& record : results) {
        if (record.division != "closed" || record.scenario != Scenario::Offline || !record.value || record.inferred() ||
            record.benchmark.empty()) {
            continue;
        }
        const SystemDescription& system = *record.description;
        if (const auto count = system.acceleratorCount(); count > 0) {
            groups[{record.benchmark, system.field("accelerator_model_name"), system.field("framework")}].emplace_back(
                *record.value / static_cast<double>(*count), &record);
        }
    }
    for (auto& [key, group] : groups) {
        if (group.size() < leastPeers) {
            continue;
        }
        std::ranges::sort(group);
        const double median = (group[(group.size() - 1) / 2].first + group[group.size() / 2].first) / 2;
        for (const auto& [each, record] : group) {
            if (median > 0 && std::abs(each / median - 1) > tolerance) {
                inspector.about(record->path)
                    .raise(rules::reviewOutlier,
                           {.file = performanceLogOf(*record),
                            .message = fmt::format("Throughput per accelerator is {:.0f}% {} the median of {} results "
                                                   "with this benchmark, accelerator and framework.",
                                                   std::abs(each / median - 1) * 100, each < median ? "below" : "above",
                                                   group.size()),
                            .found = fmt::format("{} {}", formatNumber(each), record->unit),
                            .required = fmt::format("near {} {}", formatNumber(median), record->unit)});
            }
        }
    }
}

} // namespace

void reviewPeers(const Inspector& inspector, const std::vector<ResultRecord>& results)
{
    reviewSharedLogs(inspector, results);
    reviewOutliers(inspector, results);
}

} // namespace assay::submission
