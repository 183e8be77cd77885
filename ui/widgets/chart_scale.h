// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/chart_data.h"

#include <span>

/// The arithmetic of a Chart: ranges, ticks and thinning. On a logarithmic axis a *position* is the value's log10.
namespace assay::ui {

struct ChartRange {
    double low = 0;
    double high = 1;

    double size() const { return high - low; }
    bool holds(double value) const { return value >= low && value <= high; }
    bool operator==(const ChartRange&) const = default;
};

struct ChartTick {
    double position = 0;
    QString label;
};

/// Where a value lies on its axis. Not finite if the axis has no place for it.
double chartPosition(const ChartAxis& axis, double value);

/// The x of every point and mark, sorted, each once.
std::vector<double> chartStops(const ChartData& data);
ChartRange chartRangeOfX(const ChartData& data, std::span<const double> stops);
/// The positions of all that lies within `x`. The points of each series must be sorted by x.
ChartRange chartRangeOfY(const ChartData& data, ChartRange x);

/// About `count` round values within the range.
std::vector<ChartTick> chartTicks(const ChartAxis& axis, ChartRange range, int count);
QString chartNumber(double value, int digits = 6);

/// The sorted points within `x`, and one more on each side so that a line runs to the edge.
std::span<const QPointF> pointsAround(std::span<const QPointF> points, ChartRange x);
/// Keeps the ends and the lowest and highest point of each of `buckets` runs, so that a spike survives.
std::vector<QPointF> thinned(std::span<const QPointF> points, std::size_t buckets);

} // namespace assay::ui
