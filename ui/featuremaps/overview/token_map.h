// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"

#include <QImage>
#include <QWidget>

namespace assay::ui::featuremaps {

/// The score of every token in every layer that has tokens: layers across, tokens down. A click or the arrows go to a
/// token's worst value.
class TokenMap : public QWidget {
    Q_OBJECT
public:
    explicit TokenMap(Document& document);

    /// The middle of a token's cell, for an index into the comparison's layers.
    QPoint positionOf(std::size_t layer, std::int64_t token) const;
    /// What is written above the map: of the cell under the pointer, or else of the chosen one.
    QString caption() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void takeStudy();
    const compare::LayerResult& layerIn(std::int64_t column) const;
    /// NaN where there is none.
    double scoreAt(Place place) const;
    QRect area() const;
    QImage image(QSize pixels) const;
    QRectF cellArea(Place place) const;
    /// The worst of the cells under a pixel.
    std::optional<Place> placeAt(QPoint position) const;
    std::optional<Place> chosen() const;
    void choose(Place place);
    void paintLegend(QPainter& painter);

    Document& m_document;
    /// The layer of each column.
    std::vector<std::size_t> m_columns;
    std::int64_t m_tokens = 0;
    /// The scores at the ends of the colours.
    compare::Range m_range;
    QImage m_image;
    std::optional<Place> m_hovered;
    std::optional<std::int64_t> m_token;
};

} // namespace assay::ui::featuremaps
