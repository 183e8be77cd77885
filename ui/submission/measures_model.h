// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"

#include <QAbstractTableModel>

namespace assay::ui::submissions {

/// The figures of one result beside their limits.
class MeasuresModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Value, Limit, Margin, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void show(std::vector<submission::Measure> measures);
    const submission::Measure& at(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<submission::Measure> m_measures;
};

} // namespace assay::ui::submissions
