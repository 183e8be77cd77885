// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/check_rows.h"
#include "core/submission/owed.h"
#include "core/submission/reports/reports.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

Json limitsAsJson(const Pile& pile, const ResultRecord& record)
{
    Json limits = Json::array();
    for (const CheckRow& row : checkRowsOf(pile.source, pile.report, record)) {
        if (row.found.empty()) {
            Json& json = limits.emplace_back();
            json["name"] = row.name;
            json["value"] = jsonNumber(row.value);
            json["unit"] = row.unit;
            json["min"] = jsonNumber(row.min);
            json["max"] = jsonNumber(row.max);
            json["margin_percent"] = jsonNumber(row.marginPercent());
        }
    }
    return limits;
}

Json runAsJson(const Pile& pile, const ResultRecord& record)
{
    const LooseRun& run = *record.run;
    Json json;
    json["path"] = record.path.empty() ? "." : record.path;
    json["mode"] = run.mode;
    json["scenario"] = record.scenario ? Json(nameOf(*record.scenario)) : Json();
    json["benchmark"] = record.benchmark.empty() ? Json() : Json(record.benchmark);
    json["candidates"] = run.candidates;
    json["valid"] = record.valid;
    json["state"] = run.running ? "running" : nameOf(record.state);
    json["best"] = run.best;
    json["value"] = jsonNumber(record.value);
    json["unit"] = record.value ? Json(record.unit) : Json();
    json["not_checked"] = Json::array();
    for (const Rule* rule : run.notChecked) {
        json["not_checked"].push_back(rule->id);
    }
    json["findings"] = Json::array();
    for (const Finding* finding : pile.report.findingsAt(record.path)) {
        json["findings"].push_back(findingAsJson(*finding));
    }
    json["limits"] = limitsAsJson(pile, record);
    return json;
}

} // namespace

Json pileAsJson(const Pile& pile)
{
    Json runs = Json::array();
    for (const ResultRecord& record : pile.report.results) {
        runs.push_back(runAsJson(pile, record));
    }
    Json json;
    json["round"] = pile.report.round;
    json["runs"] = std::move(runs);
    return json;
}

Json owedAsJson(const Owed& owed, const Report& report)
{
    Json items = Json::array();
    for (const OwedItem& item : owed.items) {
        Json& json = items.emplace_back();
        json["path"] = item.path;
        json["what"] = item.what;
        json["why"] = item.why;
        json["state"] = nameOf(item.state);
        json["is_run"] = item.isRun;
        json["least_seconds"] = item.leastMs / 1000;
    }
    Json json;
    json["runs_owed"] = owed.runCount();
    json["least_seconds"] = owed.leastMs() / 1000;
    json["skipped"] = report.skipped;
    json["todo"] = std::move(items);
    return json;
}

} // namespace assay::submission
