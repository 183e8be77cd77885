// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/outline_model.h"

namespace assay::ui::submission {

/// The tree of a checked submission, with each result's verdict, value and accuracy margin.
class VerdictModel : public OutlineModel {
    Q_OBJECT

public:
    enum Column { Name, Verdict, Value, Unit, Accuracy, ColumnCount };

    using OutlineModel::OutlineModel;

    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
};

} // namespace assay::ui::submission
