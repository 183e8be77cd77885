// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"
#include "ui/featuremaps/layer/viewport.h"

class QFontMetrics;
class QPainter;

namespace assay::ui::featuremaps {

int paneTitleHeight(const QFontMetrics& metrics);
/// From this width on, cells show their values.
int readableCellWidth(const QFontMetrics& metrics);
/// A frame round a cell that shows on any colour.
void paintCellFrame(QPainter& painter, QRectF cell, Qt::PenStyle style = Qt::SolidLine);

/// Paints one frame of one heat map.
class PanePainter {
public:
    PanePainter(QPainter& painter, QRect area, const Viewport& viewport, const LayerInspection& inspection, Pane pane,
                ColourScale scale);

    /// The part of the plane that is in sight. Null while there are no values.
    QImage image(double pixelRatio) const;
    void paint(const QImage& image, std::optional<Place> hovered);
    /// Marks of the wrong rows and columns; ticks on the sides that face no other pane; and perhaps the error along
    /// each axis.
    void paintRulers(bool leftmost, bool lowest, bool withProfiles);

private:
    QRectF cellArea(Place place) const;
    QString title() const;
    void paintTitle();
    void paintValues();

    QPainter& m_painter;
    QRect m_area;
    const Viewport& m_viewport;
    const LayerInspection& m_inspection;
    Pane m_pane;
    ColourScale m_scale;
    /// The pixels of m_area that the plane covers.
    QRect m_covered;
};

} // namespace assay::ui::featuremaps
