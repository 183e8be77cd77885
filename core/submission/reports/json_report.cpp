// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/plan.h"
#include "core/submission/reports/reports.h"
#include "core/submission/standing/standing.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

Json textOrNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json resultAsJson(const ResultRecord& record)
{
    Json accuracy = Json::object();
    for (const AccuracyFigure& figure : record.accuracy) {
        accuracy[figure.metric] = jsonNumber(figure.value);
    }
    Json power;
    if (record.power) {
        power["value"] = jsonNumber(record.power->value);
        power["unit"] = record.power->unit;
        power["design_watts"] = jsonNumber(record.power->designWatts);
    }
    Json json;
    json["path"] = record.path;
    json["valid"] = record.valid;
    json["state"] = nameOf(record.state);
    json["benchmark"] = textOrNull(record.benchmark);
    json["value"] = jsonNumber(record.value);
    json["unit"] = record.unit;
    json["inferred"] = record.inferred();
    json["accuracy"] = std::move(accuracy);
    json["accuracy_margin_percent"] = jsonNumber(record.accuracyMarginPercent());
    json["power"] = std::move(power);
    const Entrant entrant = entrantOf(record);
    json["per_accelerator"] = jsonNumber(entrant.perAccelerator());
    json["per_watt"] = jsonNumber(entrant.perWatt());
    return json;
}

Json actionAsJson(const Action& action)
{
    Json json;
    json["id"] = action.id;
    json["kind"] = action.kind;
    json["path"] = action.path;
    json["title"] = action.title;
    json["reason"] = action.reason;
    json["selected"] = action.selected;
    json["value"] = jsonNumber(action.value);
    json["unit"] = textOrNull(action.unit);
    json["cautions"] = action.cautions;
    json["operations"] = Json::array();
    for (const FileOperation& operation : action.operations) {
        json["operations"].push_back(describe(operation));
    }
    return json;
}

template <typename Items, typename Convert>
Json arrayOf(const Items& items, Convert convert)
{
    Json array = Json::array();
    for (const auto& item : items) {
        array.push_back(convert(item));
    }
    return array;
}

} // namespace

Json findingAsJson(const Finding& finding)
{
    Json json;
    json["rule"] = finding.rule->id;
    json["severity"] = finding.isError() ? "error" : "warning";
    json["fails"] = finding.fails();
    json["kind"] = nameOf(finding.kind);
    json["state"] = finding.isError() ? Json(nameOf(finding.state)) : Json();
    json["path"] = finding.path;
    json["file"] = textOrNull(finding.file);
    json["line"] = finding.line > 0 ? Json(finding.line) : Json();
    json["message"] = finding.message;
    json["found"] = textOrNull(finding.found);
    json["required"] = textOrNull(finding.required);
    json["advice"] = finding.advice;
    return json;
}

Json reportAsJson(const Report& report)
{
    Json json;
    json["round"] = textOrNull(report.round);
    json["passes"] = report.passes();
    json["skipped"] = report.skipped;
    json["ignored"] = report.policy.ignore;
    json["fail_on"] = report.policy.failOn;
    json["part"] = textOrNull(report.part);
    json["results"] = nullptr; // An ordered object copies its members as it grows, so it gets all keys first.
    json["findings"] = arrayOf(report.findings, findingAsJson);
    json["results"] = arrayOf(report.results, resultAsJson);
    return json;
}

Json planAsJson(const Plan& plan)
{
    Json json;
    json["actions"] = arrayOf(plan.actions, actionAsJson);
    json["notes"] =
        arrayOf(plan.notes, [](const PlanNote& note) { return Json{{"path", note.path}, {"message", note.message}}; });
    json["after"] = reportAsJson(plan.after);
    return json;
}

} // namespace assay::submission
