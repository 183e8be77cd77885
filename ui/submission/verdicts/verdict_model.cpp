// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/verdict_model.h"

#include "core/base/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

namespace assay::ui::submission {
namespace {

QString verdictCell(const OutlineRow& row, int column)
{
    const ResultRecord* result = row.state().result;
    switch (column) {
    case VerdictModel::Name:
        return row.name;
    case VerdictModel::Verdict:
        return row.state().summary();
    case VerdictModel::Value:
        return result ? numberText(result->value) : QString();
    case VerdictModel::Unit:
        return result && result->value ? qs(result->unit) : QString();
    default:
        return result ? marginText(result->accuracyMarginPercent()) : QString();
    }
}

QVariant verdictInk(const RowState& state, int column)
{
    if (column == VerdictModel::Verdict) {
        return statusInk(state.status);
    }
    if (column == VerdictModel::Name && state.result && state.status > Status::Warning) {
        return statusInk(state.status);
    }
    return column == VerdictModel::Unit ? QVariant(colour(Colour::Muted)) : QVariant();
}

QString verdictToolTip(const OutlineRow& row)
{
    const RowState& state = row.state();
    QStringList lines{qs(row.path),
                      qs(fmt::format("{}, {}", counted(state.errors, "error"), counted(state.warnings, "warning")))};
    for (const ResultState each : allStates) {
        if (state.count(each) > 0 && each != ResultState::Valid) {
            lines.append(
                qs(fmt::format("{}: {}", counted(state.count(each), nameOf(each), nameOf(each)), meaningOf(each))));
        }
    }
    return lines.join(u'\n').trimmed();
}

QVariant verdictAlignment(int column)
{
    return cellAlignment(column == VerdictModel::Value || column == VerdictModel::Accuracy);
}

} // namespace

int VerdictModel::columnCount(const QModelIndex& /*parent*/) const
{
    return ColumnCount;
}

QVariant VerdictModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const OutlineRow& row = rowAt(index);
    const RowState& state = row.state();
    switch (role) {
    case Qt::DisplayRole:
        return verdictCell(row, index.column());
    case Qt::DecorationRole:
        return index.column() == Name ? statusIcon(state.status) : QVariant();
    case Qt::ForegroundRole:
        return verdictInk(state, index.column());
    case Qt::TextAlignmentRole:
        return verdictAlignment(index.column());
    case Qt::ToolTipRole:
        return plainToolTip(verdictToolTip(row));
    default:
        return {};
    }
}

QVariant VerdictModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return QStringList{tr("Folder"), tr("Verdict"), tr("Result"), tr("Unit"), tr("Accuracy")}.value(section);
    case Qt::TextAlignmentRole:
        return verdictAlignment(section);
    case Qt::ToolTipRole:
        return section == Accuracy ? tr("How far the closest accuracy metric is inside its target") : QVariant();
    default:
        return {};
    }
}

} // namespace assay::ui::submission
