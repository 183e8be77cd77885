// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/wording.h"

#include <QAbstractTableModel>

namespace assay::ui::submission {

/// The figures of one result beside their limits.
class MeasuresModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Value, Limit, Margin, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void show(std::vector<Measure> measures);
    const Measure& at(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<Measure> m_measures;
};

} // namespace assay::ui::submission
