// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAbstractTableModel>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace assay::ui {

/// One column of a table whose rows are of type Row. All but the title and `text` may be left out.
template <typename Row>
struct Column {
    QString title;
    QString toolTip;
    std::function<QString(const Row&)> text;
    /// The figure behind the text. Such a column stands on the right, and is sorted and exported by it.
    std::function<std::optional<double>(const Row&)> number;
    /// What a column of words sorts by, if not by them.
    std::function<std::optional<double>(const Row&)> rank;
    /// Any other role, such as an icon, a colour, a bar or a tooltip. An invalid value leaves the usual one.
    std::function<QVariant(const Row&, int role)> role;
    /// Takes what the user has typed into a cell. `role` gives the text to start from, as Qt::EditRole.
    std::function<void(const Row&, const QString&)> edit;
    /// Hears of a click on a cell's check box. `role` gives its state, as Qt::CheckStateRole.
    std::function<void(const Row&, bool ticked)> tick;
};

/// The part of ColumnModel that does not depend on the type of its rows. An item is a row's place among those given.
/// It sorts and filters by itself, on plain keys, because a table may have a million rows.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    std::size_t itemAt(int row) const { return m_shown.at(row); }
    /// Invalid if the item is filtered out.
    QModelIndex indexOf(std::size_t item, int column = 0) const;
    /// Call it when what the columns give has changed. Views keep their place.
    void refresh();
    /// The rows as they are shown, with figures in full.
    std::string csv() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    /// Rows without a key come last. A column of -1 gives the order in which the rows were given.
    void sort(int column, Qt::SortOrder order) override;

protected:
    /// Resets the model around `change`, which may set the members below.
    void reset(const std::function<void()>& change);

    std::size_t m_itemCount = 0;
    std::vector<Column<std::size_t>> m_columns;
    std::function<bool(std::size_t)> m_keeps;

private:
    void arrange();
    bool standsRight(int column) const;

    std::vector<std::size_t> m_shown;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

/// The model of every flat table: rows as plain values, and columns that say how to show one.
template <typename Row>
class ColumnModel : public TableModel {
public:
    using Columns = std::vector<Column<Row>>;

    explicit ColumnModel(QObject* parent, Columns columns = {}) : TableModel(parent) { adopt(std::move(columns)); }

    /// Replaces the rows, and the columns too if any are given.
    void setRows(std::vector<Row> rows, std::optional<Columns> columns = {})
    {
        reset([&] {
            m_rows = std::move(rows);
            m_itemCount = m_rows.size();
            if (columns) {
                adopt(std::move(*columns));
            }
        });
    }

    /// Shows only the rows that `keeps` is true of; all, if it is empty.
    void setFilter(std::function<bool(const Row&)> keeps)
    {
        reset([&] { m_keeps = byItem(std::move(keeps)); });
    }

    /// All rows, in the order given. Their number must stay; call refresh() after changing any.
    std::vector<Row>& rows() { return m_rows; }
    const std::vector<Row>& rows() const { return m_rows; }
    /// The one that a view shows in that place.
    const Row& rowAt(int row) const { return m_rows[itemAt(row)]; }

private:
    template <typename Value, typename... More>
    std::function<Value(const std::size_t&, More...)> byItem(std::function<Value(const Row&, More...)> call) const
    {
        if (!call) {
            return {};
        }
        return [this, call = std::move(call)](std::size_t item, More... more) { return call(m_rows[item], more...); };
    }

    void adopt(Columns columns)
    {
        m_columns.clear();
        for (Column<Row>& column : columns) {
            m_columns.push_back({column.title, column.toolTip, byItem(std::move(column.text)),
                                 byItem(std::move(column.number)), byItem(std::move(column.rank)),
                                 byItem(std::move(column.role)), byItem(std::move(column.edit)),
                                 byItem(std::move(column.tick))});
        }
    }

    std::vector<Row> m_rows;
};

} // namespace assay::ui
