// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/chart_scale.h"

#include <QChartView>

class QCategoryAxis;
class QLineSeries;

namespace assay::ui {

/// What a chart is showing at the moment.
struct ChartScene {
    ChartData data; ///< Each series is sorted by x and has only points that the axes can place.
    ChartRange x;
    ChartRange y;
    std::optional<double> selected;
    std::optional<double> hovered;
    QString hoverText;
    std::optional<ChartRange> rubberBand;
};

/// The inside of a Chart, and the only class that knows Qt Charts. That draws the axes, the grid and the lines; it is
/// given few points, all finite, on linear axes with few ticks, since anything else makes it slow or blank.
class ChartCanvas : public QChartView {
public:
    explicit ChartCanvas(QWidget* parent);

    ChartScene& scene() { return m_scene; }
    /// Call after a change to the scene's data or x range, or to the size or the palette.
    void refresh();
    QRectF plotArea() const { return chart()->plotArea(); }

protected:
    void drawForeground(QPainter* painter, const QRectF& rect) override;

private:
    /// Returns the part of the range that may have ticks: not the strips for marks that have no value.
    /// As many as can be shortened and still be told apart.
    std::vector<ChartTick> namedTicks() const;
    ChartRange refreshRangeOfY();
    void refreshAxis(QCategoryAxis* axis, const ChartAxis& settings, ChartRange range,
                     const std::vector<ChartTick>& ticks);
    void refreshLines();

    ChartScene m_scene;
    QCategoryAxis* m_axisX;
    QCategoryAxis* m_axisY;
    std::vector<QLineSeries*> m_lines;
};

} // namespace assay::ui
