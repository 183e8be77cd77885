// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/pairing/fit.h"
#include "core/compare/pairing/layer_slot.h"
#include "core/compare/pairing/sampling.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

enum class ScaleSource { None, Given, Model, Fit };

/// Indices and sizes have 64 bits.
bool mayBeCodes(const tensors::Layer& layer)
{
    return layer.wholeNumbers ||
           (!isFloating(layer.type) && layer.type != tensors::ElementType::Bool && sizeOf(layer.type) <= 4);
}

bool areWhole(const std::vector<double>& values)
{
    return std::ranges::all_of(values,
                               [](double value) { return !std::isfinite(value) || value == std::round(value); });
}

/// The entry for either name. One scale for each channel needs an axis of that length, wherever the layout has put it.
std::optional<tensors::CodeScale> listedScale(const Scales& scales, const tensors::Layer& codes,
                                              const tensors::Layer& values)
{
    const auto entry = scales.contains(codes.name) ? scales.find(codes.name) : scales.find(values.name);
    if (entry == scales.end()) {
        return std::nullopt;
    }
    tensors::CodeScale scale = entry->second;
    const tensors::Shape& shape = codes.shape;
    const auto channels = std::ssize(scale.scales);
    scale.axis += scale.axis < 0 ? static_cast<int>(shape.size()) : 0;
    if (channels == 1 || (scale.axis >= 0 && scale.axis < std::ssize(shape) && shape[scale.axis] == channels)) {
        return scale;
    }
    scale.axis = static_cast<int>(std::ranges::find(shape, channels) - shape.begin());
    return std::ranges::count(shape, channels) == 1 ? std::optional(scale) : std::nullopt;
}

ScaleSource convertCodes(LayerSlot& slot, tensors::CodeScale scale, ScaleSource source)
{
    const std::string_view origin = source == ScaleSource::Fit     ? "a fitted"
                                    : source == ScaleSource::Model ? "the model's"
                                                                   : "the given";
    const tensors::Layer& codes = slot.layer();
    const std::string figures = scale.scales.size() > 1 ? "scale for each channel"
                                                        : fmt::format("scale of {:.4g} and zero point of {:.4g}",
                                                                      scale.scales[0], scale.zeroPoints[0] + 0.0);
    tensors::Layer layer = dequantised(codes, std::move(scale));
    layer.conversion += fmt::format("{}{} codes, with {} {}", layer.conversion.empty() ? "" : "; ",
                                    codes.wholeNumbers ? "integer" : typeName(codes.type), origin, figures);
    layer.scaleFitted = source == ScaleSource::Fit;
    slot.converted = std::move(layer);
    return source;
}

ScaleSource dequantiseOne(LayerSlot& slot, const tensors::Layer& values, const FormOptions& options, Progress& progress)
{
    const tensors::Layer& codes = slot.layer();
    if (!mayBeCodes(codes) || !isFloating(values.type) || values.wholeNumbers) {
        return ScaleSource::None;
    }
    const auto overlay = bestOverlay(values, codes, readingsOf(values.shape, codes.shape), progress);
    if (!overlay || !areWhole(overlay->otherValues)) {
        return ScaleSource::None;
    }
    if (auto scale = listedScale(options.given, codes, values)) {
        return convertCodes(slot, std::move(*scale), ScaleSource::Given);
    }
    // Whole numbers on both sides are indices, counts or pixels, which one side has stored as floats.
    const bool allZero = std::ranges::count(overlay->values, 0.0) == std::ssize(overlay->values);
    if (areWhole(overlay->values) && (!allZero || overlay->values == overlay->otherValues || sizeOf(codes.type) > 1)) {
        return ScaleSource::None;
    }
    if (auto scale = listedScale(options.ofModel, codes, values)) {
        return convertCodes(slot, std::move(*scale), ScaleSource::Model);
    }
    return convertCodes(slot, fitScale(overlay->otherValues, overlay->values, codes.type), ScaleSource::Fit);
}

} // namespace

void dequantiseCodes(std::vector<SlotPair>& pairs, const FormOptions& options, std::vector<std::string>& notes,
                     Progress& progress)
{
    std::vector<ScaleSource> sources(pairs.size());
    parallelFor(pairs.size(), [&](std::size_t i) {
        auto& [reference, candidate] = pairs[i];
        sources[i] = dequantiseOne(candidate, reference.layer(), options, progress);
        if (sources[i] == ScaleSource::None) {
            sources[i] = dequantiseOne(reference, candidate.layer(), options, progress);
        }
    });
    const auto note = [&](ScaleSource source, std::string_view how) {
        if (const auto count = std::ranges::count(sources, source); count > 0) {
            notes.push_back(
                fmt::format("Turned the integer codes of {} into real values {}", counted(count, "layer"), how));
        }
    };
    note(ScaleSource::Given, "with the given scales.");
    note(ScaleSource::Model, "with the model's scales.");
    note(ScaleSource::Fit, "with a fitted scale and zero point. A fit hides a wrong gain or offset: give the quantised "
                           "model or a file of scales to see those.");
    if (!options.given.empty() && std::ranges::count(sources, ScaleSource::Given) == 0) {
        notes.emplace_back(
            "None of the given scales was used: they name no layer of integer codes whose partner has real values.");
    }
}

} // namespace assay::compare
