// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/outline_model.h"

namespace assay::ui::submission {

/// The tree of a plan: each row's verdict before and after, side by side, and the value that a result will have.
class ChangesModel : public OutlineModel {
    Q_OBJECT

public:
    enum Column { Name, Before, After, Value, ColumnCount };

    using OutlineModel::OutlineModel;

    /// Call it before show(). A folder that loses a result, or gets one by a move, is never green.
    void noteLosses(std::span<const ResultChange> changes);

    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::set<std::string, std::less<>> m_aboveLosses;
};

} // namespace assay::ui::submission
