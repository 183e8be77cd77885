// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/cuts.h"

#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace assay::compare {
namespace {

bool isPaddingMask(const tensors::Layer& layer)
{
    constexpr std::uint64_t mostTokens = 1 << 22;
    return layer.source && (layer.shape.size() == 1 || layer.shape.size() == 2) && layer.count() <= mostTokens &&
           contains(lowerCase(layer.name), "attention_mask");
}

std::optional<int> axisNumbered(int axis, const tensors::Shape& shape)
{
    const auto rank = static_cast<int>(shape.size());
    return axis >= -rank && axis < rank ? std::optional((axis + rank) % rank) : std::nullopt;
}

std::int64_t commonestLength(const tensors::Dump& dump, int axis)
{
    std::map<std::int64_t, std::size_t> uses{{0, 0}};
    for (const tensors::Layer& layer : dump.layers) {
        if (const auto own = axisNumbered(axis, layer.shape); own && layer.shape[*own] > 1) {
            ++uses[layer.shape[*own]];
        }
    }
    return std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
}

} // namespace

CutFinder::CutFinder(const tensors::Dump& reference, const tensors::Dump& candidate,
                     const std::vector<AxisSlice>& slices, Progress& progress)
    : m_slices(slices)
{
    readPaddings(reference, true, progress);
    if (m_paddings.empty()) {
        readPaddings(candidate, false, progress);
    }
    m_lengths.reserve(slices.size());
    for (const AxisSlice& slice : slices) {
        m_lengths.push_back(slice.axis ? commonestLength(reference, *slice.axis) : 0);
    }
}

void CutFinder::readPaddings(const tensors::Dump& dump, bool placed, Progress& progress)
{
    for (std::size_t place = 0; place < dump.layers.size(); ++place) {
        const tensors::Layer& layer = dump.layers[place];
        if (!isPaddingMask(layer)) {
            continue;
        }
        const auto values = readValues(layer, progress);
        progress.stopIfCancelled();
        if (values && std::ranges::count(*values, 1) > 0 &&
            std::ranges::all_of(*values, [](double value) { return value == 0 || value == 1; })) {
            m_paddings.push_back({placed ? place : 0, layer.shape.size() == 2 ? layer.shape[0] : 1, layer.shape.back(),
                                  std::vector<bool>(values->begin(), values->end())});
        }
    }
}

/// Of several masks that fit, as in the steps of decoding, the last one before the layer holds.
std::optional<Cut> CutFinder::paddingOf(std::size_t place, const tensors::Shape& shape, const AxisRoles& roles) const
{
    const auto tokens = axisWith(roles, AxisRole::Token);
    const auto batch = axisWith(roles, AxisRole::Batch);
    std::optional<Cut> cut;
    const Padding* chosen = nullptr;
    for (const Padding& padding : m_paddings) {
        if (chosen != nullptr && padding.place > place) {
            break;
        }
        if (tokens && batch && shape[*tokens] == padding.tokens && shape[*batch] == padding.samples) {
            cut = Cut{*tokens, batch};
            chosen = &padding;
        } else if (shape.size() == 2 && shape[0] == padding.samples * padding.tokens) {
            cut = Cut{0};
            chosen = &padding;
        }
    }
    if (!cut || std::ranges::count(chosen->real, false) == 0) {
        return std::nullopt;
    }
    cut->kept = chosen->real;
    return cut;
}

std::vector<Cut> CutFinder::slicesOf(const tensors::Shape& shape, const AxisRoles& roles) const
{
    std::vector<Cut> cuts;
    for (std::size_t i = 0; i < m_slices.size(); ++i) {
        const AxisSlice& slice = m_slices[i];
        auto axis = slice.axis ? axisNumbered(*slice.axis, shape) : axisWith(roles, slice.role);
        // Tokens are on axis 1 of a sequence, but on axis 2 of its heads.
        if (const auto tokens = axisWith(roles, AxisRole::Token);
            slice.axis == 1 && shape.size() == 4 && tokens && shape[*tokens] == m_lengths[i]) {
            axis = tokens;
        }
        if (!axis || (slice.axis && shape[*axis] != m_lengths[i])) {
            continue;
        }
        const std::int64_t length = shape[*axis];
        const auto bound = [&](std::int64_t index) {
            return std::clamp<std::int64_t>(index < 0 ? index + length : index, 0, length);
        };
        const std::int64_t begin = bound(slice.begin);
        const std::int64_t end = bound(slice.end.value_or(length));
        // A slice that would leave nothing to judge is not meant for this layer.
        if (begin < end && end - begin < length) {
            cuts.push_back({*axis, std::nullopt, std::vector<bool>(length)});
            std::fill(cuts.back().kept.begin() + begin, cuts.back().kept.begin() + end, true);
        }
    }
    return cuts;
}

} // namespace assay::compare
