// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/trend_chart.h"

namespace assay::ui::coverage {

ChartData trendChart(const ShownSets& sets)
{
    constexpr std::size_t mostPoints = 1000;
    ChartData chart{.x = {.title = QObject::tr("Operators read"), .wholeNumbers = true, .min = 0},
                    .y = {.title = QObject::tr("Share covered"), .min = 0},
                    .emptyText = QObject::tr("The trends appear as models are read.")};
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const QString suffix = sets.size() > 1 ? u' ' + setLetter(i) : QString();
        const TrendPoint total = sets[i]->summary().total();
        const ChartColor color = i == 0 ? ChartColor::First : ChartColor::Second;
        ChartSeries vertex{QObject::tr("Score%1: %2").arg(suffix, QString::number(total.vertex, 'f', 4)),
                           {{0, 0}},
                           ChartSeries::Style::Line,
                           color};
        ChartSeries edge{QObject::tr("Pairs%1: %2").arg(suffix, QString::number(total.edge, 'f', 4)),
                         {{0, 0}},
                         ChartSeries::Style::DashedLine,
                         color};
        // Neither measure ever falls, so leaving points out hides no spike.
        const auto& trend = sets[i]->summary().trend;
        const std::size_t step = trend.size() / mostPoints + 1;
        for (std::size_t at = (trend.size() - 1) % step; at < trend.size(); at += step) {
            vertex.points.emplace_back(double(trend[at].operators), trend[at].vertex);
            edge.points.emplace_back(double(trend[at].operators), trend[at].edge);
        }
        chart.series.push_back(std::move(vertex));
        chart.series.push_back(std::move(edge));
    }
    return chart;
}

} // namespace assay::ui::coverage
