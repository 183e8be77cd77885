// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/colour_map.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::compare {
namespace {

struct Ramp {
    std::string_view name;
    /// Evenly spaced, as 0xRRGGBB.
    std::array<Colour, 9> stops;
};

/// In the order of ColourMap. Viridis and magma are by Smith and van der Walt, cividis by Nuñez, Anderton and Renslow.
constexpr std::array<Ramp, 6> ramps{{
    {"Viridis", {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725}},
    {"Magma", {0x000004, 0x1D1147, 0x51127C, 0x832681, 0xB73779, 0xE75263, 0xFC8961, 0xFEC488, 0xFCFDBF}},
    {"Cividis", {0x00224E, 0x1A386F, 0x434E6C, 0x61656F, 0x7D7C78, 0x9B9476, 0xBCAE6C, 0xDEC958, 0xFEE838}},
    {"Grey", {0x000000, 0x202020, 0x404040, 0x606060, 0x808080, 0xA0A0A0, 0xC0C0C0, 0xE0E0E0, 0xFFFFFF}},
    {"Blue and orange", {0x0B3D78, 0x2A6CB0, 0x68A2D2, 0xB4D2E8, 0xF5F5F3, 0xFBD3A0, 0xF0A04B, 0xCC6A12, 0x833F05}},
    {"Pass and fail", {0xB4D2E8, 0xCC4E00}},
}};

constexpr Colour opaque = 0xFF000000;

} // namespace

std::span<const ColourMap> valueColourMaps()
{
    static constexpr std::array maps{ColourMap::Viridis, ColourMap::Magma, ColourMap::Cividis, ColourMap::Grey};
    return maps;
}

std::string_view colourMapName(ColourMap map)
{
    return ramps.at(static_cast<std::size_t>(map)).name;
}

ColourMap colourMapFor(DifferenceMode mode)
{
    if (mode == DifferenceMode::Signed) {
        return ColourMap::BlueOrange;
    }
    return mode == DifferenceMode::PassFail ? ColourMap::PassFail : ColourMap::Magma;
}

Colour colourAt(ColourMap map, double fraction)
{
    const auto& stops = ramps.at(static_cast<std::size_t>(map)).stops;
    if (map == ColourMap::PassFail) {
        return opaque | stops[fraction > 0.5 ? 1 : 0];
    }
    const double place = (fraction > 0 ? std::min(fraction, 1.0) : 0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    Colour colour = opaque;
    for (const int shift : {0, 8, 16}) {
        const double mixed = std::lerp(stops[below] >> shift & 0xFF, stops[below + 1] >> shift & 0xFF,
                                       place - static_cast<double>(below));
        colour |= static_cast<Colour>(std::lround(mixed)) << shift;
    }
    return colour;
}

Colour colourOf(ColourMap map, double value, const Range& range)
{
    if (!std::isfinite(value)) {
        return std::isnan(value) ? nanColour : infColour;
    }
    return colourAt(map, range.high > range.low ? (value - range.low) / (range.high - range.low) : 0.5);
}

Range differenceRange(DifferenceMode mode, const Range& found)
{
    const double largest = std::max(std::abs(found.low), std::abs(found.high));
    const double reach = largest > 0 && mode != DifferenceMode::PassFail ? largest : 1;
    return {mode == DifferenceMode::Signed ? -reach : 0, reach};
}

} // namespace assay::compare
