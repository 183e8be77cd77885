// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/pane_painter.h"

#include "ui/featuremaps/layer/rulers.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QPainter>

#include <cmath>

namespace assay::ui::featuremaps {

int paneTitleHeight(const QFontMetrics& metrics)
{
    return metrics.height() + 4;
}

int readableCellWidth(const QFontMetrics& metrics)
{
    return metrics.horizontalAdvance(qs("-0.0000")) + 9;
}

void paintCellFrame(QPainter& painter, QRectF cell, Qt::PenStyle style)
{
    constexpr double least = 7;
    const QPointF middle = cell.center();
    cell.setSize(cell.size().expandedTo({least, least}));
    cell.moveCenter(middle);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::black, 3));
    painter.drawRect(cell);
    painter.setPen(QPen(Qt::white, 1, style));
    painter.drawRect(cell);
}

PanePainter::PanePainter(QPainter& painter, QRect area, const Viewport& viewport, const LayerInspection& inspection,
                         Pane pane, ColourScale scale)
    : m_painter(painter),
      m_area(area),
      m_viewport(viewport),
      m_inspection(inspection),
      m_pane(pane),
      m_scale(scale),
      m_covered(viewport.toPixels(viewport.window()).translated(area.topLeft()).toRect())
{
}

QImage PanePainter::image(double pixelRatio) const
{
    const QSize pixels = m_covered.size() * pixelRatio;
    if (!m_inspection.overview() || pixels.isEmpty()) {
        return {};
    }
    QImage made = sliceImage(*m_inspection.overview(), m_viewport.window(), pixels, m_pane, m_scale);
    if (m_inspection.detail()) {
        QPainter(&made).drawImage(0, 0,
                                  sliceImage(*m_inspection.detail(), m_viewport.window(), pixels, m_pane, m_scale));
    }
    return made;
}

void PanePainter::paint(const QImage& image, std::optional<Place> hovered)
{
    paintTitle();
    m_painter.save();
    m_painter.setClipRect(m_covered.adjusted(-1, -1, 1, 1));
    m_painter.drawImage(m_covered, image);
    paintValues();
    if (hovered) {
        paintCellFrame(m_painter, cellArea(*hovered), Qt::DotLine);
    }
    if (m_inspection.picked()) {
        paintCellFrame(m_painter, cellArea(*m_inspection.picked()));
    }
    m_painter.restore();
}

void PanePainter::paintRulers(bool leftmost, bool lowest, bool withProfiles)
{
    const QRectF window = m_viewport.window();
    const bool fine = m_inspection.detail() && windowOf(*m_inspection.detail()).contains(window);
    const auto& slice = fine ? m_inspection.detail() : m_inspection.overview();
    const auto wrongRows = m_inspection.wrongAlong(m_inspection.plane().rowAxis);
    const auto wrongColumns = m_inspection.wrongAlong(m_inspection.plane().columnAxis);
    Ruler rows(m_painter, m_covered, Qt::Vertical, {window.top(), window.bottom()});
    Ruler columns(m_painter, m_covered, Qt::Horizontal, {window.left(), window.right()});
    if (leftmost) {
        rows.paintTicks(wrongRows);
    }
    if (lowest) {
        columns.paintTicks(wrongColumns, withProfiles ? Ruler::markRoom + Ruler::barLength : 0);
    }
    rows.paintMarks(wrongRows);
    columns.paintMarks(wrongColumns);
    if (withProfiles && slice) {
        rows.paintBars(m_inspection.profiles(fine).rows, slice->firstRow, slice->rowStep, wrongRows);
        columns.paintBars(m_inspection.profiles(fine).columns, slice->firstColumn, slice->columnStep, wrongColumns);
    }
}

QRectF PanePainter::cellArea(Place place) const
{
    return m_viewport.toPixels({double(place.column), double(place.row), 1, 1}).translated(m_area.topLeft());
}

QString PanePainter::title() const
{
    if (m_pane != Pane::Difference) {
        return m_inspection.showsOwnError() && m_pane == Pane::Reference ? QObject::tr("Expected") : paneName(m_pane);
    }
    if (m_inspection.showsOwnError()) {
        return QObject::tr("Own error");
    }
    const std::array titles{QObject::tr("Candidate − reference"), QObject::tr("Absolute difference"),
                            QObject::tr("Relative difference (%)"), QObject::tr("Pass and fail")};
    const QString& full = titles.at(std::size_t(m_inspection.mode()));
    // Cut short, "Candidate − reference" would read as the title of the pane beside it.
    return m_painter.fontMetrics().horizontalAdvance(full) <= m_area.right() - m_covered.left() ? full
                                                                                                : paneName(m_pane);
}

void PanePainter::paintTitle()
{
    const std::array inks{Colour::Reference, Colour::Candidate, Colour::Muted};
    const QColor ink = colour(inks.at(std::size_t(m_pane)));
    const int height = paneTitleHeight(m_painter.fontMetrics());
    const int room = m_area.right() + 1 - m_covered.left();
    m_painter.fillRect(QRect(m_covered.left(), m_covered.top() - 2, m_covered.width(), 2), ink);
    m_painter.setPen(ink);
    m_painter.drawText(QRect(m_covered.left(), m_covered.top() - height, room, height - 3), Qt::AlignVCenter,
                       m_painter.fontMetrics().elidedText(title(), Qt::ElideRight, room));
}

void PanePainter::paintValues()
{
    const QFontMetrics metrics = m_painter.fontMetrics();
    const QSizeF cell = m_viewport.cellSize();
    const auto& slice = m_inspection.detail() ? m_inspection.detail() : m_inspection.overview();
    if (!slice || slice->rowStep > 1 || slice->columnStep > 1 || cell.width() < readableCellWidth(metrics) ||
        cell.height() < metrics.height()) {
        return;
    }
    const QRectF window = m_viewport.window();
    for (auto row = std::int64_t(window.top()); double(row) < window.bottom(); ++row) {
        for (auto column = std::int64_t(window.left()); double(column) < window.right(); ++column) {
            const compare::Cell* values = cellAt(*slice, {row, column});
            if (!values || values->leftOut) {
                continue;
            }
            const double value = valueOf(*values, m_pane);
            QString text;
            for (int digits = 7; digits > 0 && (text.isEmpty() || metrics.horizontalAdvance(text) > cell.width() - 8);
                 --digits) {
                text = m_pane == Pane::Difference ? differenceText(value, m_inspection.mode(), digits)
                                                  : numberText(value, digits);
            }
            // A number that has lost its sign or its exponent at the edge would mislead.
            if (!QRectF(m_area).contains(m_painter.boundingRect(cellArea({row, column}), Qt::AlignCenter, text))) {
                continue;
            }
            m_painter.setPen(qGray(m_scale.colourOf(value)) > 125 ? Qt::black : Qt::white);
            m_painter.drawText(cellArea({row, column}), Qt::AlignCenter, text);
        }
    }
}

} // namespace assay::ui::featuremaps
