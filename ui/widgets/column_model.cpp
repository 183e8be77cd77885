// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/column_model.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <cmath>
#include <numeric>

namespace assay::ui {
namespace {

/// `keyOf` gives an optional, and is called once for each item.
template <typename KeyOf, typename Less>
void sortByKey(std::vector<std::size_t>& items, KeyOf keyOf, Less less, Qt::SortOrder order)
{
    std::vector<std::pair<decltype(keyOf(0)), std::size_t>> keyed;
    keyed.reserve(items.size());
    for (const std::size_t item : items) {
        keyed.emplace_back(keyOf(item), item);
    }
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        if (!a.first || !b.first) {
            return a.first.has_value();
        }
        return order == Qt::DescendingOrder ? less(*b.first, *a.first) : less(*a.first, *b.first);
    });
    std::ranges::transform(keyed, items.begin(), [](const auto& each) { return each.second; });
}

} // namespace

void TableModel::reset(const std::function<void()>& change)
{
    beginResetModel();
    change();
    m_shown.resize(m_itemCount);
    std::iota(m_shown.begin(), m_shown.end(), 0);
    if (m_keeps) {
        std::erase_if(m_shown, std::not_fn(std::cref(m_keeps)));
    }
    arrange();
    endResetModel();
}

void TableModel::arrange()
{
    if (m_sortColumn < 0 || m_sortColumn >= columnCount()) {
        return;
    }
    const auto& column = m_columns[m_sortColumn];
    if (const auto& key = column.rank ? column.rank : column.number) {
        const auto numberOf = [&](std::size_t item) {
            const std::optional<double> value = key(item);
            return value && std::isnan(*value) ? std::nullopt : value;
        };
        return sortByKey(m_shown, numberOf, std::less(), m_sortOrder);
    }
    const auto textOf = [&](std::size_t item) {
        const QString text = column.text(item);
        return text.isEmpty() ? std::nullopt : std::optional(lowerCase(text.toStdString()));
    };
    sortByKey(m_shown, textOf, naturalLess, m_sortOrder);
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const std::vector<std::size_t> before = m_shown;
    m_sortColumn = column;
    m_sortOrder = order;
    std::ranges::sort(m_shown);
    arrange();
    std::vector<int> rowOf(m_itemCount);
    for (int row = 0; row < rowCount(); ++row) {
        rowOf[m_shown[row]] = row;
    }
    for (const QModelIndex& old : persistentIndexList()) {
        changePersistentIndex(old, index(rowOf[before[old.row()]], old.column()));
    }
    emit layoutChanged({}, VerticalSortHint);
}

void TableModel::refresh()
{
    if (rowCount() == 0 || columnCount() == 0) {
        return;
    }
    if (m_sortColumn >= 0) {
        sort(m_sortColumn, m_sortOrder);
    }
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

QModelIndex TableModel::indexOf(std::size_t item, int column) const
{
    return index(int(std::ranges::find(m_shown, item) - m_shown.begin()), column);
}

std::string TableModel::csv() const
{
    std::vector<CsvColumn<std::size_t>> columns;
    columns.reserve(m_columns.size());
    for (const auto& column : m_columns) {
        columns.push_back({column.title.toStdString(), [&column](std::size_t item) {
                               return column.number ? csvNumber(column.number(item)) : column.text(item).toStdString();
                           }});
    }
    return csvText(columns, m_shown);
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

bool TableModel::standsRight(int column) const
{
    return bool(m_columns[column].number);
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto& column = m_columns[index.column()];
    const std::size_t item = m_shown[index.row()];
    if (role == Qt::DisplayRole) {
        return column.text(item);
    }
    if (QVariant own = column.role ? column.role(item, role) : QVariant(); own.isValid()) {
        return own;
    }
    if (role == Qt::TextAlignmentRole) {
        return cellAlignment(standsRight(index.column()));
    }
    // Words may be shortened to fit; a number never is.
    return role == Qt::ToolTipRole && !column.number ? plainToolTip(column.text(item)) : QVariant();
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return m_columns[section].title;
    case Qt::ToolTipRole:
        return plainToolTip(m_columns[section].toolTip);
    case Qt::TextAlignmentRole:
        return m_shown.empty() ? cellAlignment(standsRight(section)) : data(index(0, section), role);
    default:
        return {};
    }
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index)
        .setFlag(Qt::ItemIsEditable, index.isValid() && m_columns[index.column()].edit)
        .setFlag(Qt::ItemIsUserCheckable, index.isValid() && m_columns[index.column()].tick);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role == Qt::CheckStateRole && flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        m_columns[index.column()].tick(m_shown[index.row()], value.toInt() == Qt::Checked);
        emit dataChanged(index, index);
        return true;
    }
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || value == data(index, Qt::EditRole)) {
        return false;
    }
    m_columns[index.column()].edit(m_shown[index.row()], value.toString());
    return true;
}

} // namespace assay::ui
