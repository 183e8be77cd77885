// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/stage.h"

#include "ui/featuremaps/layer/curves.h"
#include "ui/featuremaps/layer/heat_maps.h"
#include "ui/featuremaps/layer/range_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/strings.h"

#include <QPainter>
#include <QStackedLayout>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

QWidget* swatch(QRgb ink, const QString& meaning)
{
    QPixmap square(12, 12);
    square.fill(ink);
    return widgetOf(row({new IconLabel(square, 12), plainLabel(meaning)}));
}

bool isSpecial(const compare::Cell& cell)
{
    return !cell.leftOut && (!std::isfinite(cell.reference) || !std::isfinite(cell.difference));
}

} // namespace

Stage::Stage(LayerInspection& inspection, Colouring& colouring)
    : m_inspection(inspection),
      m_colouring(colouring),
      m_maps(new HeatMaps(inspection, colouring)),
      m_curves(new Curves(inspection, colouring)),
      m_message(paragraphLabel({}, TextStyle::Muted)),
      m_valueBar(new RangeBar(colouring, Pane::Reference)),
      m_differenceBar(new RangeBar(colouring, Pane::Difference)),
      m_specials(widgetOf(row({swatch(compare::nanColour, qs("NaN")), swatch(compare::infColour, qs("Inf"))}))),
      m_leftOut(swatch(leftOutColour, tr("Not judged"))),
      m_directions(new ElidedLabel(TextStyle::Muted)),
      m_pages(new QStackedLayout)
{
    setAccessibleName(tr("Values of the layer"));
    setFocusPolicy(Qt::StrongFocus);
    m_message->setAlignment(Qt::AlignCenter);
    m_bars = row({m_valueBar, m_differenceBar});
    QVBoxLayout* page = column();
    page->setSpacing(4);
    page->addWidget(m_maps, 1);
    m_leftOut->setToolTip(tr("Masked on both sides, padding, or outside the slice"));
    m_directions->setObjectName("directions");
    page->addLayout(row({m_directions, nullptr, m_specials, m_leftOut}));
    page->addLayout(m_bars);
    m_mapsPage = widgetOf(page);
    for (QWidget* each : std::initializer_list<QWidget*>{m_message, m_mapsPage, m_curves}) {
        m_pages->addWidget(each);
    }
    QVBoxLayout* margins = column();
    margins->setContentsMargins(gap::small, gap::small, gap::small, gap::small);
    margins->addLayout(m_pages);
    setLayout(margins);
    setMinimumWidth(240);

    m_patience.setSingleShot(true);
    m_patience.setInterval(200);
    connect(&m_patience, &QTimer::timeout, this, [this] {
        m_message->setText(tr("Reading the values…"));
        m_pages->setCurrentWidget(m_message);
    });
    connect(&inspection, &LayerInspection::valuesChanged, this, &Stage::turnPage);
    connect(&colouring, &Colouring::changed, this, &Stage::showLegend);
    connect(m_maps, &HeatMaps::hovered, this, &Stage::hovered);
    connect(m_curves, &Curves::hovered, this, &Stage::hovered);
}

void Stage::turnPage()
{
    if (m_inspection.overview()) {
        m_patience.stop();
        m_pages->setCurrentWidget(showsCurves() ? m_curves : m_mapsPage);
    } else if (!m_inspection.problem().isEmpty()) {
        m_patience.stop();
        m_message->setText(m_inspection.problem());
        m_pages->setCurrentWidget(m_message);
    } else if (!m_patience.isActive()) {
        // Most planes come sooner than a message could be read.
        m_patience.start();
    }
}

void Stage::showLegend()
{
    const std::vector<Pane> panes = m_colouring.panes();
    m_valueBar->setVisible(panes.front() != Pane::Difference);
    m_differenceBar->setVisible(panes.back() == Pane::Difference);
    const auto& slice = m_inspection.overview();
    m_specials->setVisible(slice && std::ranges::any_of(slice->cells, isSpecial));
    m_leftOut->setVisible(slice && std::ranges::any_of(slice->cells, &compare::Cell::leftOut));
    const compare::Plane& plane = m_inspection.plane();
    const bool named = plane.rowAxis && m_inspection.roleOf(*plane.rowAxis) != compare::AxisRole::Row;
    m_directions->setText(
        named ? tr("%1 down, %2 across")
                    .arg(m_inspection.axisName(*plane.rowAxis), m_inspection.axisName(*plane.columnAxis).toLower())
              : QString());
    m_directions->setVisible(named);
}

void Stage::fit()
{
    showsCurves() ? m_curves->fit() : m_maps->fit();
}

void Stage::zoomBy(double factor)
{
    showsCurves() ? m_curves->zoomBy(factor) : m_maps->zoomBy(factor);
}

void Stage::showActualSize()
{
    if (!showsCurves()) {
        m_maps->zoomTo(1);
    }
}

void Stage::toggleCloseUp()
{
    if (!showsCurves()) {
        m_maps->toggleCloseUp();
    }
}

void Stage::fitColours()
{
    if (!showsCurves()) {
        m_colouring.fitTo(m_maps->viewport().window());
    }
}

QString Stage::caption() const
{
    const compare::Plane& plane = m_inspection.plane();
    QStringList index;
    for (int axis = 0; axis < std::ssize(plane.position); ++axis) {
        const bool whole = axis == plane.rowAxis || axis == plane.columnAxis;
        index.append(whole ? qs(":") : QString::number(plane.position[axis]));
    }
    return qs("%1 [%2]").arg(m_inspection.layer() ? qs(m_inspection.layer()->name()) : QString(), index.join(qs(", ")));
}

QImage Stage::toImage()
{
    const QImage values = pictureOf(*m_pages->currentWidget());
    const QSize size = m_pages->currentWidget()->size();
    const int top = fontMetrics().height() + 2 * gap::medium;
    QImage image((size + QSize(2 * gap::medium, top + gap::medium)) * values.devicePixelRatio(), values.format());
    image.setDevicePixelRatio(values.devicePixelRatio());
    image.fill(colour(Colour::Surface));
    QPainter painter(&image);
    painter.setFont(font());
    painter.setPen(colour(Colour::Text));
    painter.drawText(QRect(gap::medium, 0, size.width(), top), Qt::AlignVCenter,
                     fontMetrics().elidedText(caption(), Qt::ElideMiddle, size.width()));
    painter.drawImage(gap::medium, top, values);
    return image;
}

void Stage::resizeEvent(QResizeEvent* /*event*/)
{
    const bool narrow = width() < 2 * m_valueBar->sizeHint().width() + 70;
    m_bars->setDirection(narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_bars->setSpacing(narrow ? 2 : gap::medium);
}

void Stage::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? tint(Colour::Accent, 0.6) : colour(Colour::Line));
    painter.setBrush(colour(Colour::Surface));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

} // namespace assay::ui::featuremaps
