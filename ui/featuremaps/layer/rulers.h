// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/axes.h"
#include "ui/widgets/chart_scale.h"

#include <QRect>

class QFontMetrics;
class QPainter;

namespace assay::ui::featuremaps {

/// What stands along one side of a picture of cells: ticks, marks of wrong indices, and bars. Rows have their ticks on
/// the left and their bars on the right; columns have both below.
class Ruler {
public:
    static constexpr int barLength = 16;
    /// Beside the picture, for marks.
    static constexpr int markRoom = 5;

    /// `inSight` is the range of indices that `picture` spans in that direction.
    Ruler(QPainter& painter, QRect picture, Qt::Orientation direction, ChartRange inSight);

    /// The room that ticks need across the ruler, for indices below `length`.
    static int tickRoom(const QFontMetrics& metrics, Qt::Orientation direction, std::int64_t length);

    /// `offset` pixels further from the picture. The first wrong index always has a tick.
    void paintTicks(std::span<const compare::IndexRange> wrong, int offset = 0);
    void paintMarks(std::span<const compare::IndexRange> wrong);
    /// Each share, from 0 to 1, is of `step` indices, from `first` on.
    void paintBars(std::span<const double> shares, std::int64_t first, std::int64_t step,
                   std::span<const compare::IndexRange> wrong);

private:
    double pixelOf(double index) const;
    /// Over a range of indices, and from `near` to `far` pixels off the picture. Negative ones lie on the left.
    QRectF box(ChartRange indices, double near, double far, double thinnest) const;

    QPainter& m_painter;
    QRectF m_picture;
    bool m_down;
    ChartRange m_inSight;
};

bool holdsIndex(std::span<const compare::IndexRange> ranges, std::int64_t index);

} // namespace assay::ui::featuremaps
