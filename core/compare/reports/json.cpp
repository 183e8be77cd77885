// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/reports.h"

#include <nlohmann/json.hpp>

namespace assay::compare {
namespace {

template <typename Value>
Json orNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

void addFigures(Json& entry, const Figures& figures, bool compared)
{
    const auto count = [&](std::uint64_t value) { return compared ? Json(value) : Json(); };
    entry["pass"] = count(figures.pass);
    entry["error"] = count(figures.error);
    entry["nan"] = count(figures.nan);
    entry["inf"] = count(figures.inf);
    entry["new_nan"] = count(figures.newNan);
    entry["new_inf"] = count(figures.newInf);
    entry["error_rate"] = jsonNumber(figures.errorRate());
    entry["max_abs"] = jsonNumber(figures.maxAbs());
    entry["mean_abs"] = jsonNumber(figures.meanAbs());
    entry["rmse"] = jsonNumber(figures.rmse());
    entry["cosine"] = jsonNumber(figures.cosine());
    entry["snr_db"] = jsonNumber(figures.snr());
}

void addSide(Json& entry, const std::string& prefix, const tensors::Layer* layer)
{
    const bool known = layer != nullptr && layer->source;
    entry[prefix + "dtype"] = known ? Json(typeName(layer->type)) : Json();
    entry[prefix + "shape"] = known ? Json(layer->shape) : Json();
}

Json layerJson(const LayerResult& layer)
{
    constexpr std::size_t mostFields = 28;
    const bool paired = layer.candidate != nullptr;
    Json entry = Json::object();
    // An ordered object copies all its fields whenever it grows.
    entry.get_ref<Json::object_t&>().reserve(mostFields);
    entry["name"] = layer.name();
    entry["candidate_name"] = paired ? Json(layer.candidate->name) : Json();
    entry["matched_by"] = paired ? Json(matchedByName(layer.matchedBy)) : Json();
    entry["likeness"] = jsonNumber(layer.likeness);
    entry["doubtful"] = layer.doubtful;
    entry["status"] = statusName(layer.status);
    addSide(entry, "", layer.reference);
    addSide(entry, "candidate_", layer.candidate);
    entry["permutation"] = layer.permutation.empty() ? Json() : Json(layer.permutation);
    addFigures(entry, layer.figures, layer.status == Status::Compared);
    entry["score_db"] = jsonNumber(layer.score);
    entry["worst_channel"] = orNull(layer.worstChannel);
    entry["drop_db"] = jsonNumber(layer.drop);
    if (!layer.problem.empty()) {
        entry["problem"] = layer.problem;
    }
    if (!layer.operatorType.empty()) {
        entry["operator"] = layer.operatorType;
        entry["inputs"] = layer.operatorInputs;
    }
    if (layer.baselineFigures) {
        addFigures(entry["baseline"], *layer.baselineFigures, true);
        entry["baseline"]["score_db"] = jsonNumber(layer.baselineScore);
    }
    return entry;
}

Json dropsJson(const Comparison& comparison, const std::vector<Drop>& drops, bool withKind)
{
    Json list = Json::array();
    for (const Drop& drop : drops) {
        Json& entry = list.emplace_back();
        entry["layer"] = comparison.layers[drop.layer].name();
        entry["channel"] = orNull(drop.channel);
        entry["drop_db"] = jsonNumber(drop.decibels);
        if (withKind) {
            entry["kind"] = kindName(drop.difference.kind);
            entry["description"] = drop.difference.description;
        }
    }
    return list;
}

Json diagnosisJson(const Comparison& comparison)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    const auto name = [&](std::optional<std::size_t> i) { return i ? Json(comparison.layers[*i].name()) : Json(); };
    Json entry;
    entry["verdict"] = verdictName(diagnosis.verdict);
    entry["starts_at"] = name(diagnosis.startsAt);
    entry["headline"] = diagnosis.headline;
    entry["details"] = diagnosis.details;
    entry["order"] = orderName(diagnosis.order);
    entry["channel_axis"] = comparison.channelAxis;
    entry["cap_db"] = diagnosis.cap;
    entry["first_inf"] = name(diagnosis.firstInf);
    entry["first_nan"] = name(diagnosis.firstNan);
    entry["first_change"] = name(diagnosis.firstChange);
    entry["suspects"] = dropsJson(comparison, diagnosis.suspects, true);
    entry["largest_drops"] = dropsJson(comparison, diagnosis.largestDrops, false);
    return entry;
}

} // namespace

Json jsonReport(const Comparison& comparison)
{
    constexpr std::size_t mostFields = 12;
    Json report = Json::object();
    report.get_ref<Json::object_t&>().reserve(mostFields);
    report["reference"] = comparison.inputs.reference->path.string();
    report["candidate"] = comparison.inputs.candidate->path.string();
    report["tolerance_percent"] = comparison.options.tolerance.percent;
    report["atol"] = comparison.options.tolerance.absolute;
    Json& layers = report["layers"] = Json::array();
    for (const LayerResult& layer : comparison.layers) {
        layers.push_back(layerJson(layer));
        if (layer.worstInput) {
            layers.back()["worst_input"] = comparison.worstInputOf(layer);
        }
    }
    Json& extra = report["only_in_candidate"] = Json::array();
    for (const tensors::Layer* layer : comparison.onlyInCandidate) {
        extra.push_back(layer->name);
    }
    report["diagnosis"] = diagnosisJson(comparison);
    report["notes"] = comparison.notes;
    return report;
}

Json breachesJson(const Comparison& comparison, const std::vector<Breach>& breaches)
{
    Json list = Json::array();
    for (const Breach& breach : breaches) {
        list.push_back({{"layer", breach.layer ? Json(comparison.layers[*breach.layer].name()) : Json()},
                        {"reason", breach.reason}});
    }
    return list;
}

} // namespace assay::compare
