// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QRectF>

#include <optional>

namespace assay::ui::featuremaps {

/// The zoom and pan that all panes share. Points of the plane have x in columns and y in rows.
class Viewport {
public:
    static constexpr double largestScale = 120;

    /// A plane of another size starts fitted.
    void setPlane(QSizeF plane);
    /// A plane that is no picture, such as tokens by features, is stretched to fill the pane.
    void setStretched(bool stretched) { m_stretched = stretched; }
    void setPane(QSizeF pixels) { m_pane = pixels; }

    /// Pixels for each value.
    double scale() const { return m_scale.value_or(fittingScale()); }
    bool fitted() const { return !m_scale; }
    /// Square, except that a very thin plane is widened until it can be seen.
    QSizeF cellSize() const;

    QPointF toPixel(QPointF point) const;
    QRectF toPixels(const QRectF& window) const;
    QPointF toPlane(QPointF pixel) const;
    /// The part of the plane that is in sight.
    QRectF window() const;

    void fit() { m_scale.reset(); }
    /// The point under `pixel` stays there.
    void zoomTo(double scale, QPointF pixel);
    /// As zoomTo(), but it stops at the fitted size.
    void zoomBy(double factor, QPointF pixel);
    void panBy(QPointF pixels);
    void centreOn(QPointF point) { m_centre = point; }

private:
    double fittingScale() const;
    /// m_centre, moved so that no edge of a zoomed plane comes away from the pane's.
    QPointF centre() const;

    QSizeF m_plane{1, 1};
    QSizeF m_pane{1, 1};
    bool m_stretched = false;
    std::optional<double> m_scale;
    QPointF m_centre;
};

} // namespace assay::ui::featuremaps
