// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/case/case_report.h"

#include "core/base/csv.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace assay::kneron {
namespace {

using LayerState = LayerFigures::State;

template <typename T>
std::string spanText(const std::vector<T>& values, std::optional<std::size_t> channel)
{
    const auto text = [](double value) { return formatNumber(value, 4); };
    if (channel && values.size() > 1) {
        return text(values[*channel]);
    }
    const auto [low, high] = std::ranges::minmax(values);
    return text(low) == text(high) ? text(low) : fmt::format("{} to {}", text(low), text(high));
}

template <typename T>
Json orNull(bool known, const T& value)
{
    return known ? Json(value) : Json();
}

bool isOneSided(const LayerFigures& run)
{
    return run.state == LayerState::OnlyFloat || run.state == LayerState::OnlyFixed;
}

Json sortIndexOf(const LayerInfo& layer)
{
    if (!layer.nodePosition) {
        return {};
    }
    const Json within = layer.loopPosition     ? Json(*layer.loopPosition)
                        : layer.outputPosition ? Json(fmt::format("o{}", *layer.outputPosition))
                                               : Json("-");
    return Json::array({*layer.nodePosition, within});
}

void addFigures(const LayerFigures& figures, Json& json)
{
    const FixedPointFigures& sums = figures.sums;
    json["status"] = stateName(figures.state);
    json["snr_db"] = jsonNumber(sums.snr());
    json["snr_db_from_codes"] = jsonNumber(sums.snrFromCodes());
    json["max_abs_error"] = jsonNumber(sums.values.maxAbs());
    json["rms_error_steps"] = jsonNumber(sums.rmsSteps());
    json["max_error_steps"] = orNull(sums.rmsSteps().has_value(), sums.maxSteps);
    json["code_min"] = orNull(sums.codes > 0, sums.lowestCode);
    json["code_max"] = orNull(sums.codes > 0, sums.highestCode);
    json["codes_at_limit"] = orNull(sums.decoded > 0, sums.atLimit);
    json["not_finite"] = sums.notFinite();
    Json& channels = json["channel_snr_db"] = Json::array();
    for (const FixedPointFigures& channel : figures.channels) {
        channels.push_back(jsonNumber(channel.snr()));
    }
    json["problem"] = orNull(!figures.problem.empty(), figures.problem);
}

/// Without the figures of each run.
Json layerJson(const LayerInfo& layer, const LayerFigures& pooled)
{
    const Quantisation quantisation = layer.quantisation.value_or(Quantisation());
    Json json;
    json["tensor"] = layer.tensor;
    json["iteration"] = orNull(layer.iteration.has_value(), layer.iteration.value_or(0));
    json["node"] = orNull(!layer.info.node.empty(), layer.info.node);
    json["sort_index"] = sortIndexOf(layer);
    json["file_stem"] = layer.stem;
    json["shape"] = orNull(layer.info.shape.has_value(), layer.info.shape.value_or(tensors::Shape()));
    json["channel_axis"] = orNull(layer.info.channelAxis.has_value(), layer.info.channelAxis.value_or(0));
    json["bits"] = orNull(layer.quantisation.has_value(), quantisation.bits);
    json["radix"] = orNull(layer.quantisation.has_value(), quantisation.radix);
    json["scale"] = orNull(layer.quantisation.has_value(), quantisation.scale);
    json["dumped"] = pooled.state != LayerState::NotDumped;
    json["inputs"] = pooled.inputs;
    addFigures(pooled, json);
    return json;
}

std::string csvCell(const Json& value)
{
    if (!value.is_array()) {
        return value.is_string() ? value.get<std::string>() : value.is_null() ? std::string() : value.dump();
    }
    std::vector<std::string> items(value.size());
    std::transform(value.begin(), value.end(), items.begin(), csvCell);
    return fmt::format("[{}]", join(items, " "));
}

} // namespace

std::string formatSnr(std::optional<double> snr)
{
    return snr ? fmt::format("{:.1f}", *snr) : std::string();
}

FactTexts factTexts(const LayerInfo& layer, const FixedPointFigures& sums, std::optional<std::size_t> channel)
{
    FactTexts texts{.snr = formatSnr(sums.snr())};
    if (layer.quantisation) {
        texts.bits = std::to_string(layer.quantisation->bits);
        texts.radix = spanText(layer.quantisation->radix, channel);
        texts.scale = spanText(layer.quantisation->scale, channel);
    }
    if (const auto steps = sums.rmsSteps()) {
        texts.steps = *steps < 100 ? fmt::format("{:.2f}", *steps) : formatNumber(*steps, 3);
    }
    if (sums.decoded > 0) {
        texts.atLimit = formatNumber(static_cast<double>(sums.atLimit));
        texts.atLimit +=
            sums.atLimit > 0 && !channel ? fmt::format(" ({}%)", formatNumber(sums.percentAtLimit(), 2)) : "";
    }
    return texts;
}

std::string describeRuns(const TestCase& found)
{
    return fmt::format("{}, {}", found.mode,
                       found.runs.size() == 1 ? found.runs[0].input : counted(found.runs.size(), "input") + " pooled");
}

std::vector<std::string> notesOf(const TestCase& found, const Measurements& layers)
{
    std::vector<std::string> notes = found.notes;
    const auto note = [&](std::string_view what, const auto& holds) {
        if (const auto first = std::ranges::find_if(layers, holds); first != layers.end()) {
            const std::size_t others = std::ranges::count_if(layers, holds) - 1;
            notes.push_back(fmt::format("{}: {}{}.", what, found.layers[first - layers.begin()].name(),
                                        others > 0 ? " and " + counted(others, "more layer") : ""));
        }
    };
    const auto is = [](LayerState state) {
        return [state](const LayerMeasurement& layer) { return layer.pooled.state == state; };
    };
    if (!found.unpaired.empty()) {
        const std::size_t others = found.unpaired.size() - 1;
        notes.push_back(fmt::format("Left out, with no run of the other kind for the same input: {}{}.",
                                    found.unpaired[0].string(),
                                    others > 0 ? " and " + counted(others, "more run") : ""));
    }
    note("Not dumped in either run", is(LayerState::NotDumped));
    note("Dumped in the float run only", is(LayerState::OnlyFloat));
    note("Dumped in the fixed-point run only", is(LayerState::OnlyFixed));
    note("Pooled over only those inputs for which both runs have files", [&](const LayerMeasurement& layer) {
        return layer.pooled.state == LayerState::Compared && layer.pooled.inputs < found.runs.size();
    });
    return notes;
}

std::vector<std::string> problemsOf(const TestCase& found, const Measurements& layers)
{
    std::vector<std::string> problems = found.problems;
    std::set<std::string_view> told;
    for (const LayerMeasurement& layer : layers) {
        if (!layer.pooled.problem.empty() && told.insert(layer.pooled.problem).second) {
            problems.push_back(layer.pooled.problem);
        }
    }
    if (problems.empty() && !worstLayer(layers)) {
        problems.emplace_back("No layer is dumped in both runs, so nothing was compared.");
    }
    return problems;
}

std::vector<std::string> remarksOn(const TestCase& found, const Measurements& layers)
{
    std::vector<std::string> remarks = problemsOf(found, layers);
    std::ranges::move(notesOf(found, layers), std::back_inserter(remarks));
    return remarks;
}

std::vector<std::string> breachesOf(const TestCase& found, const Measurements& layers, const CaseGates& gates)
{
    std::vector<std::string> breaches;
    for (const fs::path& run : gates.requireAll ? found.unpaired : std::vector<fs::path>()) {
        breaches.push_back(fmt::format("{}: there is no run of the other kind for this input.", run.string()));
    }
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const std::string name = found.layers[index].name();
        const auto& runs = layers[index].runs;
        if (const auto snr = layers[index].pooled.sums.snr(); snr && gates.minSnr && *snr < *gates.minSnr) {
            breaches.push_back(fmt::format("{}: an SNR of {:.3f} dB is under {} dB.", name, *snr, *gates.minSnr));
        }
        if (const auto run = std::ranges::find_if(runs, isOneSided); gates.requireAll && run != runs.end()) {
            breaches.push_back(fmt::format("{}: for {}, the {} run has no file.", name,
                                           found.runs[run - runs.begin()].input,
                                           run->state == LayerState::OnlyFloat ? "fixed-point" : "float"));
        }
    }
    return breaches;
}

Json caseJson(const TestCase& found, const Measurements& layers)
{
    const fs::path base = found.folder;
    const auto pathJson = [&](const fs::path& path) {
        return orNull(!path.empty(), (base.empty() ? path : path.lexically_proximate(base)).string());
    };
    Json json;
    json["case"] = found.name;
    json["mode"] = found.mode;
    json["modes"] = found.modes;
    json["shape_info"] = pathJson(found.shapeFile);
    json["radix"] = pathJson(found.radixFile);
    json["runs"] = Json::array();
    for (const RunPair& pair : found.runs) {
        Json& run = json["runs"].emplace_back();
        run["input"] = pair.input;
        run["reference"] = pathJson(pair.reference.path());
        run["fixed"] = pathJson(pair.fixed.path());
    }
    Json list = Json::array();
    for (std::size_t index = 0; index < layers.size(); ++index) {
        Json& layer = list.emplace_back(layerJson(found.layers[index], layers[index].pooled));
        for (const LayerFigures& run : layers[index].runs) {
            addFigures(run, layer["per_run"].emplace_back());
        }
    }
    json["problems"] = problemsOf(found, layers);
    json["notes"] = notesOf(found, layers);
    json["layers"] = std::move(list);
    return json;
}

std::string caseCsv(const TestCase& found, const Measurements& layers)
{
    const std::vector<std::string> keys{
        "tensor",   "iteration",      "node",   "status",        "inputs",          "shape",           "bits",
        "radix",    "scale",          "snr_db", "max_abs_error", "rms_error_steps", "max_error_steps", "code_min",
        "code_max", "codes_at_limit", "problem"};
    std::string text = csvLine(keys);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Json layer = layerJson(found.layers[index], layers[index].pooled);
        std::vector<std::string> cells(keys.size());
        std::ranges::transform(keys, cells.begin(), [&](const std::string& key) { return csvCell(layer[key]); });
        text += csvLine(cells);
    }
    return text;
}

} // namespace assay::kneron
