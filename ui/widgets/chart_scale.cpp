// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/chart_scale.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace assay::ui {
namespace {

/// Grows to hold the finite values that it is given.
class Extent {
public:
    void add(double value)
    {
        if (std::isfinite(value)) {
            // Keeps the size of the range finite.
            value = std::clamp(value, -1e300, 1e300);
            m_low = std::min(m_low, value);
            m_high = std::max(m_high, value);
        }
    }

    ChartRange range() const
    {
        if (m_low > m_high) {
            return {};
        }
        if (m_high - m_low > 1e-11 * std::abs(m_high) && m_high - m_low > 1e-290) {
            return {m_low, m_high};
        }
        const double half = std::abs(m_high) < 1e-280 ? 1 : std::abs(m_high) / 10;
        return {m_low == 0 ? 0 : m_low - half, m_high + half};
    }

private:
    double m_low = std::numeric_limits<double>::infinity();
    double m_high = -std::numeric_limits<double>::infinity();
};

double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

std::vector<double> multiples(double step, ChartRange range)
{
    std::vector<double> values;
    const double first = std::ceil(range.low / step - 1e-9);
    for (int i = 0; i < 100 && (first + i) * step <= range.high + step * 1e-9; ++i) {
        values.push_back((first + i) * step + 0.0);
    }
    return values;
}

/// About `count` round values, and at least two, since one alone gives no scale.
std::vector<double> linearTicks(ChartRange range, int count, double leastStep)
{
    const auto ticksFor = [&](int parts) {
        return multiples(std::max(leastStep, roundStep(range.size() / parts)), range);
    };
    std::vector<double> values = ticksFor(count);
    // Five parts always hold two.
    while (values.size() < 2 && count < 6) {
        values = ticksFor(++count);
    }
    return values;
}

std::vector<double> logarithmicTicks(ChartRange range, int count)
{
    if (range.size() < 1) {
        const ChartRange values{std::pow(10, range.low), std::pow(10, range.high)};
        return multiples(roundStep(values.size() / count), values);
    }
    std::vector<double> values;
    const bool between = range.size() * 3 <= count || range.size() < 2;
    for (const double power : multiples(std::ceil(range.size() / count), {range.low - 1, range.high})) {
        for (const double factor : {1.0, 2.0, 5.0}) {
            if ((factor == 1 || between) && range.holds(power + std::log10(factor))) {
                values.push_back(factor * std::pow(10, power));
            }
        }
    }
    return values;
}

bool hasBars(const ChartData& data)
{
    return std::ranges::any_of(data.series, [](const auto& one) { return one.style == ChartSeries::Style::Bars; });
}

double leastGap(std::span<const double> stops)
{
    double least = stops.size() > 1 ? INFINITY : 1;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        least = std::min(least, stops[i] - stops[i - 1]);
    }
    return least;
}

} // namespace

double chartPosition(const ChartAxis& axis, double value)
{
    return axis.logarithmic ? std::log10(value < 0 ? 0 : value) : value;
}

std::vector<double> chartStops(const ChartData& data)
{
    std::vector<double> stops;
    for (const ChartSeries& series : data.series) {
        for (const QPointF& point : series.points) {
            stops.push_back(point.x());
        }
    }
    for (const ChartMarkers& markers : data.markers) {
        for (const ChartMarkers::Mark& mark : markers.marks) {
            stops.push_back(mark.x);
        }
    }
    std::erase_if(stops, [](double x) { return !std::isfinite(x); });
    std::ranges::sort(stops);
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    return stops;
}

ChartRange chartRangeOfX(const ChartData& data, std::span<const double> stops)
{
    Extent extent;
    if (!stops.empty()) {
        const double room = !data.x.names.isEmpty() ? 0.5 : (hasBars(data) ? leastGap(stops) / 2 : 0);
        extent.add(stops.front() - room);
        extent.add(stops.back() + room);
    }
    for (const ChartBand& band : data.bands) {
        extent.add(band.fromX);
        extent.add(band.toX);
    }
    extent.add(data.x.min.value_or(NAN));
    extent.add(data.x.max.value_or(NAN));
    const ChartRange range = extent.range();
    return {range.low - range.size() / 100, range.high + range.size() / 100};
}

ChartRange chartRangeOfY(const ChartData& data, ChartRange x)
{
    Extent extent;
    const auto add = [&](double value) { extent.add(chartPosition(data.y, value)); };
    for (const ChartSeries& series : data.series) {
        for (const QPointF& point : pointsAround(series.points, x)) {
            add(point.y());
        }
    }
    for (const ChartMarkers& markers : data.markers) {
        for (const ChartMarkers::Mark& mark : markers.marks) {
            add(x.holds(mark.x) ? mark.y : NAN);
        }
    }
    for (const ChartLimit& limit : data.limits) {
        add(limit.y);
    }
    add(hasBars(data) ? 0 : NAN);
    add(data.y.min.value_or(NAN));
    add(data.y.max.value_or(NAN));
    return extent.range();
}

QString chartNumber(double value, int digits)
{
    const double size = std::abs(value);
    if (size != 0 && (size < 1e-4 || size >= 1e9)) {
        return QString::number(value, 'g', digits);
    }
    return QString::fromStdString(formatNumber(value, digits));
}

std::vector<ChartTick> chartTicks(const ChartAxis& axis, ChartRange range, int count)
{
    count = std::max(count, 2);
    const double least = axis.wholeNumbers || !axis.names.isEmpty() ? 1 : 0;
    const std::vector<double> values =
        axis.logarithmic ? logarithmicTicks(range, count) : linearTicks(range, count, least);
    std::vector<ChartTick> ticks;
    for (const double value : values) {
        if (axis.wholeNumbers && value != std::floor(value)) {
            continue;
        }
        if (axis.names.isEmpty()) {
            ticks.push_back({chartPosition(axis, value), chartNumber(value, 13)});
        } else if (value >= 0 && value < double(axis.names.size())) {
            ticks.push_back({value, axis.names[qsizetype(value)]});
        }
    }
    return ticks;
}

std::span<const QPointF> pointsAround(std::span<const QPointF> points, ChartRange x)
{
    const auto first = std::ranges::lower_bound(points, x.low, {}, &QPointF::x);
    const auto last = std::ranges::upper_bound(points, x.high, {}, &QPointF::x);
    return {first == points.begin() ? first : first - 1, last == points.end() ? last : last + 1};
}

std::vector<QPointF> thinned(std::span<const QPointF> points, std::size_t buckets)
{
    if (points.size() <= 2 * buckets + 2) {
        return {points.begin(), points.end()};
    }
    std::vector<QPointF> kept{points.front()};
    const auto inner = points.subspan(1, points.size() - 2);
    for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
        const std::size_t from = inner.size() * bucket / buckets;
        const auto run = inner.subspan(from, inner.size() * (bucket + 1) / buckets - from);
        const auto [lowest, highest] = std::ranges::minmax_element(run, {}, &QPointF::y);
        kept.push_back(*std::min(lowest, highest));
        kept.push_back(*std::max(lowest, highest));
    }
    kept.push_back(points.back());
    return kept;
}

} // namespace assay::ui
