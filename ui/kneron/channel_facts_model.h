// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/kneron/case_source.h"

#include <QAbstractTableModel>

namespace assay::ui::kneron {

/// A row for each channel of one layer, with its SNR and its fixed-point facts.
class ChannelFactsModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Channel, Snr, Radix, Scale, Steps, AtLimit, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// It has no rows if the case is null or has no layer of this name.
    void setLayer(ShownCasePtr shown, const std::string& name);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    featuremaps::Fact factAt(const QModelIndex& index) const;

    ShownCasePtr m_shown;
    /// These point into the case.
    const assay::kneron::LayerInfo* m_layer = nullptr;
    std::span<const assay::kneron::Sums> m_channels;
};

} // namespace assay::ui::kneron
