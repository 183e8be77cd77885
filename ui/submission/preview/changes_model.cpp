// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/changes_model.h"

#include "core/base/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

namespace assay::ui::submission {
namespace {

using ChangeKind = ResultChange::Kind;

/// What a cell of the columns Before and After shows.
struct SideCell {
    QString text;
    QVariant icon;
    QVariant ink;
};

SideCell verdictSide(const RowState& state)
{
    if (!state.present) {
        return {};
    }
    // Two columns leave no room to tell a folder's kinds of invalid apart, or to count its warnings.
    QString text = state.result != nullptr ? state.summary() : state.summary().section(qs(", "), 0, 0);
    if (state.count(state.worst) < state.invalid && state.result == nullptr) {
        text = QObject::tr("%1 invalid").arg(numberText(state.invalid));
    }
    return {text, statusIcon(state.status), statusInk(state.status)};
}

QString divisionOf(const std::string& path)
{
    return qs(split(path, '/').front());
}

/// A row that the planned tree no longer has.
SideCell goneSide(const OutlineRow& row)
{
    const auto loss = [](const QString& text, std::string_view iconName) {
        return SideCell{text, icon(iconName, Colour::Warning), colour(Colour::Warning)};
    };
    if (!row.change || row.change->after.empty()) {
        return loss(row.state().result ? QObject::tr("removed") : QObject::tr("no results"), "close");
    }
    return row.change->isLoss()
               ? loss(QObject::tr("moved to %1").arg(divisionOf(row.change->after)), "moved")
               : SideCell{QObject::tr("renamed"), icon("moved", Colour::Accent), colour(Colour::Accent)};
}

QString changeWord(const OutlineRow& row)
{
    switch (row.change->kind) {
    case ChangeKind::Inferred:
        return QObject::tr("inferred");
    case ChangeKind::Replaced:
        return row.state(Side::After).result->inferred() ? QObject::tr("inferred") : QObject::tr("replaced");
    case ChangeKind::Moved:
        return QObject::tr("moved here");
    case ChangeKind::LostPower:
        return QObject::tr("without power");
    case ChangeKind::Added:
        return QObject::tr("new");
    case ChangeKind::GainedRun:
        return QObject::tr("run added");
    default:
        return QObject::tr("repaired");
    }
}

SideCell afterSide(const OutlineRow& row, bool aboveLoss)
{
    const RowState& after = row.state(Side::After);
    if (!after.present) {
        return row.state().present ? goneSide(row) : SideCell();
    }
    SideCell cell = verdictSide(after);
    if (aboveLoss && after.status == Status::Good) {
        cell = {cell.text, statusIcon(Status::Neutral), colour(Colour::Text)};
    }
    if (row.change && after.result) {
        cell.text = qs("%1, %2").arg(qs(nameOf(after.result->state)), changeWord(row));
        if (row.change->isLoss() && after.result->valid) {
            cell.icon = statusIcon(Status::Warning);
            cell.ink = colour(Colour::Warning);
        } else if (after.result->valid) {
            const bool inferred = after.result->inferred() || row.change->kind == ChangeKind::Inferred;
            cell.ink = colour(inferred ? Colour::Inferred : Colour::Accent);
        }
    }
    return cell;
}

SideCell changesCell(const OutlineRow& row, int column, const std::set<std::string, std::less<>>& aboveLosses)
{
    switch (column) {
    case ChangesModel::Name:
        return {row.name};
    case ChangesModel::Before:
        return verdictSide(row.state());
    case ChangesModel::After:
        return afterSide(row, aboveLosses.contains(row.path));
    default:
        const ResultRecord* result = row.state(Side::After).result;
        return {result ? numberText(result->value, result->unit) : QString()};
    }
}

} // namespace

void ChangesModel::noteLosses(std::span<const ResultChange> changes)
{
    m_aboveLosses.clear();
    for (const ResultChange& change : changes) {
        for (std::string_view path : {std::string_view(change.before), std::string_view(change.after)}) {
            while (change.isLoss() && !path.empty()) {
                path = parentPath(path);
                m_aboveLosses.emplace(path);
            }
        }
    }
}

int ChangesModel::columnCount(const QModelIndex& /*parent*/) const
{
    return ColumnCount;
}

QVariant ChangesModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const OutlineRow& row = rowAt(index);
    switch (role) {
    case Qt::DisplayRole:
        return changesCell(row, index.column(), m_aboveLosses).text;
    case Qt::DecorationRole:
        return changesCell(row, index.column(), m_aboveLosses).icon;
    case Qt::ForegroundRole:
        return changesCell(row, index.column(), m_aboveLosses).ink;
    case Qt::TextAlignmentRole:
        return cellAlignment(index.column() == Value);
    case Qt::ToolTipRole:
        return plainToolTip(qs(row.change ? row.path + '\n' + row.change->reason : row.path));
    default:
        return {};
    }
}

QVariant ChangesModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role == Qt::DisplayRole) {
        return QStringList{tr("Folder"), tr("Before"), tr("After"), tr("Result after")}.value(section);
    }
    return role == Qt::TextAlignmentRole ? cellAlignment(section == Value) : QVariant();
}

} // namespace assay::ui::submission
