// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/outcome_columns.h"

#include "core/base/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

#include <cmath>

namespace assay::ui::thresholds {
namespace {

QString measuredCell(const OutcomeRow& row)
{
    const auto& outcome = row.outcome;
    if (!outcome.value) {
        return QObject::tr("type a value");
    }
    if (std::isfinite(*outcome.value) && outcome.value != outcome.measured) {
        return QObject::tr("%1 (%2 in all)").arg(qs(outcome.measuredText()), qs(formatNumber(*outcome.value)));
    }
    return qs(outcome.measuredText());
}

QVariant measuredRole(const OutcomeRow& row, int role)
{
    const auto& outcome = row.outcome;
    if (!outcome.value) {
        return role == Qt::ForegroundRole ? colour(Colour::Muted) : role == Qt::EditRole ? QString() : QVariant();
    }
    switch (role) {
    case Qt::EditRole:
        return qs(fmt::format("{}", *outcome.value));
    case Qt::DecorationRole:
        return row.typed ? icon("edit", Colour::Muted) : QVariant();
    case Qt::ToolTipRole:
        if (row.typed) {
            return QObject::tr("Typed. Clear the cell to take it back.");
        }
        return outcome.line > 0 ? QObject::tr("From line %1 of the file").arg(outcome.line)
                                : QObject::tr("From the file");
    default:
        return {};
    }
}

QVariant verdictRole(const OutcomeRow& row, int role)
{
    using enum Standing;
    if (role != Qt::DecorationRole) {
        return {};
    }
    const auto status = row.outcome.status;
    return statusIcon(status == Pass ? Status::Good : status == Missing ? Status::Neutral : Status::Error);
}

} // namespace

std::vector<Column<OutcomeRow>> outcomeColumns(std::function<void(const OutcomeRow&, const QString&)> type)
{
    return {{.title = QObject::tr("Key"), .text = &OutcomeRow::label},
            {.title = QObject::tr("Measured"),
             .text = measuredCell,
             .number = [](const OutcomeRow& row) { return row.outcome.measured; },
             .role = measuredRole,
             .edit = std::move(type)},
            {.title = QObject::tr("Limit"),
             .text = [](const OutcomeRow& row) { return qs(row.outcome.limit.limitText()); },
             .number = [](const OutcomeRow& row) { return row.outcome.limit.threshold; }},
            {.title = QObject::tr("Margin"),
             .toolTip = QObject::tr("The room left, in percent of the limit; negative beyond it"),
             .text = [](const OutcomeRow& row) { return qs(row.outcome.marginText()); },
             .number = [](const OutcomeRow& row) { return row.outcome.marginPercent(); }},
            {.title = QObject::tr("Verdict"),
             .text = [](const OutcomeRow& row) { return qs(statusName(row.outcome.status)); },
             .role = verdictRole}};
}

} // namespace assay::ui::thresholds
