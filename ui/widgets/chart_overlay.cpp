// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/chart_overlay.h"

#include "ui/widgets/chart_canvas.h"

#include <QPainter>

#include <array>
#include <cmath>
#include <set>

namespace assay::ui {
namespace {

constexpr int spreadAlpha = 80;

QColor translucent(QColor color, int alpha)
{
    color.setAlpha(alpha);
    return color;
}

/// Paints one frame.
class Overlay {
public:
    Overlay(QPainter& painter, const ChartScene& scene, const QRectF& area, const QPalette& palette)
        : m_painter(painter), m_scene(scene), m_data(scene.data), m_area(area), m_palette(palette)
    {
    }

    void paint()
    {
        paintLegend();
        m_painter.setClipRect(m_area.adjusted(-1, -1, 1, 1));
        for (const ChartBand& band : m_data.bands) {
            paintBand(band);
        }
        if (m_scene.rubberBand) {
            paintBand({m_scene.rubberBand->low, m_scene.rubberBand->high});
        }
        paintSpreads();
        paintBars();
        paintPoints();
        paintCursor(m_scene.selected, m_palette.color(QPalette::Text));
        for (const ChartLimit& limit : m_data.limits) {
            paintLimit(limit);
        }
        for (const ChartMarkers& markers : m_data.markers) {
            paintMarkers(markers);
        }
        paintCursor(m_scene.hovered, translucent(color(ChartColor::Muted), 150));
        m_painter.setClipping(false);
        paintHoverText();
    }

private:
    using Shape = ChartMarkers::Shape;
    using Style = ChartSeries::Style;

    QColor color(ChartColor role) const { return chartColor(role, m_palette); }
    double pixelX(double x) const { return m_area.left() + (x - m_scene.x.low) / m_scene.x.size() * m_area.width(); }

    double pixelY(double y) const
    {
        const double position = chartPosition(m_data.y, y);
        if (!std::isfinite(position)) {
            return position < 0 ? m_area.bottom() - 7 : m_area.top() + 7;
        }
        return m_area.bottom() - std::clamp((position - m_scene.y.low) / m_scene.y.size(), -1.0, 2.0) * m_area.height();
    }

    QPointF pixel(QPointF point) const { return {pixelX(point.x()), pixelY(point.y())}; }

    void paintSymbol(Shape shape, QPointF at, const QColor& ink, double r = 4)
    {
        const bool hollow = shape == Shape::Ring || shape == Shape::Cross;
        m_painter.setPen(hollow ? QPen(ink, 1.8) : QPen(Qt::NoPen));
        m_painter.setBrush(hollow ? QBrush() : QBrush(ink));
        const auto polygon = [&](const QList<QPointF>& corners) {
            m_painter.drawPolygon(QPolygonF(corners).translated(at));
        };
        switch (shape) {
        case Shape::Dot:
            return m_painter.drawEllipse(at, r * 0.8, r * 0.8);
        case Shape::Ring:
            return m_painter.drawEllipse(at, r * 1.4, r * 1.4);
        case Shape::Square:
            return m_painter.drawRect(QRectF(at - QPointF(r, r) * 0.75, at + QPointF(r, r) * 0.75));
        case Shape::Diamond:
            return polygon({{0, -r * 1.2}, {r * 1.2, 0}, {0, r * 1.2}, {-r * 1.2, 0}});
        case Shape::TriangleUp:
            return polygon({{0, -r}, {r, r}, {-r, r}});
        case Shape::TriangleDown:
            return polygon({{0, r}, {r, -r}, {-r, -r}});
        case Shape::Cross:
            r *= 0.75;
            m_painter.drawLine(at - QPointF(r, r), at + QPointF(r, r));
            return m_painter.drawLine(at - QPointF(r, -r), at + QPointF(r, -r));
        }
    }

    /// Writes above `at`, or else below it, unless both would cover another label.
    void paintLabel(const QString& text, QPointF at, const QColor& ink)
    {
        if (text.isEmpty()) {
            return;
        }
        const QFontMetrics metrics = m_painter.fontMetrics();
        const QString shown = metrics.elidedText(text, Qt::ElideMiddle, int(m_area.width() / 2));
        QRectF box(0, 0, metrics.horizontalAdvance(shown) + 6, metrics.height());
        box.moveLeft(std::max(m_area.left(), std::min(at.x() - box.width() / 2, m_area.right() - box.width())));
        for (const double top : {at.y() - box.height() - 5, at.y() + 7}) {
            box.moveTop(top);
            const auto covers = [&](const QRectF& other) { return other.intersects(box); };
            if (top >= m_area.top() - 4 && box.bottom() <= m_area.bottom() && std::ranges::none_of(m_labels, covers)) {
                m_labels.push_back(box);
                m_painter.fillRect(box, translucent(m_palette.color(QPalette::Base), 200));
                m_painter.setPen(ink);
                m_painter.drawText(box, Qt::AlignCenter, shown);
                return;
            }
        }
    }

    void paintLegend()
    {
        const QFontMetrics metrics = m_painter.fontMetrics();
        QPointF at(m_area.left() + 8, m_area.top() - metrics.height() / 2.0 - 5);
        const auto hasRoom = [&] { return m_area.right() - at.x() > 4 * metrics.averageCharWidth() + 12; };
        const auto paintName = [&](const QString& name) {
            const int room = int(m_area.right() - at.x());
            const QString shown = metrics.elidedText(name, Qt::ElideRight, room);
            m_painter.setPen(m_palette.color(QPalette::Text));
            m_painter.drawText(QRectF(at.x() + 12, at.y() - 20, room, 40), Qt::AlignVCenter, shown);
            at.rx() += metrics.horizontalAdvance(name) + 36;
        };
        for (const ChartSeries& series : m_data.series) {
            if (series.name.isEmpty() || !hasRoom()) {
                continue;
            }
            if (series.style == Style::Spread) {
                paintSymbol(Shape::Square, at, translucent(color(series.color), spreadAlpha), 7);
            } else if (series.style == Style::Bars || series.style == Style::Points) {
                paintSymbol(series.style == Style::Bars ? Shape::Square : Shape::Dot, at, color(series.color), 5);
            } else {
                m_painter.setPen(
                    QPen(color(series.color), 2, series.style == Style::Line ? Qt::SolidLine : Qt::DotLine));
                m_painter.drawLine(at - QPointF(7, 0), at + QPointF(7, 0));
            }
            paintName(series.name);
        }
        for (const ChartMarkers& markers : m_data.markers) {
            if (!markers.name.isEmpty() && !markers.marks.empty() && hasRoom()) {
                paintSymbol(markers.shape, at, color(markers.color));
                paintName(markers.name);
            }
        }
    }

    void paintBand(const ChartBand& band)
    {
        const QRectF box =
            QRectF(QPointF(pixelX(band.fromX), m_area.top()), QPointF(pixelX(band.toX), m_area.bottom())) & m_area;
        if (!box.isEmpty()) {
            m_painter.fillRect(box, translucent(color(band.color), 34));
            paintLabel(band.label, {box.center().x(), box.top() - 6}, color(band.color));
        }
    }

    void paintSpreads()
    {
        const double width = std::clamp(0.6 * (pixelX(1) - pixelX(0)), 1.0, 12.0);
        for (const ChartSeries& series : m_data.series) {
            if (series.style != Style::Spread) {
                continue;
            }
            std::map<int, ChartRange> spans;
            for (const QPointF& point : pointsAround(series.points, m_scene.x)) {
                const QPointF at = pixel(point);
                ChartRange& span = spans.try_emplace(int(at.x()), ChartRange{at.y(), at.y()}).first->second;
                span = {std::min(span.low, at.y()), std::max(span.high, at.y())};
            }
            for (const auto& [x, span] : spans) {
                m_painter.fillRect(QRectF(x + 0.5 - width / 2, span.low, width, span.size()),
                                   translucent(color(series.color), spreadAlpha));
            }
        }
    }

    /// Bars of different series stand side by side only where they share an x.
    void paintBars()
    {
        std::map<double, std::vector<std::pair<double, ChartColor>>> groups;
        for (const ChartSeries& series : m_data.series) {
            if (series.style == Style::Bars) {
                for (const QPointF& point : thinned(pointsAround(series.points, m_scene.x), 500)) {
                    groups[point.x()].emplace_back(point.y(), series.color);
                }
            }
        }
        double pitch = m_area.width();
        double previous = -pitch;
        for (const auto& [x, bars] : groups) {
            pitch = x == groups.begin()->first ? pitch : std::min(pitch, pixelX(x) - previous);
            previous = pixelX(x);
        }
        const double base = m_data.y.logarithmic ? m_area.bottom() : pixelY(0);
        for (const auto& [x, bars] : groups) {
            const double width = std::clamp(pitch * 0.8 / double(bars.size()), 1.0, 64.0);
            double left = pixelX(x) - width * double(bars.size()) / 2;
            for (const auto& [y, role] : bars) {
                m_painter.fillRect(QRectF(left, pixelY(y), width, base - pixelY(y)).normalized(), color(role));
                left += width;
            }
        }
    }

    void paintPoints()
    {
        for (const ChartSeries& series : m_data.series) {
            const auto points = pointsAround(series.points, m_scene.x);
            const bool sparseLine =
                series.style == Style::Line && !points.empty() &&
                double(points.size() - 1) * 7 <= pixelX(points.back().x()) - pixelX(points.front().x());
            if (series.style == Style::Points || sparseLine) {
                for (const QPointF& point : thinned(points, 500)) {
                    paintSymbol(Shape::Dot, pixel(point), color(series.color),
                                sparseLine || points.size() > 60 ? 3 : 5);
                }
            }
        }
    }

    void paintLimit(const ChartLimit& limit)
    {
        const double left = limit.fromX ? std::max(pixelX(*limit.fromX), m_area.left()) : m_area.left();
        const double right = limit.toX ? std::min(pixelX(*limit.toX), m_area.right()) : m_area.right();
        if (left < right) {
            const double y = pixelY(limit.y);
            m_painter.setPen(QPen(color(limit.color), 1.5, Qt::DashLine));
            m_painter.drawLine(QPointF(left, y), QPointF(right, y));
            paintLabel(limit.label, {limit.fromX ? (left + right) / 2 : left, y + 3}, color(limit.color));
        }
    }

    void paintMarkers(const ChartMarkers& markers)
    {
        // Thousands of marks may fall on the same few pixels.
        std::set<std::pair<int, int>> painted;
        for (const ChartMarkers::Mark& mark : markers.marks) {
            const QPointF at = pixel({mark.x, mark.y});
            if (m_scene.x.holds(mark.x) && painted.emplace(int(at.x() / 3), int(at.y() / 3)).second) {
                paintSymbol(markers.shape, at, color(markers.color));
                paintLabel(mark.label, at, color(markers.color));
            }
        }
    }

    void paintCursor(std::optional<double> x, const QColor& ink)
    {
        if (!x || !m_scene.x.holds(*x)) {
            return;
        }
        m_painter.setPen(QPen(translucent(ink, 130), 1));
        m_painter.drawLine(QPointF(pixelX(*x), m_area.top()), QPointF(pixelX(*x), m_area.bottom()));
        for (const ChartSeries& series : m_data.series) {
            const auto point = std::ranges::lower_bound(series.points, *x, {}, &QPointF::x);
            if (point != series.points.end() && point->x() == *x && series.style != Style::Bars &&
                series.style != Style::Spread) {
                paintSymbol(Shape::Dot, pixel(*point), ink, 4.5);
            }
        }
    }

    void paintHoverText()
    {
        if (!m_scene.hovered || m_scene.hoverText.isEmpty()) {
            return;
        }
        QRectF box({}, m_painter.fontMetrics().size(0, m_scene.hoverText) + QSize(14, 8));
        const double x = pixelX(*m_scene.hovered);
        const bool fitsRight = x + 10 + box.width() <= m_area.right();
        box.moveTopLeft({fitsRight ? x + 10 : std::max(0.0, x - 10 - box.width()), m_area.top()});
        m_painter.setPen(translucent(color(ChartColor::Muted), 120));
        m_painter.setBrush(translucent(m_palette.color(QPalette::Window), 240));
        m_painter.drawRoundedRect(box, 4, 4);
        m_painter.setPen(m_palette.color(QPalette::WindowText));
        m_painter.drawText(box.adjusted(7, 4, 0, 0), 0, m_scene.hoverText);
    }

    QPainter& m_painter;
    const ChartScene& m_scene;
    const ChartData& m_data;
    QRectF m_area;
    const QPalette& m_palette;
    std::vector<QRectF> m_labels;
};

} // namespace

QColor chartColor(ChartColor color, const QPalette& palette)
{
    static constexpr std::array<QRgb, 9> onLight{0x1f6fd0, 0xc76a00, 0x00897b, 0xa8479b, 0x7a6a00,
                                                 0x1a7f37, 0x9a6700, 0xcf222e, 0x5f6873};
    static constexpr std::array<QRgb, 9> onDark{0x62a8ff, 0xf5a340, 0x3fcdb8, 0xe08fd5, 0xd9cb5a,
                                                0x56c271, 0xe0b040, 0xff7b72, 0x9aa4b0};
    return (palette.color(QPalette::Base).lightness() < 128 ? onDark : onLight).at(std::size_t(color));
}

bool chartIsEmpty(const ChartData& data)
{
    return std::ranges::all_of(data.series, [](const ChartSeries& series) { return series.points.empty(); }) &&
           std::ranges::all_of(data.markers, [](const ChartMarkers& markers) { return markers.marks.empty(); });
}

void paintChartOverlay(QPainter& painter, const ChartScene& scene, const QRectF& plotArea, const QPalette& palette)
{
    painter.save();
    if (chartIsEmpty(scene.data)) {
        painter.setPen(chartColor(ChartColor::Muted, palette));
        painter.drawText(plotArea, Qt::AlignCenter | Qt::TextWordWrap, scene.data.emptyText);
    } else {
        Overlay(painter, scene, plotArea, palette).paint();
    }
    painter.restore();
}

} // namespace assay::ui
