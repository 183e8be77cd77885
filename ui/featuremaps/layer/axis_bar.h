// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/inspection.h"

#include <QScrollArea>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;

namespace assay::ui::featuremaps {

/// Chooses the plane of a tensor of any rank: the axes of rows and columns, and the position along each other axis.
class AxisBar : public QScrollArea {
    Q_OBJECT

public:
    explicit AxisBar(LayerInspection& inspection);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {60, sizeHint().height()}; }

private:
    struct Position {
        QLabel* label;
        QSpinBox* box;
    };

    void refresh();
    void refreshChoices();
    void addPosition();

    LayerInspection& m_inspection;
    QComboBox* m_rows;
    QComboBox* m_columns;
    QWidget* m_choices;
    QHBoxLayout* m_positionRow;
    /// One for each axis of the highest rank so far.
    std::vector<Position> m_positions;
};

} // namespace assay::ui::featuremaps
