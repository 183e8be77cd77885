// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/curves.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

/// Calls `visit(x, cell)` for the finest cells that have been read, each at the column of its worst pair.
void forEachCurvePoint(const LayerInspection& inspection,
                       const std::function<void(double, const compare::Cell&)>& visit)
{
    const QRectF fine = inspection.detail() ? windowOf(*inspection.detail()) : QRectF();
    for (const auto* slice : {&inspection.overview(), &inspection.detail()}) {
        for (int column = 0; *slice && column < (*slice)->columns; ++column) {
            const compare::Cell& cell = (*slice)->at(0, column);
            const auto x = double(inspection.placeOf(cell.worst.index).column);
            if (!cell.leftOut && (slice == &inspection.detail() || x < fine.left() || x >= fine.right())) {
                visit(x, cell);
            }
        }
    }
}

ChartData curvesOf(const LayerInspection& inspection, const std::vector<Pane>& panes)
{
    ChartData data{.x = {.wholeNumbers = true, .min = -0.5, .max = double(inspection.columns()) - 0.5}};
    data.markers = {{qs("NaN"), {}, ChartMarkers::Shape::Diamond, ChartColor::Fourth},
                    {qs("Inf"), {}, ChartMarkers::Shape::TriangleUp, ChartColor::Error}};
    for (const Pane pane : panes) {
        const std::array inks{ChartColor::Third, ChartColor::Second, ChartColor::First};
        const std::array styles{ChartSeries::Style::Line, ChartSeries::Style::DashedLine, ChartSeries::Style::Bars};
        ChartSeries& series = data.series.emplace_back(
            ChartSeries{paneName(pane), {}, styles.at(std::size_t(pane)), inks.at(std::size_t(pane))});
        if (pane == Pane::Reference && inspection.showsOwnError()) {
            series.name = QObject::tr("Expected");
        }
        if (pane == Pane::Difference) {
            series.name = QObject::tr("Difference (%1)").arg(modeName(inspection.mode()).toLower());
        } else if (inspection.columns() == 1) {
            series.style = ChartSeries::Style::Bars;
        }
        forEachCurvePoint(inspection, [&](double x, const compare::Cell& cell) {
            const double value = valueOf(cell, pane);
            series.points.emplace_back(x, value);
            if (!std::isfinite(value)) {
                data.markers[std::isnan(value) ? 0 : 1].marks.push_back({x, value});
            }
        });
    }
    // The readout below the curves says what is under the pointer.
    data.describe = [](double) { return QString(); };
    return data;
}

} // namespace

Curves::Curves(LayerInspection& inspection, const Colouring& colouring)
    : m_inspection(inspection), m_colouring(colouring), m_values(new Chart), m_difference(new Chart)
{
    setLayout(column({m_values, m_difference}));
    layout()->setSpacing(0);
    m_values->setAccessibleName(tr("Values"));
    m_difference->setAccessibleName(tr("Differences"));
    for (Chart* chart : {m_values, m_difference}) {
        chart->setFocusPolicy(Qt::NoFocus);
        chart->setContextMenuPolicy(Qt::NoContextMenu);
        chart->setMinimumHeight(90);
        connect(chart, &Chart::zoomed, this, &Curves::zoomTo);
        connect(chart, &Chart::picked, this, [this](double x) { m_inspection.pick({0, std::int64_t(x)}); });
        connect(chart, &Chart::hovered, this, [this](std::optional<double> x) {
            const compare::Cell* cell = x ? m_inspection.finestCell({0, std::int64_t(*x)}) : nullptr;
            emit hovered(cell ? std::optional(*cell) : std::nullopt);
        });
    }
    connect(&colouring, &Colouring::changed, this, &Curves::refresh);
    connect(&inspection, &LayerInspection::pickChanged, this, &Curves::showPick);
}

void Curves::refresh()
{
    if (!m_inspection.overview() || m_inspection.plane().rowAxis) {
        return;
    }
    std::vector<Pane> sides = m_colouring.panes();
    m_difference->setVisible(std::erase(sides, Pane::Difference) > 0);
    m_values->setVisible(!sides.empty());
    if (m_colouring.flipped() && sides.size() == 2) {
        sides = {Pane::Candidate};
    }
    m_values->setData(curvesOf(m_inspection, sides));
    m_difference->setData(curvesOf(m_inspection, {Pane::Difference}));
    if (std::exchange(m_length, m_inspection.columns()) != m_inspection.columns()) {
        fit();
    } else {
        zoomTo(m_values->visibleRange());
    }
}

void Curves::fit()
{
    m_values->resetZoom();
    m_difference->resetZoom();
}

void Curves::zoomBy(double factor)
{
    const double half = m_values->visibleRange().size() / factor / 2;
    const auto centre = double(m_inspection.picked().value_or(Place()).column);
    zoomTo({centre - half, centre + half});
}

void Curves::zoomTo(ChartRange range)
{
    for (Chart* chart : {m_values, m_difference}) {
        const QSignalBlocker quiet(chart);
        chart->zoomTo(range);
    }
    const ChartRange shown = m_values->visibleRange();
    const auto& overview = m_inspection.overview();
    if (overview && overview->columnStep > 1 && shown.size() < double(m_inspection.columns())) {
        const auto first = std::max<std::int64_t>(std::int64_t(shown.low) - 1, 0);
        m_inspection.readDetail({}, {first, std::int64_t(shown.size()) + 4, 4096});
    }
}

void Curves::showPick()
{
    if (const auto picked = m_inspection.picked(); picked && !m_inspection.plane().rowAxis) {
        m_values->setSelected(double(picked->column));
        m_difference->setSelected(double(picked->column));
    }
}

} // namespace assay::ui::featuremaps
