// SPDX-License-Identifier: GPL-3.0-only
#include "ui/thresholds/outcome_model.h"

#include "core/base/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

namespace assay::ui::threshold_view {
namespace {

Status lookOf(const thresholds::Outcome& outcome)
{
    if (outcome.status == thresholds::Status::Pass) {
        return Status::Good;
    }
    return outcome.status == thresholds::Status::Missing ? Status::Neutral : Status::Error;
}

QVariant alignmentOf(int column)
{
    const bool number = column != OutcomeModel::Key && column != OutcomeModel::Result;
    return int(Qt::AlignVCenter | (number ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void OutcomeModel::setOutcomes(const thresholds::Table& table, const std::vector<thresholds::Outcome>& outcomes,
                               const QStringList& typedKeys)
{
    std::vector<Row> rows;
    rows.reserve(outcomes.size());
    for (const auto& outcome : outcomes) {
        rows.push_back({qs(table.labelOf(outcome.limit)), outcome,
                        typedKeys.contains(qs(thresholds::keyText(outcome.limit.key)))});
    }
    if (!rows.empty() && std::ranges::equal(rows, m_rows, {}, &Row::label, &Row::label)) {
        m_rows = std::move(rows);
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
        return;
    }
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

int OutcomeModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int OutcomeModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString OutcomeModel::textOf(const Row& row, int column)
{
    const auto& outcome = row.outcome;
    switch (column) {
    case Key:
        return row.label;
    case Measured:
        if (!outcome.value) {
            return tr("type a value");
        }
        if (std::isfinite(*outcome.value) && outcome.value != outcome.measured) {
            return tr("%1 (%2 in all)").arg(qs(outcome.measuredText()), qs(formatNumber(*outcome.value)));
        }
        return qs(outcome.measuredText());
    case Limit:
        return qs(outcome.limit.limitText());
    case Margin:
        return qs(outcome.marginText());
    default:
        return qs(statusName(outcome.status));
    }
}

QVariant OutcomeModel::data(const QModelIndex& index, int role) const
{
    const Row& row = m_rows.at(index.row());
    const auto& outcome = row.outcome;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(row, index.column());
    case Qt::EditRole:
        return outcome.value ? qs(fmt::format("{}", *outcome.value)) : QString();
    case Qt::TextAlignmentRole:
        return alignmentOf(index.column());
    case Qt::DecorationRole:
        if (index.column() == Measured && row.typed) {
            return icon("edit", Colour::Muted);
        }
        return index.column() == Result ? statusIcon(lookOf(outcome)) : QVariant();
    case Qt::ForegroundRole:
        return index.column() == Measured && !outcome.value ? colour(Colour::Muted) : QVariant();
    case Qt::ToolTipRole:
        if (index.column() != Measured || !outcome.value) {
            return plainToolTip(row.label);
        }
        if (row.typed) {
            return tr("Typed. Clear the cell to take it back.");
        }
        return outcome.line > 0 ? tr("From line %1 of the file").arg(outcome.line) : tr("From the file");
    default:
        return {};
    }
}

QVariant OutcomeModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::ToolTipRole && section == Margin) {
        return tr("The room left, in percent of the limit; negative beyond it");
    }
    if (role == Qt::DisplayRole) {
        return std::array{tr("Key"), tr("Measured"), tr("Limit"), tr("Margin"), tr("Verdict")}.at(section);
    }
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

Qt::ItemFlags OutcomeModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, index.column() == Measured);
}

bool OutcomeModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || index.column() != Measured || value == data(index, Qt::EditRole)) {
        return false;
    }
    // A copy, since the answer replaces the rows.
    const thresholds::Entry limit = m_rows.at(index.row()).outcome.limit;
    emit valueTyped(limit, value.toString().trimmed());
    return true;
}

} // namespace assay::ui::threshold_view
