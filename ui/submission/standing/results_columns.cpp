// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/standing/results_columns.h"

#include "ui/submission/outline_model.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QFont>
#include <QRegularExpression>

namespace assay::ui::submission {
namespace {

using RowOfResults = const ResultsRow&;

Column<ResultsRow> wordsColumn(const QString& title, std::string Entrant::* words)
{
    return {.title = title, .text = [words](RowOfResults row) { return qs(row.entrant->*words); }};
}

Column<ResultsRow> figureColumn(const QString& title, const QString& toolTip,
                                const std::function<std::optional<double>(const Entrant&)>& figure)
{
    return {title, toolTip, [figure](RowOfResults row) { return numberText(figure(*row.entrant)); },
            [figure](RowOfResults row) { return figure(*row.entrant); }};
}

QString acceleratorsText(const Entrant& entrant)
{
    return entrant.accelerators > 0 ? qs(fmt::format("{} × {}", entrant.accelerators, entrant.accelerator)) : QString();
}

/// Without the maker's name, which would leave no room for the model's.
QString briefAcceleratorsText(const Entrant& entrant)
{
    static const QRegularExpression maker(qs(R"((?<=× )(NVIDIA|AMD( Instinct)?|Intel(\(R\))?) +(?=\S))"),
                                          QRegularExpression::CaseInsensitiveOption);
    return acceleratorsText(entrant).remove(maker);
}

QVariant verdictRole(RowOfResults row, int role)
{
    if (role == Qt::ToolTipRole && row.state != nullptr) {
        return plainToolTip(row.state->summary());
    }
    const Status status = row.state != nullptr ? row.state->status : Status::Neutral;
    return role == Qt::DecorationRole   ? statusIcon(status)
           : role == Qt::ForegroundRole ? statusInk(status)
                                        : QVariant();
}

std::optional<double> marginOf(RowOfResults row)
{
    return row.state != nullptr ? row.state->result->accuracyMarginPercent() : std::nullopt;
}

} // namespace

std::vector<ResultsRow> resultsRows(const std::vector<Entrant>& standing, const Outline* outline, bool withPublished)
{
    std::map<std::string_view, const RowState*> states;
    for (const OutlineRow& row : outline != nullptr ? std::span(outline->rows()) : std::span<const OutlineRow>()) {
        if (const ResultRecord* result = row.state().result) {
            states[result->path] = &row.state();
        }
    }
    const auto peersOf = [](const Entrant& each) {
        return std::tuple<std::string_view, std::optional<Scenario>, std::string_view>(each.benchmark, each.scenario,
                                                                                       each.unit);
    };
    std::map<decltype(peersOf({})), double> largest;
    std::set<std::size_t> ownGroups;
    for (const Entrant& entrant : standing) {
        double& most = largest[peersOf(entrant)];
        most = std::max(most, entrant.value.value_or(0));
        if (entrant.own && entrant.group != 0) {
            ownGroups.insert(entrant.group);
        }
    }
    std::vector<ResultsRow> rows;
    for (const Entrant& entrant : standing) {
        const double most = largest.at(peersOf(entrant));
        rows.push_back({&entrant, entrant.own ? states[entrant.path] : nullptr,
                        entrant.value && most > 0 ? std::optional(*entrant.value / most) : std::nullopt,
                        withPublished && entrant.own, entrant.own || ownGroups.contains(entrant.group)});
    }
    if (withPublished) {
        std::ranges::stable_sort(rows, {}, [](RowOfResults row) {
            return std::tuple(row.entrant->group == 0, row.entrant->group, row.entrant->rank);
        });
    }
    return rows;
}

std::string searchTextOf(const ResultsRow& row)
{
    const Entrant& entrant = *row.entrant;
    return searchable(fmt::format("{} {} {} {} {} {}", entrant.path, entrant.benchmark,
                                  acceleratorsText(entrant).toStdString(), entrant.processor, entrant.availability,
                                  entrant.own ? fmt::format("yours {}", nameOf(entrant.state)) : "published"));
}

ColumnModel<ResultsRow>::Columns resultsColumns()
{
    ColumnModel<ResultsRow>::Columns columns{
        {.title = QObject::tr("Submitter"),
         .text = [](RowOfResults row) { return qs(row.entrant->submitter); },
         .role =
             [](RowOfResults row, int role) {
                 return row.marked && role == Qt::DecorationRole ? icon("flag", Colour::Accent) : QVariant();
             }},
        wordsColumn(QObject::tr("Division"), &Entrant::division),
        wordsColumn(QObject::tr("System"), &Entrant::system),
        {.title = QObject::tr("Accelerators"),
         .text = [](RowOfResults row) { return briefAcceleratorsText(*row.entrant); },
         .role =
             [](RowOfResults row, int role) {
                 return role == Qt::ToolTipRole ? plainToolTip(acceleratorsText(*row.entrant)) : QVariant();
             }},
        wordsColumn(QObject::tr("Model"), &Entrant::model),
        {.title = QObject::tr("Scenario"),
         .text =
             [](RowOfResults row) {
                 return qs(row.entrant->scenario ? nameOf(*row.entrant->scenario) : lastName(row.entrant->path));
             }},
        figureColumn(QObject::tr("Result"),
                     QObject::tr("A bar compares a result with the largest of its benchmark and scenario"),
                     &Entrant::value),
        {.title = QObject::tr("Unit"),
         .text = [](RowOfResults row) { return row.entrant->value ? qs(row.entrant->unit) : QString(); }},
        figureColumn(QObject::tr("Per accelerator"), QObject::tr("Throughput divided by the accelerators of all nodes"),
                     &Entrant::perAccelerator),
        {.title = QObject::tr("Rank"),
         .toolTip = QObject::tr("Among the results of the same benchmark, scenario and accelerator"),
         .text = [](RowOfResults row) { return qs(rankText(*row.entrant)); },
         .number =
             [](RowOfResults row) {
                 return row.entrant->rank > 0 ? std::optional(static_cast<double>(row.entrant->rank)) : std::nullopt;
             }},
        {.title = QObject::tr("Verdict"),
         .text =
             [](RowOfResults row) {
                 return row.state != nullptr ? qs(nameOf(row.entrant->state)) : QObject::tr("published");
             },
         .role = verdictRole},
        {.title = QObject::tr("Accuracy"),
         .toolTip = QObject::tr("How far the accuracy is inside its limit"),
         .text = [](RowOfResults row) { return marginText(marginOf(row)); },
         .number = marginOf},
        {.title = QObject::tr("Power"),
         .text =
             [](RowOfResults row) {
                 return row.entrant->power ? numberText(row.entrant->power->value, row.entrant->power->unit)
                                           : QString();
             },
         .number =
             [](RowOfResults row) {
                 return row.entrant->power ? std::optional(row.entrant->power->value) : std::nullopt;
             }},
        figureColumn(QObject::tr("Per watt"), QObject::tr("Throughput divided by the measured power"),
                     &Entrant::perWatt),
        wordsColumn(QObject::tr("Availability"), &Entrant::availability),
        wordsColumn(QObject::tr("Processor"), &Entrant::processor)};
    columns[ResultsColumn::Value].role = [](RowOfResults row, int role) {
        return role == BarRole && row.share ? *row.share : QVariant();
    };
    for (Column<ResultsRow>& column : columns) {
        column.role = [own = std::move(column.role)](RowOfResults row, int role) {
            return row.marked && role == Qt::BackgroundRole ? tint(Colour::Accent, 0.08)
                   : own                                    ? own(row, role)
                                                            : QVariant();
        };
    }
    return columns;
}

ChartData rankingChart(const std::vector<const Entrant*>& group, bool markOwn)
{
    ChartData chart{.emptyText = QObject::tr("Select a result to see how it ranks. A failed run is not ranked.")};
    if (group.empty()) {
        return chart;
    }
    const Entrant& best = *group.front();
    // The unit is too long for the side of a low chart.
    chart.x.title = QObject::tr("%1: %2, the best first").arg(qs(groupTitle(best)), qs(scoreUnit(best)));
    ChartSeries own{.name = markOwn ? QObject::tr("Yours") : QString(), .style = ChartSeries::Style::Bars};
    ChartSeries others{.name = QObject::tr("Published"), .style = ChartSeries::Style::Bars, .color = ChartColor::Muted};
    ChartMarkers ranks{.shape = ChartMarkers::Shape::Diamond, .color = ChartColor::Second};
    QStringList descriptions;
    for (const Entrant* entrant : group) {
        const auto place = static_cast<double>(descriptions.size());
        (entrant->own ? own : others).points.emplace_back(place, entrant->score);
        if (markOwn && entrant->own) {
            ranks.marks.push_back({place, entrant->score, qs(rankText(*entrant))});
        }
        chart.x.names.append(
            qs(entrant->submitter + (entrant->accelerators > 0 ? fmt::format(" ×{}", entrant->accelerators) : "")));
        descriptions.append(qs("%1\n%2\n%3")
                                .arg(qs(shortPath(entrant->path)), numberText(entrant->score, scoreUnit(*entrant)),
                                     qs(rankText(*entrant))));
    }
    chart.series = {own, others};
    std::erase_if(chart.series, [](const ChartSeries& series) { return series.points.empty(); });
    chart.markers = {ranks};
    chart.describe = [descriptions](double place) { return descriptions.value(qRound(place)); };
    return chart;
}

} // namespace assay::ui::submission
