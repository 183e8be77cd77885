// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/score_model.h"

#include "core/base/text.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/views.h"

namespace assay::ui::coverage_view {

void ScoreModel::setSets(const ShownSets& sets)
{
    if (sets == m_sets && !sets.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_sets = sets;
    if (sets.size() == 2) {
        m_columns = {{Figure::Name},  {Figure::Space},       {Figure::Distinct},
                     {Figure::Score}, {Figure::Distinct, 1}, {Figure::Score, 1}};
    } else {
        m_columns = {{Figure::Name}, {Figure::Calls}, {Figure::Distinct}, {Figure::Space}, {Figure::Score}};
    }
    endResetModel();
}

int ScoreModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || m_sets.empty() ? 0 : int(coverage::operatorCount);
}

int ScoreModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

double ScoreModel::numberAt(const Column& column, coverage::Operator op) const
{
    const auto& summary = m_sets.at(column.set)->summary();
    switch (column.figure) {
    case Figure::Space:
        return infoOf(op).space;
    case Figure::Calls:
        return double(summary.calls[op]);
    case Figure::Distinct:
        return double(summary.vertices[op]);
    case Figure::Score:
        return summary.score(op);
    default:
        return double(op);
    }
}

QVariant ScoreModel::data(const QModelIndex& index, int role) const
{
    const auto& info = coverage::operators().at(index.row());
    const Column& column = m_columns.at(index.column());
    const double number = numberAt(column, info.op);
    const bool name = column.figure == Figure::Name;
    const bool score = column.figure == Figure::Score;
    switch (role) {
    case Qt::DisplayRole:
        if (name) {
            return qs(info.name);
        }
        return qs(score ? fmt::format("{:.4f}", number) : formatNumber(number));
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (name ? Qt::AlignLeft : Qt::AlignRight));
    case Qt::ForegroundRole:
        return !name && number == 0 ? colour(Colour::Muted) : QVariant();
    case Qt::ToolTipRole:
        return name ? tr("In ONNX: %1").arg(qs(info.onnx)) : QVariant();
    case SortRole:
        return number;
    case BarRole:
        return score ? number : QVariant();
    case BarColourRole:
        return seriesColour(int(column.set));
    default:
        return {};
    }
}

QVariant ScoreModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Column& column = m_columns[section];
    const auto figure = std::size_t(column.figure);
    switch (role) {
    case Qt::DisplayRole: {
        const QString title = std::array{tr("Operator"), tr("Space"), tr("Calls"), tr("Distinct"), tr("Score")}[figure];
        return m_sets.size() > 1 && column.figure > Figure::Space ? title + u' ' + setLetter(column.set) : title;
    }
    case Qt::ToolTipRole:
        return std::array{tr("As TVM's Relay names it"), tr("The number of distinct calls that gives the full score"),
                          tr("Repeats included"), tr("Calls that differ in their input shapes or counted attributes"),
                          tr("Distinct calls over the space, at most 1. Vertex diversity is the mean.")}[figure];
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (column.figure == Figure::Name ? Qt::AlignLeft : Qt::AlignRight));
    default:
        return {};
    }
}

} // namespace assay::ui::coverage_view
