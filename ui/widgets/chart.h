// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/chart_scale.h"

#include <QWidget>

namespace assay::ui {

class ChartCanvas;

/// The program's one plot: lines, points, bars, markers, limits and bands, in the colours of the theme.
///
/// The wheel or a drag zooms along x, Shift and a drag pans, a double click or F shows all. A click, Left and Right
/// pick a point. Its accessible name is also the name offered for a saved picture.
class Chart : public QWidget {
    Q_OBJECT

public:
    explicit Chart(QWidget* parent = nullptr);

    /// Cheap enough to call many times a second. Keeps the zoom while that still lies within the data.
    void setData(ChartData data);
    /// Without the points that the axes cannot place.
    const ChartData& data() const;

    /// Marks an x and brings it into view. Does not emit picked().
    void setSelected(std::optional<double> x);
    std::optional<double> selected() const;

    void zoomTo(ChartRange x);
    void resetZoom();
    ChartRange visibleRange() const;
    /// The place in the widget of an x, half way up the plot.
    QPoint positionOf(double x) const;
    QString hoverText() const;

    QImage toImage();
    /// Asks where to save the chart as a PNG file.
    void saveAsPicture();

    QSize sizeHint() const override { return {480, 240}; }
    QSize minimumSizeHint() const override { return {200, 130}; }

signals:
    /// The user chose the x of a point or mark.
    void picked(double x);
    void hovered(std::optional<double> x);
    void zoomed(assay::ui::ChartRange x);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    double valueAt(double pixel) const;
    std::optional<double> nearestStop(double x) const;
    QString describe(double x) const;
    void hover(std::optional<double> x);
    void pick(std::optional<double> x);
    void step(int direction);
    void zoomAround(double x, double factor);

    ChartCanvas* m_canvas;
    std::vector<double> m_stops;
    ChartRange m_whole;
    std::optional<double> m_pressedPixel;
};

} // namespace assay::ui
