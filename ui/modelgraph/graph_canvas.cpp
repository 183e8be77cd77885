// SPDX-License-Identifier: GPL-3.0-only
#include "ui/modelgraph/graph_canvas.h"

#include "ui/modelgraph/graph_painter.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"

#include <QHelpEvent>
#include <QToolTip>

#include <cmath>

namespace assay::ui::modelgraph {

GraphCanvas::GraphCanvas(std::function<BoxLook(std::size_t)> lookOf) : m_lookOf(std::move(lookOf))
{
    setScene(new QGraphicsScene(this));
    setAccessibleName(tr("Graph of the model"));
    setRenderHint(QPainter::Antialiasing);
    setDragMode(ScrollHandDrag);
    setViewportUpdateMode(FullViewportUpdate);
}

void GraphCanvas::setDiagram(std::shared_ptr<const diagram::Diagram> diagram)
{
    m_diagram = std::move(diagram);
    m_current.reset();
    QRectF all;
    for (const diagram::Box& box : m_diagram->boxes) {
        all |= rectOf(box);
    }
    for (const diagram::Link& link : m_diagram->links) {
        all |= boundsOf(*m_diagram, link);
    }
    setSceneRect(all.adjusted(-30, -30, 30, 30));
    showActualSize();
    centerOn(all.center().x(), all.top());
    viewport()->update();
}

void GraphCanvas::setCurrent(std::optional<std::size_t> box)
{
    m_current = box;
    if (box) {
        const QRectF rect = rectOf(m_diagram->boxes[*box]);
        if (!viewport()->rect().contains(mapFromScene(rect).boundingRect())) {
            centerOn(rect.center());
        }
    }
    setAccessibleDescription(box ? m_lookOf(*box).toolTip : QString());
    viewport()->update();
}

QPoint GraphCanvas::positionOf(std::size_t box) const
{
    return mapFromScene(rectOf(m_diagram->boxes[box]).center());
}

void GraphCanvas::zoomBy(double factor)
{
    constexpr double largest = 2.5;
    const double whole =
        std::min(viewport()->width() / sceneRect().width(), viewport()->height() / sceneRect().height());
    const double zoom = std::clamp(transform().m11() * factor, std::min(whole, 1.0), largest);
    setTransform(QTransform::fromScale(zoom, zoom));
}

void GraphCanvas::fitAll()
{
    zoomBy(0);
}

void GraphCanvas::showActualSize()
{
    resetTransform();
    setCurrent(m_current);
}

void GraphCanvas::drawBackground(QPainter* painter, const QRectF& exposed)
{
    constexpr double leastScaleWithLinks = 0.04;
    painter->fillRect(exposed, colour(Colour::Surface));
    QFont small = font();
    small.setPixelSize(12);
    painter->setFont(small);
    const QRectF sight = exposed.adjusted(-20, -20, 20, 20);
    for (const diagram::Link& link : m_diagram->links) {
        if (transform().m11() >= leastScaleWithLinks && boundsOf(*m_diagram, link).intersects(sight)) {
            paintLink(*painter, *m_diagram, link, link.from == m_current || link.to == m_current);
        }
    }
    // Far away, boxes run into each other, and those that matter must come out on top.
    std::vector<std::pair<std::size_t, BoxLook>> marked;
    for (std::size_t box = 0; box < m_diagram->boxes.size(); ++box) {
        if (!rectOf(m_diagram->boxes[box]).intersects(sight)) {
            continue;
        }
        if (BoxLook look = m_lookOf(box); look.suspect || box == m_current) {
            marked.emplace_back(box, std::move(look));
        } else {
            paintBox(*painter, m_diagram->boxes[box], look, false);
        }
    }
    for (const auto& [box, look] : marked) {
        paintBox(*painter, m_diagram->boxes[box], look, box == m_current);
    }
}

std::optional<std::size_t> GraphCanvas::boxAt(QPoint position) const
{
    const auto& boxes = m_diagram->boxes;
    const auto found = std::ranges::find_if(
        boxes, [point = mapToScene(position)](const auto& box) { return rectOf(box).contains(point); });
    return found == boxes.end() ? std::nullopt : std::optional(std::size_t(found - boxes.begin()));
}

/// Up and Down follow the shortest link; Left and Right stay in the row.
std::optional<std::size_t> GraphCanvas::neighbour(int key) const
{
    const auto& boxes = m_diagram->boxes;
    if (!m_current) {
        return boxes.empty() ? std::nullopt : std::optional<std::size_t>(0);
    }
    const diagram::Box& here = boxes[*m_current];
    std::vector<std::size_t> choices;
    if (key == Qt::Key_Up || key == Qt::Key_Down) {
        for (const std::size_t link : key == Qt::Key_Up ? here.incoming : here.outgoing) {
            choices.push_back(key == Qt::Key_Up ? m_diagram->links[link].from : m_diagram->links[link].to);
        }
    } else {
        for (std::size_t box = 0; box < boxes.size(); ++box) {
            const double right = boxes[box].centre.x - here.centre.x;
            if (boxes[box].centre.y == here.centre.y && (key == Qt::Key_Right ? right > 0 : right < 0)) {
                choices.push_back(box);
            }
        }
    }
    const auto distance = [&](std::size_t box) {
        return std::pair(std::abs(boxes[box].centre.y - here.centre.y), std::abs(boxes[box].centre.x - here.centre.x));
    };
    return choices.empty() ? std::nullopt : std::optional(std::ranges::min(choices, {}, distance));
}

void GraphCanvas::pick(std::size_t box)
{
    setCurrent(box);
    emit picked(box);
}

bool GraphCanvas::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QGraphicsView::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto box = boxAt(help->pos());
    QToolTip::showText(help->globalPos(), box ? plainToolTip(m_lookOf(*box).toolTip) : QString(), this);
    return true;
}

void GraphCanvas::mousePressEvent(QMouseEvent* event)
{
    if (const auto box = boxAt(event->pos())) {
        pick(*box);
    }
    QGraphicsView::mousePressEvent(event);
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto box = boxAt(event->pos())) {
        emit activated(*box);
    }
}

void GraphCanvas::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        return QGraphicsView::wheelEvent(event);
    }
    setTransformationAnchor(AnchorUnderMouse);
    zoomBy(std::pow(1.002, event->angleDelta().y()));
    setTransformationAnchor(AnchorViewCenter);
}

void GraphCanvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_Left || key == Qt::Key_Right) {
        if (const auto box = neighbour(key)) {
            pick(*box);
        }
    } else if (m_current && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        emit activated(*m_current);
    } else {
        QGraphicsView::keyPressEvent(event);
    }
}

void GraphCanvas::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    setCurrent(m_current);
}

} // namespace assay::ui::modelgraph
