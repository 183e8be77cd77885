// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/statistics.h"

#include <span>

/// The colours of heat maps, in the window and in reports. All maps suit colour-blind readers.
namespace assay::compare {

/// 0xFFRRGGBB, as QRgb.
using Colour = std::uint32_t;

enum class ColourMap {
    Viridis,
    Magma,
    Cividis,
    Grey,
    BlueOrange, ///< Diverging, with near white for zero: for signed differences.
    PassFail    ///< Two colours: for DifferenceMode::PassFail.
};

/// No map comes near these two.
constexpr Colour nanColour = 0xFFFF00FF;
constexpr Colour infColour = 0xFF00FFFF;

/// The maps that suit values, from Viridis to Grey.
std::span<const ColourMap> valueColourMaps();
std::string_view colourMapName(ColourMap map);
ColourMap colourMapFor(DifferenceMode mode);

/// `fraction` runs from 0 to 1, and is clamped to that.
Colour colourAt(ColourMap map, double fraction);
/// The colour of any value, NaN and Inf included.
Colour colourOf(ColourMap map, double value, const Range& range);

/// The range in which to show differences that span `found`: about zero if they are signed, else from zero.
Range differenceRange(DifferenceMode mode, const Range& found);

} // namespace assay::compare
