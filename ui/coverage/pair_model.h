// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"
#include "ui/widgets/views.h"

#include <QAbstractTableModel>

namespace assay::ui::coverage {

/// The 22 by 22 pairs: a row for each producer and a column for each consumer.
class PairModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum PairRole {
        InFirstRole = FirstOwnRole, ///< Whether the first set has the pair.
        InSecondRole,               ///< The same for the second set, or for the first if it is alone.
        ReachableRole,              ///< Whether a generated graph could have it.
    };

    using QAbstractTableModel::QAbstractTableModel;

    void setSets(const ShownSets& sets);
    bool isOverlay() const { return m_sets.size() > 1; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString describe(Operator producer, Operator consumer) const;

    ShownSets m_sets;
};

} // namespace assay::ui::coverage
