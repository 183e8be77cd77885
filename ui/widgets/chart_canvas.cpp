// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/chart_canvas.h"

#include "ui/widgets/chart_overlay.h"
#include "ui/widgets/short_names.h"

#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QLineSeries>

#include <cmath>

namespace assay::ui {

ChartCanvas::ChartCanvas(QWidget* parent) : QChartView(parent), m_axisX(new QCategoryAxis), m_axisY(new QCategoryAxis)
{
    setRenderHint(QPainter::Antialiasing);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFocusPolicy(Qt::NoFocus);
    setAcceptDrops(false);
    setViewportUpdateMode(FullViewportUpdate);
    chart()->legend()->hide();
    chart()->setBackgroundRoundness(0);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->addAxis(m_axisX, Qt::AlignBottom);
    chart()->addAxis(m_axisY, Qt::AlignLeft);
    for (QCategoryAxis* axis : {m_axisX, m_axisY}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
    }
}

void ChartCanvas::refresh()
{
    chart()->setBackgroundBrush(palette().base());
    const ChartRange labelled = refreshRangeOfY();
    const ChartAxis& x = m_scene.data.x;
    const std::vector<ChartTick> ticks = x.names.isEmpty() ? chartTicks(x, m_scene.x, width() / 70) : namedTicks();
    // Half of the last number may reach past the end of the axis.
    const int overhang =
        ticks.empty() || !x.names.isEmpty() ? 0 : fontMetrics().horizontalAdvance(ticks.back().label) / 2;
    chart()->setMargins({4, fontMetrics().height() + 10, std::max(16, overhang + 6), 2});
    refreshAxis(m_axisX, x, m_scene.x, ticks);
    refreshAxis(m_axisY, m_scene.data.y, m_scene.y,
                chartTicks(m_scene.data.y, labelled, std::min((height() - 60) / 20, 10)));
    refreshLines();
    chart()->layout()->activate();
    viewport()->update();
}

std::vector<ChartTick> ChartCanvas::namedTicks() const
{
    for (int most = std::max(width() / 45, 1);; most = most * 3 / 4) {
        std::vector<ChartTick> ticks = chartTicks(m_scene.data.x, m_scene.x, most);
        QStringList names;
        std::ranges::transform(ticks, std::back_inserter(names), &ChartTick::label);
        const int room = std::max(40, (width() - 90) / std::max(1, int(ticks.size())) - 8);
        QSet<QString> shown;
        for (ChartTick& tick : ticks) {
            tick.label = shortenedAmong(tick.label, names, fontMetrics(), room);
            shown.insert(tick.label);
        }
        names.removeDuplicates();
        if (shown.size() == names.size() || most <= 1) {
            return ticks;
        }
    }
}

ChartRange ChartCanvas::refreshRangeOfY()
{
    bool above = false;
    bool below = false;
    for (const ChartMarkers& markers : m_scene.data.markers) {
        for (const ChartMarkers::Mark& mark : markers.marks) {
            const double position = chartPosition(m_scene.data.y, mark.y);
            if (!std::isfinite(position)) {
                (position < 0 ? below : above) = true;
            }
        }
    }
    const ChartRange data = chartRangeOfY(m_scene.data, m_scene.x);
    const double perPixel = data.size() / std::max(height() - 110, 30);
    m_scene.y = {data.low - perPixel * (below ? 22 : 6), data.high + perPixel * (above ? 26 : 18)};
    return {data.low - perPixel * 6, data.high + perPixel * (above ? 8 : 18)};
}

void ChartCanvas::refreshAxis(QCategoryAxis* axis, const ChartAxis& settings, ChartRange range,
                              const std::vector<ChartTick>& ticks)
{
    for (const QString& label : axis->categoriesLabels()) {
        axis->remove(label);
    }
    axis->setRange(range.low, range.high);
    axis->setStartValue(range.low - range.size());
    for (const ChartTick& tick : ticks) {
        // Qt Charts reads labels as HTML, and drops one that it has already.
        QString label = tick.label.toHtmlEscaped();
        while (axis->categoriesLabels().contains(label)) {
            label += QChar(0x200B);
        }
        axis->append(label, tick.position);
    }
    const QColor text = chartColor(ChartColor::Muted, palette());
    QColor grid = text;
    grid.setAlpha(45);
    axis->setTitleText(settings.title.toHtmlEscaped());
    axis->setTitleVisible(!settings.title.isEmpty());
    axis->setTitleFont(font());
    axis->setTitleBrush(text);
    axis->setLabelsFont(font());
    axis->setLabelsColor(text);
    axis->setGridLineColor(grid);
    axis->setLinePenColor(grid);
    axis->setGridLineVisible(axis == m_axisY);
    axis->setVisible(!chartIsEmpty(m_scene.data));
}

void ChartCanvas::refreshLines()
{
    std::size_t used = 0;
    for (const ChartSeries& series : m_scene.data.series) {
        if (series.style != ChartSeries::Style::Line && series.style != ChartSeries::Style::DashedLine) {
            continue;
        }
        if (used == m_lines.size()) {
            m_lines.push_back(new QLineSeries);
            chart()->addSeries(m_lines.back());
            m_lines.back()->attachAxis(m_axisX);
            m_lines.back()->attachAxis(m_axisY);
        }
        QList<QPointF> points;
        for (const QPointF& point : thinned(pointsAround(series.points, m_scene.x), 500)) {
            points.append({point.x(), std::clamp(chartPosition(m_scene.data.y, point.y()), -1e300, 1e300)});
        }
        QLineSeries* line = m_lines[used++];
        // A wide pen takes a far slower path through the rasteriser.
        line->setPen(QPen(chartColor(series.color, palette()), points.size() > 300 ? 1 : 1.8,
                          series.style == ChartSeries::Style::Line ? Qt::SolidLine : Qt::DashLine));
        line->replace(points);
    }
    for (; used < m_lines.size(); ++used) {
        m_lines[used]->clear();
    }
    // Attaching a series may have moved the axes.
    m_axisX->setRange(m_scene.x.low, m_scene.x.high);
    m_axisY->setRange(m_scene.y.low, m_scene.y.high);
}

void ChartCanvas::drawForeground(QPainter* painter, const QRectF& /*rect*/)
{
    painter->setFont(font());
    paintChartOverlay(*painter, m_scene, plotArea(), palette());
}

} // namespace assay::ui
