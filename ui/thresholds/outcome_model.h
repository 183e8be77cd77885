// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/verdict.h"
#include "ui/widgets/theme.h"

#include <QAbstractTableModel>

namespace assay::ui::threshold_view {

/// A row for each limit, with its measurement, margin and verdict. The measurements can be typed over.
class OutcomeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Key, Measured, Limit, Margin, Result, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Views keep their place if the keys stay the same. `typedKeys` are marked as not coming from the file.
    void setOutcomes(const thresholds::Table& table, const std::vector<thresholds::Outcome>& outcomes,
                     const QStringList& typedKeys);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// The text is empty if the user cleared the cell.
    void valueTyped(const assay::thresholds::Entry& limit, const QString& text);

private:
    struct Row {
        QString label;
        thresholds::Outcome outcome;
        bool typed = false;
    };

    static QString textOf(const Row& row, int column);

    std::vector<Row> m_rows;
};

} // namespace assay::ui::threshold_view
