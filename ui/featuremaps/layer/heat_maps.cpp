// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/heat_maps.h"

#include "ui/featuremaps/layer/pane_painter.h"
#include "ui/featuremaps/layer/rulers.h"
#include "ui/widgets/theme.h"

#include <QPainter>
#include <QWheelEvent>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

QPointF middleOf(Place place)
{
    return {double(place.column) + 0.5, double(place.row) + 0.5};
}

/// In a row, in a column or two by two: whichever shows the plane largest. Each has `title` pixels free above it.
std::vector<QRect> paneAreas(QRect room, int count, QSizeF plane, int title)
{
    std::vector<QRect> best;
    double bestScale = 0;
    for (int across = count; across >= 1; --across) {
        const int down = (count + across - 1) / across;
        const QSize pitch((room.width() + gap::small) / across, (room.height() + Ruler::markRoom) / down);
        const QSize size =
            QSize(pitch.width() - gap::small, pitch.height() - title - Ruler::markRoom).expandedTo({1, 1});
        const double scale = std::min(size.width() / plane.width(), size.height() / plane.height());
        if (scale > bestScale * 1.1) {
            bestScale = scale;
            best.clear();
            for (int i = 0; i < count; ++i) {
                best.emplace_back(
                    room.topLeft() + QPoint(i % across * pitch.width(), i / across * pitch.height() + title), size);
            }
        }
    }
    return best;
}

bool isPicture(const LayerInspection& inspection)
{
    using enum compare::AxisRole;
    return std::ranges::all_of(std::array{*inspection.plane().rowAxis, *inspection.plane().columnAxis}, [&](int axis) {
        return inspection.roleOf(axis) == Row || inspection.roleOf(axis) == Column || inspection.roleOf(axis) == Index;
    });
}

compare::Extent extentOver(double from, double to, double pixels)
{
    const auto first = std::int64_t(std::floor(from));
    return {first, std::int64_t(std::ceil(to)) - first, std::clamp(int(pixels) + 2, 2, 768)};
}

} // namespace

HeatMaps::HeatMaps(LayerInspection& inspection, const Colouring& colouring)
    : m_inspection(inspection), m_colouring(colouring)
{
    setAccessibleName(tr("Heat maps"));
    setAccessibleDescription(
        tr("The bars beside the difference are the error of each row and column. Red marks the wrong ones."));
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    connect(&colouring, &Colouring::changed, this, &HeatMaps::arrange);
    connect(&inspection, &LayerInspection::pickChanged, this, qOverload<>(&QWidget::update));
    connect(&inspection, &LayerInspection::examined, this, qOverload<>(&QWidget::update));
    connect(&inspection, &LayerInspection::pickWanted, this, &HeatMaps::revealPick);
}

void HeatMaps::arrange()
{
    if (!m_inspection.overview() || !m_inspection.plane().rowAxis) {
        return;
    }
    const QSizeF plane(double(m_inspection.columns()), double(m_inspection.rows()));
    const int bars = showsProfiles() ? Ruler::markRoom + Ruler::barLength : 0;
    const QMargins rulers(Ruler::tickRoom(fontMetrics(), Qt::Vertical, m_inspection.rows()), 0, bars,
                          Ruler::tickRoom(fontMetrics(), Qt::Horizontal, m_inspection.columns()) + bars);
    const bool stretched = !isPicture(m_inspection);
    m_areas = paneAreas(rect() - rulers, int(m_colouring.panes().size()), stretched ? QSizeF(1, 1) : plane,
                        paneTitleHeight(fontMetrics()));
    m_viewport.setStretched(stretched);
    m_viewport.setPlane(plane);
    m_viewport.setPane(m_areas.front().size());
    viewChanged();
    hover(underMouse() ? std::optional<QPointF>(mapFromGlobal(QCursor::pos())) : std::nullopt);
}

bool HeatMaps::showsProfiles() const
{
    return m_colouring.panes().back() == Pane::Difference;
}

void HeatMaps::viewChanged()
{
    m_images.clear();
    update();
    const auto& overview = m_inspection.overview();
    if (!overview || (m_viewport.fitted() && !m_inspection.detail())) {
        return;
    }
    if (overview->rowStep > 1 || overview->columnStep > 1) {
        const QRectF window = m_viewport.window();
        const QSizeF pixels = m_viewport.toPixels(window).size() * devicePixelRatioF();
        m_inspection.readDetail(extentOver(window.top(), window.bottom(), pixels.height()),
                                extentOver(window.left(), window.right(), pixels.width()));
    }
}

void HeatMaps::fit()
{
    m_viewport.fit();
    viewChanged();
}

void HeatMaps::zoomBy(double factor)
{
    revealPick();
    const auto picked = m_inspection.picked();
    m_viewport.zoomBy(factor, m_viewport.toPixel(picked ? middleOf(*picked) : m_viewport.window().center()));
    viewChanged();
}

void HeatMaps::zoomTo(double scale)
{
    m_viewport.zoomTo(scale, {});
    m_viewport.centreOn(middleOf(m_inspection.picked().value_or(Place())));
    viewChanged();
}

void HeatMaps::toggleCloseUp()
{
    const double readable = readableCellWidth(fontMetrics());
    if (m_viewport.scale() < readable) {
        zoomTo(readable);
    } else {
        fit();
    }
}

void HeatMaps::revealPick()
{
    if (const auto picked = m_inspection.picked(); picked && !m_viewport.window().contains(middleOf(*picked))) {
        m_viewport.centreOn(middleOf(*picked));
        viewChanged();
    }
}

QPoint HeatMaps::positionOf(Place place, int slot) const
{
    const QPointF pixel = m_viewport.toPixel(middleOf(place));
    return m_areas.at(slot).topLeft() + QPoint(int(pixel.x()), int(pixel.y()));
}

void HeatMaps::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const std::vector<Pane> panes = m_colouring.panes();
    m_images.resize(m_areas.size());
    for (std::size_t slot = 0; slot < std::min(panes.size(), m_areas.size()); ++slot) {
        PanePainter pane(painter, m_areas[slot], m_viewport, m_inspection, panes[slot], m_colouring.scale(panes[slot]));
        if (m_images[slot].isNull()) {
            m_images[slot] = pane.image(devicePixelRatioF());
        }
        pane.paint(m_images[slot], m_hovered);
        pane.paintRulers(m_areas[slot].left() == m_areas.front().left(), m_areas[slot].top() == m_areas.back().top(),
                         panes[slot] == Pane::Difference);
    }
}

void HeatMaps::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void HeatMaps::leaveEvent(QEvent* /*event*/)
{
    hover(std::nullopt);
}

void HeatMaps::mousePressEvent(QMouseEvent* event)
{
    m_pressed = event->button() == Qt::RightButton ? std::nullopt : std::optional(event->position());
}

void HeatMaps::mouseMoveEvent(QMouseEvent* event)
{
    if (m_pressed && (m_dragging || (event->position() - *m_pressed).manhattanLength() > 4)) {
        m_dragging = true;
        m_viewport.panBy(event->position() - *m_pressed);
        m_pressed = event->position();
        viewChanged();
    }
    hover(event->position());
}

void HeatMaps::mouseReleaseEvent(QMouseEvent* event)
{
    if (const compare::Cell* cell = cellUnder(event->position()); cell && m_pressed && !m_dragging) {
        m_inspection.pick(m_inspection.placeOf(cell->worst.index));
    }
    m_pressed.reset();
    m_dragging = false;
}

void HeatMaps::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    toggleCloseUp();
}

void HeatMaps::wheelEvent(QWheelEvent* event)
{
    if (const auto pixel = inPane(event->position())) {
        m_viewport.zoomBy(std::pow(1.3, event->angleDelta().y() / 120.0), *pixel);
        viewChanged();
        hover(event->position());
    }
}

void HeatMaps::hover(std::optional<QPointF> position)
{
    const compare::Cell* cell = position ? cellUnder(*position) : nullptr;
    m_hovered = cell ? std::optional(m_inspection.placeOf(cell->worst.index)) : std::nullopt;
    emit hovered(cell ? std::optional(*cell) : std::nullopt);
    update();
}

std::optional<QPointF> HeatMaps::inPane(QPointF position) const
{
    for (const QRect& area : m_areas) {
        if (QRectF(area).contains(position)) {
            return position - area.topLeft();
        }
    }
    return std::nullopt;
}

const compare::Cell* HeatMaps::cellUnder(QPointF position) const
{
    const auto pixel = inPane(position);
    if (!pixel) {
        return nullptr;
    }
    const QPointF point = m_viewport.toPlane(*pixel + QPointF(0.5, 0.5));
    const Place place{std::int64_t(std::floor(point.y())), std::int64_t(std::floor(point.x()))};
    return m_viewport.window().contains(point) ? m_inspection.finestCell(place) : nullptr;
}

} // namespace assay::ui::featuremaps
