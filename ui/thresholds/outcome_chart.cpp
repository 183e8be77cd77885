// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/outcome_chart.h"

#include "ui/widgets/strings.h"

#include <QObject>

#include <cmath>

namespace assay::ui::thresholds {
namespace {

QString hoverLines(const QString& label, const Outcome& outcome)
{
    if (!outcome.measured) {
        return QObject::tr("%1\nmissing; limit %2").arg(label, qs(outcome.limit.limitText()));
    }
    return QObject::tr("%1\n%2; limit %3\n%4 %5")
        .arg(label, qs(outcome.measuredText()), qs(outcome.limit.limitText()), qs(statusName(outcome.status)),
             qs(outcome.marginText()));
}

QString limitCaption(const std::vector<Outcome>& outcomes)
{
    const auto rising =
        std::ranges::count_if(outcomes, [](const Outcome& outcome) { return higherIsBetter(outcome.limit.passesIf); });
    if (rising == 0) {
        return QObject::tr("Limit: stay below");
    }
    return rising == std::ssize(outcomes) ? QObject::tr("Limit: stay above") : QObject::tr("Limit");
}

} // namespace

ChartData outcomeChart(const Table& table, const std::vector<Outcome>& outcomes)
{
    ChartData chart{.emptyText = QObject::tr("Measurements appear here beside their limits.")};
    if (std::ranges::none_of(outcomes, [](const auto& outcome) { return outcome.measured.has_value(); })) {
        return chart;
    }
    chart.y = {.title = QObject::tr("Percent of the limit"), .min = 0, .max = 110};
    ChartSeries passing{QObject::tr("Passes"), {}, ChartSeries::Style::Bars, ChartColor::Good};
    ChartSeries failing{{}, {}, ChartSeries::Style::Bars, ChartColor::Error};
    ChartMarkers failures{QObject::tr("Fails"), {}, ChartMarkers::Shape::Cross, ChartColor::Error};
    ChartMarkers missing{QObject::tr("Missing"), {}, ChartMarkers::Shape::Ring, ChartColor::Muted};
    QStringList hover;
    for (const auto& outcome : outcomes) {
        const QPointF point(double(hover.size()), outcome.percentOfLimit().value_or(NAN));
        chart.x.names.append(qs(table.labelOf(outcome.limit)));
        hover.append(hoverLines(chart.x.names.last(), outcome));
        if (outcome.status == Standing::Missing) {
            missing.marks.push_back({point.x(), 0});
        } else if (outcome.status == Standing::Pass) {
            passing.points.push_back(point);
        } else {
            failing.points.push_back(point);
            failures.marks.push_back({point.x(), point.y(), QObject::tr("margin %1").arg(qs(outcome.marginText()))});
        }
    }
    chart.series = {passing, failing};
    chart.markers = {failures, missing};
    std::erase_if(chart.series, [](const ChartSeries& series) { return series.points.empty(); });
    std::erase_if(chart.markers, [](const ChartMarkers& markers) { return markers.marks.empty(); });
    chart.limits = {{100, limitCaption(outcomes), ChartColor::Muted}};
    chart.describe = [hover](double x) { return hover.value(std::lround(x)); };
    return chart;
}

} // namespace assay::ui::thresholds
