// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/score_columns.h"

#include "core/base/text.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/views.h"

namespace assay::ui::coverage {
namespace {

using ScoreColumn = Column<OperatorInfo>;

ScoreColumn countColumn(const QString& title, const QString& toolTip, const std::function<double(Operator)>& count)
{
    return {.title = title,
            .toolTip = toolTip,
            .text = [count](const OperatorInfo& row) { return qs(formatNumber(count(row.op))); },
            .number = [count](const OperatorInfo& row) { return count(row.op); },
            .role =
                [count](const OperatorInfo& row, int role) {
                    return role == Qt::ForegroundRole && count(row.op) == 0 ? colour(Colour::Muted) : QVariant();
                }};
}

ScoreColumn distinctColumn(const ModelSet* set, const QString& suffix)
{
    return countColumn(QObject::tr("Distinct") + suffix,
                       QObject::tr("Calls that differ in their input shapes or counted attributes"),
                       [set](Operator op) { return double(set->summary().vertices[op]); });
}

ScoreColumn scoreColumn(const ModelSet* set, const QString& suffix, int series)
{
    const auto score = [set](const OperatorInfo& row) { return set->summary().score(row.op); };
    return {.title = QObject::tr("Score") + suffix,
            .toolTip = QObject::tr("Distinct calls over the space, at most 1. Vertex diversity is the mean."),
            .text = [score](const OperatorInfo& row) { return qs(fmt::format("{:.4f}", score(row))); },
            .number = score,
            .role = [score, series](const OperatorInfo& row, int role) -> QVariant {
                return role == BarRole ? score(row) : role == BarColourRole ? seriesColour(series) : QVariant();
            }};
}

} // namespace

std::vector<ScoreColumn> scoreColumns(const ShownSets& sets)
{
    const ScoreColumn name{.title = QObject::tr("Operator"),
                           .toolTip = QObject::tr("As ONNX names it"),
                           .text = [](const OperatorInfo& row) { return qs(row.title()); },
                           .rank = [](const OperatorInfo& row) { return double(row.op); },
                           .role =
                               [](const OperatorInfo& row, int role) {
                                   return role == Qt::ToolTipRole
                                              ? QObject::tr("In JSON and on the command line: %1").arg(qs(row.name))
                                              : QVariant();
                               }};
    const ScoreColumn space =
        countColumn(QObject::tr("Space"), QObject::tr("The number of distinct calls that gives the full score"),
                    [](Operator op) { return infoOf(op).space; });
    if (sets.size() == 2) {
        return {name,
                space,
                distinctColumn(sets[0], qs(" A")),
                scoreColumn(sets[0], qs(" A"), 0),
                distinctColumn(sets[1], qs(" B")),
                scoreColumn(sets[1], qs(" B"), 1)};
    }
    const ModelSet* set = sets.empty() ? nullptr : sets[0];
    const ScoreColumn calls = countColumn(QObject::tr("Calls"), QObject::tr("Repeats included"),
                                          [set](Operator op) { return double(set->summary().calls[op]); });
    return {name, calls, distinctColumn(set, {}), space, scoreColumn(set, {}, 0)};
}

} // namespace assay::ui::coverage
