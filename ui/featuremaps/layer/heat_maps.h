// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"
#include "ui/featuremaps/layer/viewport.h"

#include <QWidget>

namespace assay::ui::featuremaps {

/// Reference, candidate and difference of one plane, with one zoom and pan. The wheel zooms, a drag pans, a click
/// picks.
class HeatMaps : public QWidget {
    Q_OBJECT

public:
    HeatMaps(LayerInspection& inspection, const Colouring& colouring);

    const Viewport& viewport() const { return m_viewport; }
    void fit();
    /// These zoom about the picked value.
    void zoomBy(double factor);
    void zoomTo(double scale);
    /// Between fitted, and so close that cells show their values.
    void toggleCloseUp();

    /// Where the middle of a value is in the widget, in the pane that is number `slot` on the screen.
    QPoint positionOf(Place place, int slot) const;

    QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    void hovered(std::optional<assay::compare::Cell> cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void arrange();
    bool showsProfiles() const;
    void viewChanged();
    void revealPick();
    void hover(std::optional<QPointF> position);
    /// A position in the widget as one within the pane that it lies in.
    std::optional<QPointF> inPane(QPointF position) const;
    const compare::Cell* cellUnder(QPointF position) const;

    LayerInspection& m_inspection;
    const Colouring& m_colouring;
    Viewport m_viewport;
    std::vector<QRect> m_areas;
    /// One for each area, made when first painted. They outlast the values, so that nothing blinks between two planes.
    std::vector<QImage> m_images;
    std::optional<Place> m_hovered;
    std::optional<QPointF> m_pressed;
    bool m_dragging = false;
};

} // namespace assay::ui::featuremaps
