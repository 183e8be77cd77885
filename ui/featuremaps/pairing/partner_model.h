// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"

#include <QAbstractTableModel>

namespace assay::ui::featuremaps {

/// The candidate's layers, with their shapes, as partners to choose from.
class PartnerModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Layers of `wantedCount` values come first, as only they can be compared.
    void show(StudyPtr study, const QString& filter, bool unpairedOnly, std::uint64_t wantedCount);
    const tensors::Layer& layerAt(int row) const { return *m_layers[row]; }

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_layers.size()); }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    StudyPtr m_study;
    std::vector<const tensors::Layer*> m_layers;
};

} // namespace assay::ui::featuremaps
