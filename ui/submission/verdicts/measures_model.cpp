// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/measures_model.h"

#include "ui/submission/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <cmath>

namespace assay::ui::submission {

namespace {

Status measureStatus(const Measure& measure)
{
    if (measure.passed) {
        return Status::Good;
    }
    return measure.binding ? Status::Error : Status::Neutral;
}

QString measureVerdict(const Measure& measure)
{
    if (measure.passed) {
        return QObject::tr("within its limit");
    }
    return measure.binding ? QObject::tr("outside its limit") : QObject::tr("outside a limit that does not bind here");
}

QString limitText(const Measure& measure)
{
    if (measure.min && measure.max) {
        return measure.min == measure.max
                   ? numberText(measure.min)
                   : QObject::tr("%1 to %2").arg(numberText(measure.min), numberText(measure.max));
    }
    if (measure.min) {
        return QObject::tr("min. %1").arg(numberText(measure.min));
    }
    return measure.max ? QObject::tr("max. %1").arg(numberText(measure.max)) : QString();
}

QString measureCell(const Measure& measure, int column)
{
    switch (column) {
    case MeasuresModel::Name:
        return qs(measure.name);
    case MeasuresModel::Value:
        return numberText(measure.value, measure.unit);
    case MeasuresModel::Limit:
        return limitText(measure);
    default:
        return marginText(measure.marginPercent());
    }
}

} // namespace

void MeasuresModel::show(std::vector<Measure> measures)
{
    beginResetModel();
    m_measures = std::move(measures);
    std::ranges::stable_partition(m_measures, [](const Measure& each) { return measureStatus(each) == Status::Error; });
    endResetModel();
}

const Measure& MeasuresModel::at(const QModelIndex& index) const
{
    return m_measures.at(static_cast<std::size_t>(index.row()));
}

int MeasuresModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_measures.size());
}

int MeasuresModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant MeasuresModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Measure& measure = at(index);
    const QString spoken = tr("%1: %2").arg(qs(measure.name), measureVerdict(measure));
    switch (role) {
    case Qt::DisplayRole:
        return measureCell(measure, index.column());
    case Qt::AccessibleTextRole:
        return index.column() == Name ? spoken : measureCell(measure, index.column());
    case Qt::DecorationRole:
        return index.column() == Name ? statusIcon(measureStatus(measure)) : QVariant();
    case Qt::TextAlignmentRole:
        return cellAlignment(index.column() != Name);
    case Qt::ToolTipRole:
        return plainToolTip(qs("%1 (%2)").arg(spoken, qs(measure.rule->id)));
    case BarRole:
        return index.column() == Margin ? std::abs(measure.marginPercent().value_or(0)) / 100 : QVariant();
    case BarColourRole:
        return colour(colourOf(measureStatus(measure)));
    default:
        return {};
    }
}

QVariant MeasuresModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{tr("Check"), tr("Found"), tr("Limit"), tr("Margin")}.value(section);
    case Qt::TextAlignmentRole:
        return cellAlignment(section != Name);
    case Qt::ToolTipRole:
        return section == Margin ? tr("How far the figure is inside its limit; negative outside") : QVariant();
    default:
        return {};
    }
}

} // namespace assay::ui::submission
