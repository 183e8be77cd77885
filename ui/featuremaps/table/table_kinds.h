// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"
#include "ui/widgets/column_model.h"
#include "ui/widgets/views.h"

namespace assay::ui::featuremaps {

/// Its rows are indices into the comparison's layers.
using LayerColumn = Column<std::size_t>;

/// What a table shows of a study. The functions of the columns may refer to the study.
struct TableKind {
    QString name;
    std::function<std::vector<LayerColumn>(const Study&)> columns;
    /// The words on the check box that narrows the table, and the layers that it keeps.
    QString narrowing;
    QString narrowingToolTip;
    std::function<bool(const Study&, std::size_t)> keeps;
    /// How many of the first columns hold names. They share the room that the figures leave.
    int nameColumns = 1;
};

/// The cells of a column that names an input give its index for this role. A click on one follows that input.
constexpr int inputRole = FirstOwnRole;

LayerColumn shapeColumn(const compare::Comparison& comparison, const tensors::Layer* compare::LayerResult::* side);

/// How each layer compares.
TableKind figuresTable();

} // namespace assay::ui::featuremaps
