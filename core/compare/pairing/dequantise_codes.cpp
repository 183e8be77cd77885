// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/pairing/fit.h"
#include "core/compare/pairing/layer_slot.h"
#include "core/compare/pairing/sampling.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::compare {
namespace {

enum class ScaleSource { Given, Model, Fit };

/// A layer that seems to hold codes.
struct CodeLayer {
    LayerSlot* slot = nullptr;
    tensors::CodeScale scale;
    ScaleSource source = ScaleSource::Fit;
    /// Text and 32-bit integers often hold plain values. They are codes only in a dump in which some clearly are.
    bool clear = true;
};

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

void convertCodes(const CodeLayer& found)
{
    constexpr std::array origins{"the given", "the model's", "a fitted"};
    const tensors::Layer& codes = found.slot->layer();
    const tensors::CodeScale& scale = found.scale;
    const std::string figures = scale.scales.size() > 1 ? "scale for each channel"
                                                        : fmt::format("scale of {:.4g} and zero point of {:.4g}",
                                                                      scale.scales[0], scale.zeroPoints[0] + 0.0);
    tensors::Layer layer = dequantised(codes, scale);
    layer.conversion += fmt::format("{}{} codes, with {} {}", layer.conversion.empty() ? "" : "; ",
                                    codes.wholeNumbers ? "integer" : typeName(codes.type),
                                    origins.at(static_cast<std::size_t>(found.source)), figures);
    layer.scaleFitted = found.source == ScaleSource::Fit;
    found.slot->converted = std::move(layer);
}

std::optional<CodeLayer> asCodes(LayerSlot& slot, const tensors::Layer& values, const FormOptions& options,
                                 Progress& progress)
{
    const tensors::Layer& codes = slot.layer();
    if (!mayBeCodes(codes) || !isFloating(values.type)) {
        return std::nullopt;
    }
    const auto overlay = bestOverlay(values, codes, readingsOf(values.shape, codes.shape), progress);
    if (!overlay || !areWhole(overlay->otherValues)) {
        return std::nullopt;
    }
    if (auto scale = listedScale(options.given, codes, values)) {
        return CodeLayer{&slot, std::move(*scale), ScaleSource::Given};
    }
    // Whole numbers on both sides are indices, counts or pixels, which one side has stored as floats. But a silent
    // layer's codes are its zero point.
    const bool silent = std::ranges::count(overlay->values, 0.0) == std::ssize(overlay->values);
    if (areWhole(overlay->values) && (!silent || overlay->values == overlay->otherValues || sizeOf(codes.type) > 1)) {
        return std::nullopt;
    }
    if (auto scale = listedScale(options.ofModel, codes, values)) {
        return CodeLayer{&slot, std::move(*scale), ScaleSource::Model};
    }
    constexpr std::size_t fewestToTell = 32;
    tensors::CodeScale scale = fitScale(overlay->otherValues, overlay->values, codes.type);
    const bool rescaled =
        overlay->beyondChance && codes.count() >= fewestToTell && std::abs(std::log2(scale.scales[0])) > 2;
    return CodeLayer{&slot, std::move(scale), ScaleSource::Fit, sizeOf(codes.type) <= 2 || rescaled};
}

void noteUnusedScales(Scales unused, const std::vector<SlotPair>& pairs,
                      const std::vector<std::optional<CodeLayer>>& found, std::vector<std::string>& notes)
{
    const std::size_t given = unused.size();
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (found[i] && found[i]->source == ScaleSource::Given) {
            const auto& [reference, candidate] = pairs[i];
            unused.erase(reference.layer().name);
            unused.erase(candidate.layer().name);
        }
    }
    if (!unused.empty()) {
        notes.push_back(fmt::format(
            "{}, such as that of {}. An entry must name a layer of integer codes whose partner has real values, and "
            "have one scale, or one for each channel.",
            unused.size() == given
                ? "None of the given scales was used"
                : fmt::format("{} of the given scales {} not used", unused.size(), unused.size() == 1 ? "was" : "were"),
            unused.begin()->first));
    }
}

} // namespace

void dequantiseCodes(std::vector<SlotPair>& pairs, const FormOptions& options, std::vector<std::string>& notes,
                     Progress& progress)
{
    std::vector<std::optional<CodeLayer>> found(pairs.size());
    parallelFor(pairs.size(), [&](std::size_t i) {
        auto& [reference, candidate] = pairs[i];
        found[i] = asCodes(candidate, reference.layer(), options, progress);
        if (!found[i]) {
            found[i] = asCodes(reference, candidate.layer(), options, progress);
        }
    });
    const bool anyClear = std::ranges::any_of(found, [](const auto& layer) { return layer && layer->clear; });
    std::vector<ScaleSource> sources;
    for (const std::optional<CodeLayer>& layer : found) {
        if (layer && anyClear) {
            convertCodes(*layer);
            sources.push_back(layer->source);
        }
    }
    const auto note = [&](ScaleSource source, std::string_view how) {
        if (const auto count = std::ranges::count(sources, source); count > 0) {
            notes.push_back(
                fmt::format("Turned the integer codes of {} into real values {}", counted(count, "layer"), how));
        }
    };
    note(ScaleSource::Given, "with the given scales.");
    note(ScaleSource::Model, "with the model's scales.");
    note(ScaleSource::Fit,
         "by a fit, which hides a wrong gain or offset. The quantised model or a file of scales would show one.");
    noteUnusedScales(options.given, pairs, found, notes);
}

} // namespace assay::compare
