// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/outline.h"

#include <QAbstractItemModel>

namespace assay::ui::submission {

/// The rows of an Outline that pass a filter, with the rows above them. A subclass gives the columns.
/// It filters by itself, in one pass, because a recursive proxy stalls on tens of thousands of rows.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using Filter = std::function<bool(const OutlineRow&)>;

    using QAbstractItemModel::QAbstractItemModel;

    /// Null for no rows.
    void show(std::shared_ptr<const Outline> outline, const Filter& filter);
    const Outline* outline() const { return m_outline.get(); }
    int shownCount() const { return m_shownCount; }

    const OutlineRow& rowAt(const QModelIndex& index) const;
    /// Invalid if the filter hides the row.
    QModelIndex indexOf(int id) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;

private:
    struct Place {
        int position = -1; ///< Among the shown children of its parent.
        std::vector<int> children;
    };

    std::shared_ptr<const Outline> m_outline;
    std::vector<Place> m_places;
    int m_shownCount = 0;
};

/// The colour of the words that go with a status.
QVariant statusInk(Status status);

} // namespace assay::ui::submission
