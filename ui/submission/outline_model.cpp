// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/outline_model.h"

namespace assay::ui::submission {

void OutlineModel::show(std::shared_ptr<const Outline> outline, const Filter& filter)
{
    beginResetModel();
    m_outline = std::move(outline);
    m_places.assign(m_outline ? m_outline->rows().size() : 0, {});
    m_shownCount = 0;
    for (int id = static_cast<int>(m_places.size()) - 1; id >= 0; --id) {
        Place& place = m_places[id];
        for (const int child : m_outline->row(id).children) {
            if (m_places[child].position >= 0) {
                m_places[child].position = static_cast<int>(place.children.size());
                place.children.push_back(child);
            }
        }
        if (!place.children.empty() || filter(m_outline->row(id))) {
            place.position = 0;
            ++m_shownCount;
        }
    }
    endResetModel();
}

const OutlineRow& OutlineModel::rowAt(const QModelIndex& index) const
{
    return m_outline->row(static_cast<int>(index.internalId()));
}

QModelIndex OutlineModel::indexOf(int id) const
{
    const bool shown = id >= 0 && id < static_cast<int>(m_places.size()) && m_places[id].position >= 0;
    return shown ? createIndex(m_places[id].position, 0, static_cast<quintptr>(id)) : QModelIndex();
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    const int id = parent.isValid() ? m_places[parent.internalId()].children[row] : Outline::root;
    return createIndex(row, column, static_cast<quintptr>(id));
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOf(rowAt(child).parent) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid()) {
        return m_shownCount > 0 ? 1 : 0;
    }
    return parent.column() == 0 ? static_cast<int>(m_places[parent.internalId()].children.size()) : 0;
}

QVariant statusInk(Status status)
{
    return colour(status == Status::Good ? Colour::Muted : colourOf(status));
}

} // namespace assay::ui::submission
