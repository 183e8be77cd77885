// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/colour_map.h"
#include "core/compare/slice.h"

#include <QImage>

/// From cells to pixels. A *window* is a rectangle of a plane, with x in columns and y in rows.
namespace assay::ui::featuremaps {

enum class Pane { Reference, Candidate, Difference };

/// Of masked and padded values, and of those outside the slice.
constexpr QRgb leftOutColour = 0xFF8A8580;

double valueOf(const compare::Cell& cell, Pane pane);
/// Orders values by how much they must be seen: NaN, then Inf, then by magnitude.
double weightOf(double value);

struct ColourScale {
    compare::ColourMap map = compare::ColourMap::Viridis;
    compare::Range range;

    QRgb colourOf(double value) const { return compare::colourOf(map, value, range); }
};

/// The window that a slice's cells cover. The last may reach past the plane.
QRectF windowOf(const compare::Slice& slice);

/// The span of the finite values of some panes within a window; nothing if there are none.
std::optional<compare::Range> rangeOf(const compare::Slice& slice, const QRectF& window,
                                      std::initializer_list<Pane> panes);

/// Transparent where the slice has no cell. A pixel that covers several cells shows the weightiest, so that a spike
/// survives at any size.
QImage sliceImage(const compare::Slice& slice, const QRectF& window, QSize pixels, Pane pane, const ColourScale& scale);

} // namespace assay::ui::featuremaps
