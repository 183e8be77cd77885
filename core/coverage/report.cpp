// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/report.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assay::coverage {

std::string trendText(const std::vector<TrendPoint>& trend)
{
    std::string text;
    for (const auto& point : trend) {
        text += fmt::format("{}.0000 {:.4f} {:.4f}\n", point.operators, point.vertex, point.edge);
    }
    return text;
}

Json toJson(const Summary& summary)
{
    const auto total = summary.total();
    Json json{{"models", summary.trend.size()},
              {"operator_count", total.operators},
              {"vertex_diversity", total.vertex},
              {"edge_diversity", total.edge},
              {"models_with_open_sizes", summary.modelsWithOpenSizes},
              {"uncounted_total", summary.uncountedTotal()}};
    for (const auto* list : {"uncounted", "skipped", "operators", "edges", "unseen_pairs", "trend"}) {
        json[list] = Json::array();
    }
    for (const auto& [what, count] : summary.uncounted) {
        json["uncounted"].push_back({{"reason", reasonName(what.first)}, {"operator", what.second}, {"count", count}});
    }
    for (const auto& skipped : summary.skipped) {
        json["skipped"].push_back({{"file", skipped.file}, {"message", skipped.message()}});
    }
    for (const auto& info : operators()) {
        json["operators"].push_back({{"name", info.name},
                                     {"calls", summary.calls[info.op]},
                                     {"vertices", summary.vertices[info.op]},
                                     {"space", info.space},
                                     {"score", summary.score(info.op)}});
        json["edges"].push_back(summary.edges[info.op].items);
    }
    for (const auto& [producer, consumer] : summary.unseenPairs()) {
        json["unseen_pairs"].push_back(Json::array({infoOf(producer).name, infoOf(consumer).name}));
    }
    for (const auto& point : summary.trend) {
        json["trend"].push_back(Json::array({point.operators, point.vertex, point.edge}));
    }
    return json;
}

std::string jsonText(const Summary& summary)
{
    return formatJson(toJson(summary));
}

std::vector<UncountedGroup> uncountedGroups(const Summary& summary)
{
    std::vector<UncountedGroup> groups;
    for (const auto& [what, count] : summary.uncounted) {
        if (groups.empty() || groups.back().reason != what.first) {
            groups.push_back({what.first});
        }
        groups.back().count += count;
        groups.back().operators.emplace(count, what.second);
    }
    return groups;
}

std::string openSizeNote(const Summary& summary, std::int64_t size)
{
    if (summary.modelsWithOpenSizes == 0) {
        return {};
    }
    return fmt::format("Open input sizes, such as a batch size, were taken as {} in {}.", size,
                       counted(summary.modelsWithOpenSizes, "model"));
}

std::string coverageText(const Summary& summary)
{
    return fmt::format("{} of {} operators and {} of {} pairs", summary.coveredOperators(), operatorCount,
                       summary.coveredPairs(), pairCount);
}

} // namespace assay::coverage
