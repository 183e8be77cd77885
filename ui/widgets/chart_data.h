// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QPointF>
#include <QString>
#include <QStringList>

#include <functional>
#include <optional>
#include <vector>

/// What a Chart shows, as plain values. All text is plain text.
namespace assay::ui {

/// Colours are named by their role, so that they follow the theme. The first five suit colour-blind users.
enum class ChartColor { First, Second, Third, Fourth, Fifth, Good, Warning, Error, Muted };

struct ChartAxis {
    QString title;
    bool logarithmic = false; ///< For the y axis only.
    bool wholeNumbers = false;
    /// The range holds these as well as the data; `min = 0` starts the axis at zero.
    std::optional<double> min;
    std::optional<double> max;
    /// For the x axis: names of the places 0, 1, 2 and so on, shown in place of numbers.
    QStringList names;
};

struct ChartSeries {
    /// Spread shades the span of the points that share an x.
    enum class Style { Line, DashedLine, Points, Bars, Spread };

    QString name; ///< Named series are listed in the legend.
    /// A y that is not finite, or not positive on a logarithmic axis, is left out: give it a marker.
    std::vector<QPointF> points;
    Style style = Style::Line;
    ChartColor color = ChartColor::First;
};

/// Symbols of one kind, which share an entry in the legend.
struct ChartMarkers {
    enum class Shape { Dot, Ring, Square, Diamond, Cross, TriangleUp, TriangleDown };
    struct Mark {
        double x = 0;
        /// Infinity and NaN lie in a strip above the data; minus infinity, and zero on a logarithmic axis, below it.
        double y = 0;
        QString label; ///< Written beside the symbol where there is room.
    };

    QString name;
    std::vector<Mark> marks;
    Shape shape = Shape::Dot;
    ChartColor color = ChartColor::Error;
};

/// A dashed horizontal line, across the chart or only from one x to another.
struct ChartLimit {
    double y = 0;
    QString label;
    ChartColor color = ChartColor::Error;
    std::optional<double> fromX;
    std::optional<double> toX;
};

/// A shaded range of x.
struct ChartBand {
    double fromX = 0;
    double toX = 0;
    QString label;
    ChartColor color = ChartColor::First;
};

struct ChartData {
    ChartAxis x;
    ChartAxis y;
    std::vector<ChartSeries> series;
    std::vector<ChartMarkers> markers;
    std::vector<ChartLimit> limits;
    std::vector<ChartBand> bands;
    /// Shown when there is no point and no mark.
    QString emptyText;
    /// The lines shown while the pointer is at the x of a point or mark. By default: x, and each series' value there.
    std::function<QString(double x)> describe;
};

} // namespace assay::ui
