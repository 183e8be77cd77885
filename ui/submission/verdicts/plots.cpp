// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/plots.h"

#include "core/submission/details.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

ChartData latencyChart(const LatencyCurve& curve)
{
    ChartData chart{.x = {.title = QObject::tr("Percentile")}, .y = {.min = 0, .max = curve.limitMs}};
    ChartSeries line{.name = QObject::tr("%1 (ms)").arg(qs(curve.name))}; // Too long for the side of a low chart.
    ChartMarkers dots{.color = ChartColor::First};
    // Percentiles crowd towards 100, so each gets a place of its own.
    for (const auto& point : curve.points) {
        const auto place = static_cast<double>(line.points.size());
        const bool isLimited = curve.limitMs && point.percentile == curve.limitPercentile;
        chart.x.names.append(numberText(point.percentile));
        line.points.emplace_back(place, point.milliseconds);
        dots.marks.push_back({place, point.milliseconds, isLimited ? numberText(point.milliseconds, "ms") : QString()});
    }
    chart.series = {line};
    chart.markers = {dots};
    if (curve.limitMs) {
        chart.limits = {{*curve.limitMs, QObject::tr("Limit at percentile %1: %2")
                                             .arg(numberText(curve.limitPercentile), numberText(curve.limitMs, "ms"))}};
    }
    chart.describe = [points = curve.points](double place) {
        const auto& point = points.at(static_cast<std::size_t>(place));
        return QObject::tr("Percentile %1\n%2").arg(numberText(point.percentile), numberText(point.milliseconds, "ms"));
    };
    return chart;
}

} // namespace

std::vector<ChartData> latencyCharts(const Submission& submission, const ResultRecord& result)
{
    std::vector<ChartData> charts;
    for (const LatencyCurve& curve : latencyCurves(submission, result)) {
        charts.push_back(latencyChart(curve));
    }
    if (charts.empty()) {
        charts.push_back({.emptyText = QObject::tr("This result has no log that gives latency percentiles.")});
    }
    return charts;
}

std::vector<ChartData> powerCharts(const Submission& submission, const ResultRecord& result)
{
    const auto trace = powerTrace(submission, result);
    if (!trace) {
        return {{.emptyText = qs(trace.error().message())}};
    }
    ChartData chart{.x = {.title = QObject::tr("Seconds from the start of the measured window")},
                    .y = {.min = 0},
                    .series = {{.name = QObject::tr("Power (W)")}},
                    .bands = {{0, trace->windowSeconds, QObject::tr("Measured window")}},
                    .emptyText = QObject::tr("The power log has no samples.")};
    for (const auto& sample : trace->samples) {
        chart.series.front().points.emplace_back(sample.seconds, sample.watts);
    }
    if (trace->meanWatts) {
        chart.limits = {{*trace->meanWatts, QObject::tr("Mean: %1").arg(numberText(trace->meanWatts, "W")),
                         ChartColor::Second, 0, trace->windowSeconds}};
    }
    return {chart};
}

PlotsPage::PlotsPage(Source source) : m_source(source), m_charts(new ChartStack(Qt::Vertical))
{
    setLayout(column({m_charts}));
}

void PlotsPage::showResult(const SnapshotPtr& snapshot, const ResultRecord& result)
{
    m_reading.start(
        [snapshot, result = &result, source = m_source](Progress&) { return source(snapshot->submission, *result); },
        [this](Result<std::vector<ChartData>> charts) {
            m_charts->showCharts(charts ? std::move(*charts)
                                        : std::vector<ChartData>{{.emptyText = qs(charts.error().message())}});
        });
}

ChartStack::ChartStack(Qt::Orientation orientation)
{
    setLayout(orientation == Qt::Vertical ? static_cast<QLayout*>(column()) : row());
}

void ChartStack::showCharts(std::vector<ChartData> charts, std::optional<double> selected)
{
    while (m_charts.size() < charts.size()) {
        layout()->addWidget(m_charts.emplace_back(new Chart));
        connect(m_charts.back(), &Chart::picked, this, &ChartStack::picked);
    }
    for (std::size_t i = 0; i < m_charts.size(); ++i) {
        m_charts[i]->setVisible(i < charts.size());
        if (i < charts.size()) {
            m_charts[i]->setAccessibleName(charts[i].series.empty() ? charts[i].emptyText
                                                                    : charts[i].series.front().name);
            m_charts[i]->setData(std::move(charts[i]));
            m_charts[i]->setSelected(selected);
            m_charts[i]->resetZoom();
        }
    }
}

} // namespace assay::ui::submission
