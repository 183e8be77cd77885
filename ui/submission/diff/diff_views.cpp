// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/diff/diff_views.h"

#include "core/base/text.h"
#include "core/submission/diff/diff_reports.h"
#include "core/submission/layout.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

using ChangeRow = const ResultDiff*;

QIcon changeIcon(const ResultDiff& result)
{
    const double gain = result.gainPercent.value_or(0);
    if (result.change == ChangeKind::Added || result.change == ChangeKind::Removed) {
        return result.change == ChangeKind::Added ? icon("added", Colour::Accent) : icon("close", Colour::Warning);
    }
    if (result.turnedInvalid() || gain == 0) {
        return statusIcon(result.turnedInvalid() ? Status::Error : Status::Neutral);
    }
    return gain > 0 ? icon("gain", Colour::Good) : icon("loss", Colour::Error);
}

Column<ChangeRow> nameColumn(const QString& title, std::string ResultRecord::* name)
{
    return {.title = title, .text = [name](ChangeRow row) { return qs(row->record().*name); }};
}

Column<ChangeRow> valueColumn(const QString& title, const ResultRecord* ResultDiff::* side)
{
    const auto value = [side](ChangeRow row) { return row->*side != nullptr ? (row->*side)->value : std::nullopt; };
    return {.title = title, .text = [value](ChangeRow row) { return numberText(value(row)); }, .number = value};
}

void addFieldLines(std::vector<TextCard::Line>& lines, const std::vector<FieldChange>& fields)
{
    for (const FieldChange& field : fields) {
        lines.push_back({TextCard::Style::Body, qs(changeText(field))});
    }
}

} // namespace

ColumnModel<const ResultDiff*>::Columns resultChangeColumns()
{
    return {
        {.title = QObject::tr("Change"),
         .text = [](ChangeRow row) { return qs(changeText(*row)); },
         .role = [](ChangeRow row, int role) { return role == Qt::DecorationRole ? changeIcon(*row) : QVariant(); }},
        nameColumn(QObject::tr("Submitter"), &ResultRecord::submitter),
        nameColumn(QObject::tr("System"), &ResultRecord::system),
        nameColumn(QObject::tr("Model"), &ResultRecord::model),
        nameColumn(QObject::tr("Scenario"), &ResultRecord::scenarioFolder),
        valueColumn(QObject::tr("Old"), &ResultDiff::before),
        valueColumn(QObject::tr("New"), &ResultDiff::after),
        nameColumn(QObject::tr("Unit"), &ResultRecord::unit),
        {.title = QObject::tr("Gain"),
         .toolTip = QObject::tr("Positive when the result is better, so also when a latency falls"),
         .text = [](ChangeRow row) { return qs(signedPercent(row->gainPercent)); },
         .number = [](ChangeRow row) { return row->gainPercent; },
         .role =
             [](ChangeRow row, int role) {
                 const double gain = row->gainPercent.value_or(0);
                 return role == Qt::ForegroundRole && gain != 0 ? colour(gain > 0 ? Colour::Good : Colour::Error)
                                                                : QVariant();
             }}};
}

ColumnModel<const SystemDiff*>::Columns systemChangeColumns()
{
    using Row = const SystemDiff*;
    const auto fields = [](Row row) {
        return row->fields.empty() ? std::nullopt : std::optional(static_cast<double>(row->fields.size()));
    };
    return {
        {.title = QObject::tr("Paired"), .text = [](Row row) { return qs(pairingText(*row)); }},
        {.title = QObject::tr("Submitter"), .text = [](Row row) { return qs(lastName(leadingNames(row->path(), 2))); }},
        {.title = QObject::tr("Old"), .text = [](Row row) { return qs(lastName(row->before)); }},
        {.title = QObject::tr("New"), .text = [](Row row) { return qs(lastName(row->after)); }},
        {.title = QObject::tr("Fields"),
         .toolTip = QObject::tr("How many fields of its description have changed"),
         .text = [fields](Row row) { return numberText(fields(row)); },
         .number = fields}};
}

ColumnModel<DiffPage::Moved>::Columns movedFindingColumns()
{
    using Row = const DiffPage::Moved&;
    return {{.title = QObject::tr("Change"),
             .text =
                 [](Row row) {
                     return (row.came ? QObject::tr("%1 came") : QObject::tr("%1 went"))
                         .arg(row.finding->isError() ? QObject::tr("error") : QObject::tr("warning"));
                 },
             .role =
                 [](Row row, int role) {
                     return role == Qt::DecorationRole ? statusIcon(row.came ? statusOf(*row.finding) : Status::Good)
                                                       : QVariant();
                 }},
            {.title = QObject::tr("Finding"), .text = [](Row row) { return qs(row.finding->message); }},
            {.title = QObject::tr("Where"), .text = [](Row row) { return qs(shortPath(row.finding->path)); }}};
}

std::vector<TextCard::Line> linesOf(const TreeDiff& diff, const ResultDiff& result)
{
    using Style = TextCard::Style;
    const ResultRecord& record = result.record();
    const SystemDiff& system = diff.systems.at(result.system);
    std::vector<TextCard::Line> lines{
        {Style::Heading, qs(record.model + " " + record.scenarioFolder + ": " + changeText(result))},
        {Style::Muted, qs(record.path)}};
    if (result.before != nullptr && result.after != nullptr) {
        if (result.before->path != record.path) {
            lines.push_back(
                {Style::Muted, QObject::tr("Paired %1 with %2").arg(qs(pairingText(system)), qs(result.before->path))});
        }
        addFieldLines(lines, {{"Result", valueText(*result.before), valueText(record)}});
    } else {
        lines.push_back({Style::Body, qs(valueText(record))});
    }
    addFieldLines(lines, detailsOf(result));
    if (!system.fields.empty()) {
        lines.push_back({Style::Muted, QObject::tr("%1 of its system's description changed: see Systems.")
                                           .arg(qs(counted(system.fields.size(), "field")))});
    }
    return lines;
}

std::vector<TextCard::Line> linesOf(const SystemDiff& system)
{
    using Style = TextCard::Style;
    std::vector<TextCard::Line> lines{{Style::Heading, qs(shortPath(system.path()))}};
    if (system.pairedBy == SystemDiff::PairedBy::Nothing) {
        lines.push_back({Style::Body, (system.before.empty() ? QObject::tr("It was added, with %1.")
                                                             : QObject::tr("It was removed, with %1."))
                                          .arg(qs(counted(system.results, "result")))});
    } else {
        lines.push_back({Style::Muted,
                         QObject::tr("Paired %1 with %2").arg(qs(pairingText(system)), qs(shortPath(system.before)))});
        lines.push_back({Style::Body, system.fields.empty() ? QObject::tr("Its description is the same.") : QString()});
    }
    for (const FieldChange& field : system.fields) {
        lines.push_back({Style::Body, qs(field.name)});
        lines.push_back({Style::Removed, field.before ? qs("− " + *field.before) : QString()});
        lines.push_back({Style::Added, field.after ? qs("+ " + *field.after) : QString()});
    }
    return lines;
}

ChartData gainsChart(const std::vector<const ResultDiff*>& results)
{
    ChartSeries losses{.name = QObject::tr("Worse"), .style = ChartSeries::Style::Bars, .color = ChartColor::Error};
    ChartSeries gains{.name = QObject::tr("Better"), .style = ChartSeries::Style::Bars, .color = ChartColor::Good};
    ChartData chart{.x = {.wholeNumbers = true},
                    .y = {.title = QObject::tr("Gain (%)")},
                    .emptyText = QObject::tr("No result in the table is better or worse than before.")};
    constexpr std::size_t mostNamed = 6;
    QStringList descriptions;
    for (const ResultDiff* result : results) {
        const double gain = result->gainPercent.value_or(0);
        (gain < 0 ? losses : gains).points.emplace_back(static_cast<double>(descriptions.size()), gain);
        descriptions.append(qs(shortPath(result->record().path) + "\n" + signedPercent(gain)));
        chart.x.names.append(results.size() > mostNamed
                                 ? QString::number(descriptions.size())
                                 : qs(result->record().model + " " + result->record().scenarioFolder));
    }
    if (results.size() > mostNamed) {
        chart.x.title = QObject::tr("Results, from the greatest loss to the greatest gain");
    }
    chart.series = {losses, gains};
    std::erase_if(chart.series, [](const ChartSeries& series) { return series.points.empty(); });
    chart.describe = [descriptions](double place) { return descriptions.value(qRound(place)); };
    return chart;
}

} // namespace assay::ui::submission
