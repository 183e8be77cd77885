// SPDX-License-Identifier: GPL-3.0-only
#include "ui/modelgraph/graph_painter.h"

#include "ui/widgets/icons.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace assay::ui::modelgraph {
namespace {

using diagram::Diagram;

constexpr double halfBox = Diagram::boxHeight / 2;

QPen linePen(Colour ink, double width)
{
    QPen pen(colour(ink), width);
    pen.setCosmetic(true);
    return pen;
}

void curveTo(QPainterPath& path, QPointF end)
{
    const QPointF start = path.currentPosition();
    const double middle = (start.y() + end.y()) / 2;
    path.cubicTo({start.x(), middle}, {end.x(), middle}, end);
}

void paintStub(QPainter& painter, QPointF from, QPointF tip)
{
    painter.drawLine(from, tip);
    painter.setBrush(colour(Colour::Surface));
    painter.drawEllipse(tip, 3.5, 3.5);
}

void paintWords(QPainter& painter, QRectF room, const BoxLook& look)
{
    QRectF line(room.topLeft(), QSizeF(room.width(), room.height() / 2));
    const QFont plain = painter.font();
    QFont bold = plain;
    bold.setWeight(QFont::DemiBold);
    painter.setPen(colour(Colour::Text));
    painter.drawText(line.translated(0, line.height()), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(look.name, Qt::ElideLeft, int(line.width())));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, look.figure);
    line.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(look.figure) - gap::small, 0);
    if (look.suspect) {
        statusIcon(Status::Error)
            .paint(&painter, QRectF(line.topLeft(), QSizeF(line.height(), line.height())).toRect());
        line.setLeft(line.left() + line.height() + 3);
    }
    painter.setFont(bold);
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(look.title, Qt::ElideRight, int(line.width())));
    painter.setFont(plain);
}

} // namespace

QRectF rectOf(const diagram::Box& box)
{
    return {box.centre.x - Diagram::boxWidth / 2, box.centre.y - halfBox, Diagram::boxWidth, Diagram::boxHeight};
}

QRectF boundsOf(const Diagram& diagram, const diagram::Link& link)
{
    QRectF bounds = rectOf(diagram.boxes[link.from]) | rectOf(diagram.boxes[link.to]);
    for (const diagram::Point& bend : link.bends) {
        bounds |= QRectF(bend.x - 1, bend.y, 2, 1);
    }
    return bounds;
}

void paintLink(QPainter& painter, const Diagram& diagram, const diagram::Link& link, bool highlighted)
{
    const QRectF from = rectOf(diagram.boxes[link.from]);
    const QRectF to = rectOf(diagram.boxes[link.to]);
    painter.setPen(highlighted ? linePen(Colour::Accent, 2) : linePen(Colour::Muted, 1));
    if (link.stub) {
        paintStub(painter, from.bottomRight() - QPointF(24, 0), from.bottomRight() + QPointF(-16, 9));
        paintStub(painter, to.topLeft() + QPointF(24, 0), to.topLeft() + QPointF(16, -9));
        return;
    }
    QPainterPath path({from.center().x(), from.bottom()});
    for (const diagram::Point& bend : link.bends) {
        curveTo(path, {bend.x, bend.y - halfBox});
        path.lineTo(bend.x, bend.y + halfBox);
    }
    curveTo(path, {to.center().x(), to.top()});
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(path);
}

void paintBox(QPainter& painter, const diagram::Box& box, const BoxLook& look, bool current)
{
    constexpr double leastReadableScale = 0.45;
    const QRectF rect = rectOf(box);
    painter.setBrush(look.severity ? tint(Colour::Error, 0.55 * *look.severity) : colour(Colour::Window));
    painter.setPen(look.suspect ? linePen(Colour::Error, 2) : linePen(look.severity ? Colour::Muted : Colour::Line, 1));
    painter.drawRoundedRect(rect, 6, 6);
    if (current) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(linePen(Colour::Accent, 2.5));
        painter.drawRoundedRect(rect.adjusted(-4, -4, 4, 4), 9, 9);
    }
    if (painter.worldTransform().m11() >= leastReadableScale) {
        paintWords(painter, rect.adjusted(8, 3, -8, -3), look);
    }
}

} // namespace assay::ui::modelgraph
