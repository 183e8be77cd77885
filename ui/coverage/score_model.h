// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"

#include <QAbstractTableModel>

namespace assay::ui::coverage_view {

/// A row for each of the 22 operators: its space, and then the calls, distinct calls and score of each set.
class ScoreModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setSets(const ShownSets& sets);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    enum class Figure { Name, Space, Calls, Distinct, Score };
    struct Column {
        Figure figure = Figure::Name;
        std::size_t set = 0;
    };

    double numberAt(const Column& column, coverage::Operator op) const;

    ShownSets m_sets;
    std::vector<Column> m_columns;
};

} // namespace assay::ui::coverage_view
