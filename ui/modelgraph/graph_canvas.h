// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/diagram/diagram.h"

#include <QGraphicsView>

#include <functional>
#include <memory>

namespace assay::ui::modelgraph {

/// What a box says and how it is coloured.
struct BoxLook {
    QString title;
    QString name;
    QString figure;
    /// From 0 for sound to 1; unset for a box without a figure.
    std::optional<double> severity;
    bool suspect = false;
    QString toolTip;
};

/// Draws a diagram, and lets the user move about in it with the mouse and the keys. It paints only what is in sight,
/// and asks for the look of those boxes alone.
class GraphCanvas : public QGraphicsView {
    Q_OBJECT

public:
    explicit GraphCanvas(std::function<BoxLook(std::size_t box)> lookOf);

    void setDiagram(std::shared_ptr<const diagram::Diagram> diagram);
    std::optional<std::size_t> current() const { return m_current; }
    /// Marks a box and brings it into sight, without a signal.
    void setCurrent(std::optional<std::size_t> box);
    /// In the viewport.
    QPoint positionOf(std::size_t box) const;

    void zoomBy(double factor);
    void fitAll();
    void showActualSize();

signals:
    void picked(std::size_t box);
    void activated(std::size_t box);

protected:
    void drawBackground(QPainter* painter, const QRectF& exposed) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    std::optional<std::size_t> boxAt(QPoint position) const;
    std::optional<std::size_t> neighbour(int key) const;
    void pick(std::size_t box);

    std::function<BoxLook(std::size_t)> m_lookOf;
    std::shared_ptr<const diagram::Diagram> m_diagram = std::make_shared<diagram::Diagram>();
    std::optional<std::size_t> m_current;
};

} // namespace assay::ui::modelgraph
