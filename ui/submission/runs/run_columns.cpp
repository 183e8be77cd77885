// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/runs/run_columns.h"

#include "core/submission/runs/pile.h"
#include "ui/submission/outline_model.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

#include <QObject>

namespace assay::ui::submission {
namespace {

const ResultRecord& runOf(const OutlineRow& row)
{
    return *row.state().result;
}

/// Two charts stand side by side, and each legend must fit.
QString shortName(const Sweep& sweep)
{
    return qs(sweep.name).replace(qs("Time to first"), qs("First")).replace(qs("Time per output"), qs("Per"));
}

QString runFigure(const OutlineRow& row)
{
    const ResultRecord& run = runOf(row);
    if (run.value || run.accuracy.empty()) {
        return numberText(run.value, run.unit);
    }
    return qs("%1 %2").arg(qs(run.accuracy.front().metric), numberText(run.accuracy.front().value));
}

} // namespace

std::vector<Column<OutlineRow>> runColumns()
{
    return {
        {.title = QObject::tr("Run"),
         .text = [](const OutlineRow& row) { return row.name; },
         .role = [](const OutlineRow& row,
                    int role) { return role == Qt::DecorationRole ? statusIcon(row.state().status) : QVariant(); }},
        {.title = QObject::tr("Verdict"),
         .toolTip = QObject::tr("Best is the best valid run of its benchmark and scenario"),
         .text =
             [](const OutlineRow& row) {
                 return row.state().summary() + (runOf(row).run->best ? QObject::tr(", best") : QString());
             },
         .role =
             [](const OutlineRow& row, int role) {
                 return role != Qt::ForegroundRole ? QVariant()
                        : runOf(row).run->best     ? colour(Colour::Good)
                                                   : statusInk(row.state().status);
             }},
        {.title = QObject::tr("Benchmark"),
         .toolTip = QObject::tr("A question mark means that the log fits several benchmarks"),
         .text =
             [](const OutlineRow& row) {
                 const ResultRecord& run = runOf(row);
                 return qs(run.benchmark.empty() && !run.run->candidates.empty() ? run.run->candidates.front() + "?"
                                                                                 : run.benchmark);
             }},
        {.title = QObject::tr("Scenario"),
         .text =
             [](const OutlineRow& row) { return runOf(row).scenario ? qs(nameOf(*runOf(row).scenario)) : QString(); }},
        {.title = QObject::tr("Mode"), .text = [](const OutlineRow& row) { return qs(runOf(row).run->mode); }},
        {.title = QObject::tr("Result"), .text = runFigure, .number = [](const OutlineRow& row) {
             return runOf(row).value;
         }}};
}

ChartData sweepChart(const Sweep& sweep)
{
    using Shape = ChartMarkers::Shape;
    ChartData chart{.x = {.title = qs(sweep.points.front().run->unit)}, .y = {.min = 0, .max = sweep.limitMs}};
    ChartSeries line{.name = QObject::tr("%1, p%2 (ms)").arg(shortName(sweep), numberText(sweep.percentile))};
    ChartMarkers valid{.color = ChartColor::First};
    ChartMarkers failed{.name = QObject::tr("Failed"), .shape = Shape::Cross, .color = ChartColor::Error};
    ChartMarkers best{.name = QObject::tr("Best"), .shape = Shape::Diamond, .color = ChartColor::Good};
    std::map<double, QStringList> descriptions;
    for (const auto& [run, milliseconds] : sweep.points) {
        const QString figure = numberText(run->value, run->unit);
        line.points.emplace_back(*run->value, milliseconds);
        (run->run->best ? best : run->valid ? valid : failed).marks.push_back({*run->value, milliseconds});
        descriptions[*run->value].append(
            qs("%1: %2\n%3, %4").arg(qs(run->path), qs(nameOf(run->state)), figure, numberText(milliseconds, "ms")));
    }
    chart.series = {line};
    chart.markers = {valid, failed, best};
    std::erase_if(chart.markers, [](const ChartMarkers& each) { return each.marks.empty(); });
    if (sweep.limitMs) {
        chart.limits = {{*sweep.limitMs, QObject::tr("Limit: %1").arg(numberText(sweep.limitMs, "ms"))}};
    }
    chart.describe = [descriptions = std::move(descriptions)](double x) {
        const auto found = descriptions.find(x);
        return found == descriptions.end() ? QString() : found->second.join(u'\n');
    };
    return chart;
}

} // namespace assay::ui::submission
