// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/listing.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstring>
#include <numeric>

namespace assay::tensors {
namespace {

/// Integers of 64 bits do not pass through a double, which would round them.
std::string formatElement(ElementType type, const char* element)
{
    if (type == ElementType::Int64 || type == ElementType::UInt64) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, element, sizeof bits);
        return type == ElementType::UInt64 ? std::to_string(bits) : std::to_string(static_cast<std::int64_t>(bits));
    }
    double value = 0;
    widen(type, element, 1, &value);
    return formatValue(type, value);
}

void summarise(LayerSummary& summary, Progress& progress)
{
    constexpr std::size_t shown = 3;
    const ElementType type = summary.layer->type;
    const BytesPtr bytes = summary.layer->open(progress);
    std::vector<double> values;
    forEachBlock(*bytes, progress, [&](std::string_view block) {
        values.resize(block.size() / sizeOf(type));
        widen(type, block.data(), values.size(), values.data());
        summary.sum += std::reduce(values.begin(), values.end());
        for (std::size_t i = 0; i < values.size() && summary.first.size() < shown; ++i) {
            summary.first.push_back(formatElement(type, &block[i * sizeOf(type)]));
        }
    });
    bytes->verify(progress);
}

Json valueJson(ElementType type, const std::string& text)
{
    if (!isFloating(type)) {
        return text.starts_with('-') ? Json(std::stoll(text)) : Json(std::stoull(text));
    }
    const double value = parseNumber(text).value_or(NAN);
    return jsonNumber(type == ElementType::Float64 ? value : static_cast<float>(value));
}

} // namespace

Result<std::vector<LayerSummary>> summariseLayers(const Dump& dump, Progress& progress)
{
    return guarded([&] {
        progress.begin("Reading layers", dump.layers.size());
        std::vector<LayerSummary> summaries(dump.layers.size());
        parallelFor(summaries.size(), [&](std::size_t i) {
            summaries[i].layer = &dump.layers[i];
            if (const auto read = guarded([&] { summarise(summaries[i], progress); }); !read) {
                if (read.error().kind != Error::Kind::Input) {
                    throw Failure(read.error());
                }
                summaries[i] = {&dump.layers[i], read.error().message()};
            }
            progress.advance();
        });
        return summaries;
    });
}

Json listingJson(const Dump& dump, const std::vector<LayerSummary>& summaries)
{
    Json layers = Json::array();
    for (const LayerSummary& summary : summaries) {
        const Layer& layer = *summary.layer;
        Json& entry = layers.emplace_back();
        entry["name"] = layer.name;
        entry["dtype"] = layer.source ? Json(typeName(layer.type)) : Json();
        entry["shape"] = layer.source ? Json(layer.shape) : Json();
        entry["sum"] = summary.problem.empty() ? jsonNumber(summary.sum) : Json();
        entry["first"] = Json::array();
        for (const std::string& text : summary.first) {
            entry["first"].push_back(valueJson(layer.type, text));
        }
        if (!dump.runs.empty()) {
            entry["runner"] = dump.runs[layer.run].runner;
            entry["iteration"] = dump.runs[layer.run].iteration;
        }
        if (!summary.problem.empty()) {
            entry["problem"] = summary.problem;
        }
    }
    Json listing;
    listing["format"] = dump.format;
    listing["layers"] = std::move(layers);
    listing["notes"] = dump.notes;
    return listing;
}

std::string formatValue(ElementType type, double value)
{
    if (!isFloating(type)) {
        return fmt::format("{:.0f}", value);
    }
    if (std::isnan(value)) {
        return "nan";
    }
    const std::string text =
        type == ElementType::Float64 ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

} // namespace assay::tensors
