// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/viewport.h"

#include <algorithm>
#include <cmath>

namespace assay::ui::featuremaps {

void Viewport::setPlane(QSizeF plane)
{
    if (std::exchange(m_plane, plane) != plane) {
        fit();
    }
}

double Viewport::fittingScale() const
{
    return std::min({m_pane.width() / m_plane.width(), m_pane.height() / m_plane.height(), largestScale});
}

QSizeF Viewport::cellSize() const
{
    const double thinnest = m_stretched && (!m_scale || *m_scale >= fittingScale()) ? INFINITY : 48;
    const auto side = [&](double pixels, double values) {
        return std::max(scale(), std::min(std::min(thinnest, pixels) / values, largestScale));
    };
    return {side(m_pane.width(), m_plane.width()), side(m_pane.height(), m_plane.height())};
}

QPointF Viewport::centre() const
{
    const auto held = [](double wanted, double length, double inSight) {
        return inSight >= length ? length / 2 : std::clamp(wanted, inSight / 2, length - inSight / 2);
    };
    return {held(m_centre.x(), m_plane.width(), m_pane.width() / cellSize().width()),
            held(m_centre.y(), m_plane.height(), m_pane.height() / cellSize().height())};
}

QPointF Viewport::toPixel(QPointF point) const
{
    const QPointF offset = point - centre();
    return {m_pane.width() / 2 + offset.x() * cellSize().width(),
            m_pane.height() / 2 + offset.y() * cellSize().height()};
}

QRectF Viewport::toPixels(const QRectF& window) const
{
    return {toPixel(window.topLeft()), toPixel(window.bottomRight())};
}

QPointF Viewport::toPlane(QPointF pixel) const
{
    return centre() + QPointF((pixel.x() - m_pane.width() / 2) / cellSize().width(),
                              (pixel.y() - m_pane.height() / 2) / cellSize().height());
}

QRectF Viewport::window() const
{
    return QRectF(toPlane({0, 0}), toPlane({m_pane.width(), m_pane.height()})) & QRectF({0, 0}, m_plane);
}

void Viewport::zoomTo(double scale, QPointF pixel)
{
    const QPointF anchor = toPlane(pixel);
    m_scale = std::min(scale, largestScale);
    m_centre = anchor - QPointF((pixel.x() - m_pane.width() / 2) / cellSize().width(),
                                (pixel.y() - m_pane.height() / 2) / cellSize().height());
}

void Viewport::zoomBy(double factor, QPointF pixel)
{
    if (factor < 1 && scale() * factor <= fittingScale()) {
        fit();
    } else {
        zoomTo(scale() * factor, pixel);
    }
}

void Viewport::panBy(QPointF pixels)
{
    m_centre = centre() - QPointF(pixels.x() / cellSize().width(), pixels.y() / cellSize().height());
}

} // namespace assay::ui::featuremaps
