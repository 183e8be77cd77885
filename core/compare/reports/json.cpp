// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/reports.h"
#include "core/compare/reports/two_models.h"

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
    entry["other_kind"] = count(figures.unlike);
    entry["left_out"] = count(figures.finite() - figures.judged());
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
    entry[prefix + "conversion"] = known && !layer->conversion.empty() ? Json(layer->conversion) : Json();
}

/// Of each input that was compared: enough to find the bad ones, without repeating the whole layer.
Json inputsJson(const Comparison& comparison, const LayerResult& layer)
{
    Json list = Json::array();
    for (std::size_t i = 0; i < layer.inputs.size(); ++i) {
        const PairResult& input = layer.inputs[i];
        list.push_back({{"input", comparison.inputs.pool[i].name},
                        {"status", statusName(input.status)},
                        {"error_rate", jsonNumber(input.figures.errorRate())},
                        {"snr_db", jsonNumber(input.figures.snr())},
                        {"score_db", jsonNumber(input.score)}});
    }
    return list;
}

Json layerJson(const Comparison& comparison, const LayerResult& layer)
{
    constexpr std::size_t mostFields = 40;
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
    if (layer.steps) {
        entry["step"] = jsonNumber(layer.steps->step);
        entry["rms_steps"] = jsonNumber(layer.steps->rms);
        entry["max_steps"] = jsonNumber(layer.steps->largest);
    }
    if (comparison.inputs.model) {
        entry["own_snr_db"] = jsonNumber(layer.own ? layer.own->figures.snr() : std::nullopt);
        entry["own_score_db"] = jsonNumber(layer.own ? layer.own->score : std::nullopt);
    }
    if (!layer.inputs.empty()) {
        entry["worst_input"] = layer.worstInput ? Json(comparison.worstInputOf(layer)) : Json();
        entry["by_input"] = inputsJson(comparison, layer);
    }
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

Json whereJson(const LayerResult& layer, const std::vector<AxisPart>& where)
{
    Json list = Json::array();
    for (const AxisPart& part : where) {
        Json ranges = Json::array();
        for (const IndexRange& range : part.ranges) {
            ranges.push_back(Json::array({range.first, range.last}));
        }
        list.push_back({{"axis", part.axis},
                        {"ranges", std::move(ranges)},
                        {"role", nounOf(layer.roles[part.axis])},
                        {"description", part.words}});
    }
    return list;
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
            entry["where"] = whereJson(comparison.layers[drop.layer], drop.where);
            Json& unpaired = entry["unpaired_before"] = Json::array();
            for (const std::size_t layer : drop.unpairedBefore) {
                unpaired.push_back(comparison.layers[layer].name());
            }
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
    entry["advice"] = diagnosis.advice;
    entry["details"] = diagnosis.details;
    entry["order"] = orderName(diagnosis.order);
    entry["channel_axis"] = comparison.channelAxis;
    entry["precision"] = precisionName(comparison.precision);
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
    for (const InputDumps& input : comparison.inputs.pool) {
        report["pooled_inputs"].push_back(input.name);
    }
    Json& layers = report["layers"] = Json::array();
    for (const LayerResult& layer : comparison.layers) {
        layers.push_back(layerJson(comparison, layer));
    }
    Json& extra = report["only_in_candidate"] = Json::array();
    for (const tensors::Layer* layer : comparison.onlyInCandidate) {
        extra.push_back(layer->name);
    }
    report["diagnosis"] = diagnosisJson(comparison);
    addTwoModels(comparison, report);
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
