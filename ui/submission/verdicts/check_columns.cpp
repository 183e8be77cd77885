// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/check_columns.h"

#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QObject>

#include <cmath>

namespace assay::ui::submission {
namespace {

Status checkStatus(const CheckRow& row)
{
    return row.passed || row.binding ? statusOf(row.state) : Status::Neutral;
}

QString spokenCheck(const CheckRow& row)
{
    const QString verdict = !row.found.empty() ? qs(row.passed ? "passed" : nameOf(row.state))
                            : row.passed       ? QObject::tr("within its limit")
                            : row.binding      ? QObject::tr("outside its limit")
                                               : QObject::tr("outside a limit that does not bind here");
    return qs("%1: %2").arg(qs(row.name), verdict);
}

QString limitText(const CheckRow& row)
{
    if (row.min && row.max) {
        return row.min == row.max ? numberText(row.min)
                                  : QObject::tr("%1 to %2").arg(numberText(row.min), numberText(row.max));
    }
    if (row.min) {
        return QObject::tr("min. %1").arg(numberText(row.min));
    }
    return row.max ? QObject::tr("max. %1").arg(numberText(row.max)) : qs(row.required);
}

QVariant checkNameRole(const CheckRow& row, int role)
{
    switch (role) {
    case Qt::AccessibleTextRole:
        return spokenCheck(row);
    case Qt::DecorationRole:
        return statusIcon(checkStatus(row));
    case Qt::ToolTipRole:
        return plainToolTip(qs("%1 (%2)").arg(spokenCheck(row), qs(row.rule->id)));
    default:
        return {};
    }
}

QVariant checkMarginRole(const CheckRow& row, int role)
{
    if (role == BarRole) {
        return std::abs(row.marginPercent().value_or(0)) / 100;
    }
    return role == BarColourRole ? colour(colourOf(checkStatus(row))) : QVariant();
}

} // namespace

std::vector<Column<CheckRow>> checkColumns()
{
    return {
        {.title = QObject::tr("Check"),
         .text = [](const CheckRow& row) { return qs(row.name); },
         .role = checkNameRole},
        {.title = QObject::tr("Found"),
         .text =
             [](const CheckRow& row) { return row.found.empty() ? numberText(row.value, row.unit) : qs(row.found); },
         .number = [](const CheckRow& row) { return row.found.empty() ? std::optional(row.value) : std::nullopt; }},
        {.title = QObject::tr("Limit"),
         .text = limitText,
         .number = [](const CheckRow& row) { return row.min ? row.min : row.max; }},
        {.title = QObject::tr("Margin"),
         .toolTip = QObject::tr("How far the figure is inside its limit; negative outside"),
         .text = [](const CheckRow& row) { return marginText(row.marginPercent()); },
         .number = [](const CheckRow& row) { return row.marginPercent(); },
         .role = checkMarginRole}};
}

} // namespace assay::ui::submission
