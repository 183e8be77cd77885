// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/chart.h"

#include "ui/widgets/chart_canvas.h"
#include "ui/widgets/picture.h"

#include <QKeyEvent>
#include <QMenu>

#include <cmath>

namespace assay::ui {

Chart::Chart(QWidget* parent) : QWidget(parent), m_canvas(new ChartCanvas(this))
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleName(tr("Chart"));
}

void Chart::setData(ChartData data)
{
    for (ChartSeries& series : data.series) {
        std::erase_if(series.points, [&](const QPointF& point) {
            return !std::isfinite(point.x()) || !std::isfinite(chartPosition(data.y, point.y()));
        });
        std::ranges::stable_sort(series.points, {}, &QPointF::x);
    }
    ChartScene& scene = m_canvas->scene();
    const bool zoomed = scene.x != m_whole;
    m_stops = chartStops(data);
    m_whole = chartRangeOfX(data, m_stops);
    scene.data = std::move(data);
    if (!zoomed || !m_whole.holds(scene.x.low) || !m_whole.holds(scene.x.high)) {
        scene.x = m_whole;
    }
    hover(std::nullopt);
    m_canvas->refresh();
}

const ChartData& Chart::data() const
{
    return m_canvas->scene().data;
}

void Chart::setSelected(std::optional<double> x)
{
    m_canvas->scene().selected = x;
    if (const ChartRange range = visibleRange(); x && !range.holds(*x)) {
        zoomTo({*x - range.size() / 2, *x + range.size() / 2});
    }
    m_canvas->viewport()->update();
}

std::optional<double> Chart::selected() const
{
    return m_canvas->scene().selected;
}

void Chart::zoomTo(ChartRange x)
{
    const double least = data().x.wholeNumbers || !data().x.names.isEmpty() ? 2 : m_whole.size() * 1e-6;
    const double size = std::max(x.size(), least);
    if (size >= m_whole.size()) {
        m_canvas->scene().x = m_whole;
    } else {
        const double low = std::max(m_whole.low, std::min((x.low + x.high - size) / 2, m_whole.high - size));
        m_canvas->scene().x = {low, std::min(low + size, m_whole.high)};
    }
    m_canvas->refresh();
    emit zoomed(visibleRange());
}

void Chart::resetZoom()
{
    zoomTo(m_whole);
}

ChartRange Chart::visibleRange() const
{
    return m_canvas->scene().x;
}

QPoint Chart::positionOf(double x) const
{
    const QRectF area = m_canvas->plotArea();
    const ChartRange range = visibleRange();
    return QPointF(area.left() + (x - range.low) / range.size() * area.width(), area.center().y()).toPoint();
}

QString Chart::hoverText() const
{
    return m_canvas->scene().hoverText;
}

QImage Chart::toImage()
{
    hover(std::nullopt);
    return pictureOf(*this);
}

void Chart::saveAsPicture()
{
    savePicture(this, toImage(), accessibleName());
}

bool Chart::event(QEvent* event)
{
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        m_canvas->setPalette(palette());
        m_canvas->refresh();
    } else if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut) {
        hover(std::nullopt);
    } else if (event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() == Qt::TabFocusReason) {
        hover(nearestStop(selected().value_or(visibleRange().low)));
    }
    return handled;
}

void Chart::resizeEvent(QResizeEvent* /*event*/)
{
    m_canvas->setGeometry(rect());
    m_canvas->refresh();
}

void Chart::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::RightButton) {
        m_pressedPixel = event->position().x();
    }
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    const double pixel = event->position().x();
    if (!m_pressedPixel) {
        hover(m_canvas->plotArea().contains(event->position()) ? nearestStop(valueAt(pixel)) : std::nullopt);
        return;
    }
    const double from = valueAt(*m_pressedPixel);
    const double to = valueAt(pixel);
    if (event->buttons().testFlag(Qt::MiddleButton) || event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_pressedPixel = pixel;
        zoomTo({visibleRange().low + from - to, visibleRange().high + from - to});
    } else if (std::abs(pixel - *m_pressedPixel) > 6) {
        m_canvas->scene().rubberBand = {std::min(from, to), std::max(from, to)};
    }
    hover(std::nullopt);
}

void Chart::mouseReleaseEvent(QMouseEvent* event)
{
    const bool pressed = std::exchange(m_pressedPixel, std::nullopt).has_value();
    if (const auto band = std::exchange(m_canvas->scene().rubberBand, std::nullopt)) {
        zoomTo(*band);
    } else if (pressed && event->button() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        pick(nearestStop(valueAt(event->position().x())));
    }
}

void Chart::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    resetZoom();
}

void Chart::wheelEvent(QWheelEvent* event)
{
    zoomAround(valueAt(event->position().x()), std::pow(0.75, event->angleDelta().y() / 120.0));
}

void Chart::keyPressEvent(QKeyEvent* event)
{
    const double centre = selected().value_or(visibleRange().low + visibleRange().size() / 2);
    switch (event->key()) {
    case Qt::Key_Left:
        return step(-1);
    case Qt::Key_Right:
        return step(1);
    case Qt::Key_Home:
        return pick(nearestStop(m_whole.low));
    case Qt::Key_End:
        return pick(nearestStop(m_whole.high));
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoomAround(centre, 0.5);
    case Qt::Key_Minus:
        return zoomAround(centre, 2);
    case Qt::Key_F:
        return resetZoom();
    default:
        QWidget::keyPressEvent(event);
    }
}

void Chart::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu(this);
    menu.addAction(tr("Show all"), this, &Chart::resetZoom)->setEnabled(visibleRange() != m_whole);
    menu.addAction(tr("Save as PNG…"), this, &Chart::saveAsPicture);
    menu.exec(event->globalPos());
}

double Chart::valueAt(double pixel) const
{
    const QRectF area = m_canvas->plotArea();
    return visibleRange().low + (pixel - area.left()) / std::max(area.width(), 1.0) * visibleRange().size();
}

std::optional<double> Chart::nearestStop(double x) const
{
    if (m_stops.empty()) {
        return std::nullopt;
    }
    const auto next = std::ranges::lower_bound(m_stops, x);
    const bool before = next == m_stops.end() || (next != m_stops.begin() && x - next[-1] < *next - x);
    return before ? next[-1] : *next;
}

QString Chart::describe(double x) const
{
    const ChartData& shown = data();
    if (shown.describe) {
        return shown.describe(x);
    }
    const auto line = [](const QString& name, double value) {
        return name.isEmpty() ? chartNumber(value) : QStringLiteral("%1: %2").arg(name, chartNumber(value));
    };
    QStringList lines{shown.x.names.isEmpty() ? line(shown.x.title, x) : shown.x.names.value(qRound(x))};
    for (const ChartSeries& series : shown.series) {
        for (const QPointF& point : std::ranges::equal_range(series.points, x, {}, &QPointF::x)) {
            lines.append(line(series.name.isEmpty() ? shown.y.title : series.name, point.y()));
        }
    }
    return lines.mid(0, 8).join(u'\n');
}

void Chart::hover(std::optional<double> x)
{
    m_canvas->scene().hovered = x;
    m_canvas->scene().hoverText = x ? describe(*x) : QString();
    m_canvas->viewport()->update();
    emit hovered(x);
}

void Chart::pick(std::optional<double> x)
{
    if (x) {
        setSelected(x);
        hover(x);
        setAccessibleDescription(hoverText());
        emit picked(*x);
    }
}

void Chart::step(int direction)
{
    const std::optional<double> from = nearestStop(selected().value_or(m_whole.low));
    if (from) {
        const auto index = std::ranges::lower_bound(m_stops, *from) - m_stops.begin() + (selected() ? direction : 0);
        pick(m_stops[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(m_stops) - 1)]);
    }
}

void Chart::zoomAround(double x, double factor)
{
    const ChartRange range = visibleRange();
    zoomTo({x - (x - range.low) * factor, x + (range.high - x) * factor});
}

} // namespace assay::ui
