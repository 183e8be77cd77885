// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/density_plot.h"

#include "core/base/text.h"
#include "ui/featuremaps/layer/colouring.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/strings.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace assay::ui::featuremaps {

DensityPlot::DensityPlot()
{
    setAccessibleName(tr("Density"));
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addCommand(this, tr("Save as PNG…"), {}, {}, [this] { savePicture(this, pictureOf(*this), accessibleName()); });
}

void DensityPlot::setDensity(compare::Density density, const QString& emptyText)
{
    m_density = std::move(density);
    m_emptyText = emptyText;
    update();
}

QRect DensityPlot::plotArea() const
{
    const int line = fontMetrics().height() + 4;
    return rect().adjusted(line + 2, gap::small, -gap::small, -line - 2);
}

QImage DensityPlot::picture() const
{
    QImage image(m_density.bins, m_density.bins, QImage::Format_ARGB32);
    const double most = std::log1p(double(std::ranges::max(m_density.counts)));
    for (int y = 0; y < m_density.bins; ++y) {
        for (int x = 0; x < m_density.bins; ++x) {
            const auto count = double(m_density.at(x, m_density.bins - 1 - y));
            // The end of the map that is closest to the background is left out, so that a lone pair shows.
            const double fraction = 0.3 + 0.7 * std::log1p(count) / most;
            const QRgb ink = compare::colourAt(compare::ColourMap::Viridis, isDarkTheme() ? fraction : 1 - fraction);
            image.setPixel(x, y, count > 0 ? ink : 0);
        }
    }
    return image;
}

void DensityPlot::paintAxes(QPainter& painter) const
{
    const QRect area = plotArea();
    const int line = fontMetrics().height() + 4;
    const auto label = [&](const QRect& strip, Pane pane) {
        painter.setPen(colour(Colour::Muted));
        painter.drawText(strip, Qt::AlignVCenter, numberText(m_density.range.low, 2));
        painter.drawText(strip, Qt::AlignVCenter | Qt::AlignRight, numberText(m_density.range.high, 2));
        painter.setPen(colour(pane == Pane::Reference ? Colour::Reference : Colour::Candidate));
        painter.drawText(strip, Qt::AlignCenter, paneName(pane));
    };
    label({area.left(), area.bottom() + 1, area.width(), line}, Pane::Reference);
    painter.translate(area.left() - line, area.bottom());
    painter.rotate(-90);
    label({0, 0, area.height(), line}, Pane::Candidate);
}

void DensityPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    painter.setPen(colour(Colour::Muted));
    if (m_density.counts.empty()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_emptyText);
        return;
    }
    const QRect area = plotArea();
    painter.drawImage(area, picture());
    painter.setPen(colour(Colour::Line));
    painter.drawRect(area);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour(Colour::Muted), 1, Qt::DashLine));
    painter.drawLine(QRectF(area).bottomLeft(), QRectF(area).topRight());
    paintAxes(painter);
}

QString DensityPlot::describe(QPoint position) const
{
    const QRect area = plotArea();
    if (m_density.counts.empty() || !area.contains(position)) {
        return tr("Equal values lie on the dashed line");
    }
    const int x = (position.x() - area.left()) * m_density.bins / area.width();
    const int y = (area.bottom() - position.y()) * m_density.bins / area.height();
    const auto middle = [this](int bin) {
        return numberText(std::lerp(m_density.range.low, m_density.range.high, (bin + 0.5) / m_density.bins), 3);
    };
    return tr("%1 near reference %2, candidate %3").arg(qs(counted(m_density.at(x, y), "pair")), middle(x), middle(y));
}

bool DensityPlot::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), describe(help->pos()), this);
    return true;
}

} // namespace assay::ui::featuremaps
