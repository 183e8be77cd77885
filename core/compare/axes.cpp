// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/axes.h"

#include "core/base/text.h"
#include "core/compare/layout.h"

#include <algorithm>
#include <array>

namespace assay::compare {
namespace {

int guessChannelAxis(const tensors::Dump& dump)
{
    std::vector<tensors::Shape> shapes;
    for (const tensors::Layer& layer : dump.layers) {
        if (layer.shape.size() == 4) {
            if (layer.channelAxis) {
                return *layer.channelAxis;
            }
            shapes.push_back(layer.shape);
        }
    }
    return looksChannelLast(shapes) ? 3 : 1;
}

/// From one layer to the next the features change, while the tokens stay.
int guessTokenAxis(const std::vector<const tensors::Shape*>& shapes)
{
    constexpr std::int64_t largestLikelyBatch = 8;
    std::array<int, 3> changes{};
    for (std::size_t i = 1; i < shapes.size(); ++i) {
        for (const int axis : {1, 2}) {
            changes[axis] += (*shapes[i])[axis] != (*shapes[i - 1])[axis] ? 1 : 0;
        }
    }
    const auto isSequenceFirst = [](const tensors::Shape* shape) {
        return (*shape)[1] == 1 && (*shape)[0] > largestLikelyBatch;
    };
    if (2 * std::ranges::count_if(shapes, isSequenceFirst) > std::ssize(shapes)) {
        return 0;
    }
    return changes[1] > 2 * changes[2] + 1 ? 2 : 1;
}

bool namesConvolution(const tensors::Layer& layer)
{
    return contains(layer.name, "conv") || contains(layer.name, "Conv");
}

AxisRoles mapRoles(std::size_t rank, int channelAxis)
{
    AxisRoles roles(rank, AxisRole::Index);
    roles[0] = AxisRole::Batch;
    roles[channelAxis] = AxisRole::Channel;
    if (std::ranges::count(roles, AxisRole::Index) >= 2) {
        *std::find(roles.rbegin(), roles.rend(), AxisRole::Index) = AxisRole::Column;
        *std::find(roles.rbegin(), roles.rend(), AxisRole::Index) = AxisRole::Row;
    }
    return roles;
}

} // namespace

std::string_view nounOf(AxisRole role)
{
    constexpr std::array<std::string_view, 9> nouns{"position", "sample", "channel", "row",    "column",
                                                    "token",    "key",    "head",    "feature"};
    return nouns.at(static_cast<std::size_t>(role));
}

std::optional<int> axisWith(const AxisRoles& roles, AxisRole role)
{
    const auto found = std::ranges::find(roles, role);
    return found != roles.end() ? std::optional(static_cast<int>(found - roles.begin())) : std::nullopt;
}

AxisGuide::AxisGuide(const tensors::Dump& dump, std::optional<int> channelAxis)
    : m_chosen(channelAxis.has_value()), m_channelAxis(channelAxis ? (*channelAxis + 4) % 4 : guessChannelAxis(dump))
{
    findSequences(dump);
    std::ptrdiff_t balance = 0;
    for (const tensors::Layer& layer : dump.layers) {
        if (const tensors::Shape& shape = layer.shape; shape.size() == 4 && shape[2] > 1) {
            balance += shape[1] == shape[2] || shape[2] == shape[3] ? 1 : -4;
        }
    }
    m_squareMaps = balance > 0;
}

/// A length is that of a sequence if two layers have it. A runtime that packs its batch has 2-D layers only, and then
/// only the names tell tokens from samples.
void AxisGuide::findSequences(const tensors::Dump& dump)
{
    const auto shapesOfRank = [&](std::size_t rank) {
        std::vector<const tensors::Shape*> shapes;
        for (const tensors::Layer& layer : dump.layers) {
            if (layer.shape.size() == rank && !namesConvolution(layer)) {
                shapes.push_back(&layer.shape);
            }
        }
        return shapes;
    };
    const auto namesAttention = [](const tensors::Layer& layer) {
        return contains(layer.name, "attn") || contains(layer.name, "attention");
    };
    std::vector<const tensors::Shape*> shapes = shapesOfRank(3);
    m_tokenAxis = guessTokenAxis(shapes);
    const bool packed = shapes.empty() && std::ranges::any_of(dump.layers, namesAttention);
    if (packed) {
        shapes = shapesOfRank(2);
    } else if (m_tokenAxis == 2) {
        return;
    }
    std::map<std::int64_t, int> uses;
    const int axis = packed ? 0 : m_tokenAxis;
    for (const tensors::Shape* shape : shapes) {
        ++uses[(*shape)[axis]];
    }
    for (const tensors::Shape* shape : shapes) {
        if (uses[(*shape)[axis]] > 1) {
            m_widths[(*shape)[axis]].insert(shape->back());
        }
    }
}

/// Some networks move their channels to and fro. Where maps are square, each layer shows where its own lie.
int AxisGuide::channelAxisOfMap(const tensors::Shape& shape) const
{
    if (!m_squareMaps || shape[2] == 1 || (shape[1] == shape[2]) == (shape[2] == shape[3])) {
        return m_channelAxis;
    }
    return shape[1] == shape[2] ? 3 : 1;
}

AxisRoles AxisGuide::sequenceRoles(const tensors::Shape& shape) const
{
    using enum AxisRole;
    if (m_tokenAxis == 2) {
        return {Batch, Channel, Index};
    }
    if (!isTokens(shape[m_tokenAxis])) {
        return {Batch, Row, Column};
    }
    return m_tokenAxis == 0 ? AxisRoles{Token, Batch, Feature} : AxisRoles{Batch, Token, Feature};
}

/// Heads share out the features of a sequence among them, or hold a weight for each token and key.
std::optional<AxisRoles> AxisGuide::attentionRoles(const tensors::Shape& shape) const
{
    using enum AxisRole;
    const auto splits = [&](int tokens, int heads, int features) {
        const auto widths = m_widths.find(shape[tokens]);
        return widths != m_widths.end() && shape[heads] > 1 && shape[features] > 1 &&
               widths->second.contains(shape[heads] * shape[features]);
    };
    if (isTokens(shape[2]) && isTokens(shape[3]) && shape[3] > 1) {
        return AxisRoles{Batch, Head, Token, Key};
    }
    if (splits(2, 1, 3)) {
        return AxisRoles{Batch, Head, Token, Feature};
    }
    if (splits(1, 2, 3)) {
        return AxisRoles{Batch, Token, Head, Feature};
    }
    return splits(3, 1, 2) ? std::optional(AxisRoles{Batch, Head, Feature, Token}) : std::nullopt;
}

AxisRoles AxisGuide::rolesOf(const tensors::Layer& layer) const
{
    using enum AxisRole;
    const tensors::Shape& shape = layer.shape;
    const std::size_t rank = shape.size();
    if (m_chosen && rank == 4) {
        return mapRoles(rank, m_channelAxis);
    }
    if (layer.channelAxis && *layer.channelAxis >= 0 && *layer.channelAxis < std::ssize(shape)) {
        return mapRoles(rank, *layer.channelAxis);
    }
    switch (rank) {
    case 2:
        if (shape[0] > 1 && isTokens(shape[0])) {
            return {Token, Feature};
        }
        return isTokens(shape[1]) ? AxisRoles{Batch, Token} : AxisRoles{Row, Feature};
    case 3:
        return namesConvolution(layer) && !isTokens(shape[m_tokenAxis]) ? AxisRoles{Batch, Channel, Index}
                                                                        : sequenceRoles(shape);
    case 4:
        return attentionRoles(shape).value_or(mapRoles(rank, channelAxisOfMap(shape)));
    case 5:
        return m_widths.empty() ? mapRoles(rank, m_channelAxis == 3 ? 4 : 1) : AxisRoles(rank, Index);
    default:
        return AxisRoles(rank, Index);
    }
}

} // namespace assay::compare
