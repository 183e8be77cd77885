// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QAbstractItemModel>

#include <algorithm>
#include <map>
#include <span>
#include <vector>

namespace assay::ui::submission {

/// Groups of items. A group of one is a plain row, and a larger one a row that opens to its items.
template <typename Item>
class FoldedModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    /// One item, or all that a row folds; none for an invalid index.
    std::span<const Item* const> itemsAt(const QModelIndex& index) const
    {
        if (!index.isValid()) {
            return {};
        }
        if (index.internalId() == topLevel) {
            return m_groups[index.row()];
        }
        return {&m_groups[index.internalId() - 1][index.row()], 1};
    }

    /// The row of the first item that `wanted` takes.
    template <typename Predicate>
    QModelIndex indexWhere(Predicate wanted) const
    {
        for (int row = 0; row < rowCount(); ++row) {
            const auto& group = m_groups[row];
            if (const auto found = std::ranges::find_if(group, wanted); found != group.end()) {
                const QModelIndex top = index(row, 0);
                return group.size() == 1 ? top : index(static_cast<int>(found - group.begin()), 0, top);
            }
        }
        return {};
    }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override
    {
        return hasIndex(row, column, parent) ? createIndex(row, column, parent.isValid() ? parent.row() + 1 : topLevel)
                                             : QModelIndex();
    }

    QModelIndex parent(const QModelIndex& child) const override
    {
        const quintptr id = child.isValid() ? child.internalId() : topLevel;
        return id == topLevel ? QModelIndex() : createIndex(static_cast<int>(id) - 1, 0, topLevel);
    }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        if (!parent.isValid()) {
            return static_cast<int>(m_groups.size());
        }
        const std::size_t count = itemsAt(parent).size();
        return parent.column() == 0 && count > 1 ? static_cast<int>(count) : 0;
    }

    bool foldsAny() const
    {
        return std::ranges::any_of(m_groups, [](const auto& group) { return group.size() > 1; });
    }

protected:
    /// Folds the items that have one key, in the order of their first. The groups whose first item `leads` come before
    /// the others. `owner` keeps the items alive.
    template <typename KeyOf, typename Leads>
    void setItems(const std::vector<const Item*>& items, KeyOf keyOf, Leads leads, std::shared_ptr<const void> owner)
    {
        Groups groups;
        std::map<std::invoke_result_t<KeyOf, const Item&>, std::size_t> places;
        for (const Item* item : items) {
            const auto [place, isNew] = places.try_emplace(keyOf(*item), groups.size());
            (isNew ? groups.emplace_back() : groups[place->second]).push_back(item);
        }
        std::ranges::stable_partition(groups, [&](const auto& group) { return leads(*group.front()); });
        beginResetModel();
        m_groups = std::move(groups);
        m_owner = std::move(owner);
        endResetModel();
    }

private:
    using Groups = std::vector<std::vector<const Item*>>;

    /// The internal id of a row of the top level. A child has the number of its group, plus one.
    static constexpr quintptr topLevel = 0;

    Groups m_groups;
    std::shared_ptr<const void> m_owner;
};

} // namespace assay::ui::submission
