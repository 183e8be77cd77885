// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

namespace assay::ui {
class Chart;
struct ChartRange;
} // namespace assay::ui

namespace assay::ui::featuremaps {

/// A plane of one row, such as logits: reference and candidate as curves above their difference, with one zoom.
class Curves : public QWidget {
    Q_OBJECT

public:
    Curves(LayerInspection& inspection, const Colouring& colouring);

    void fit();
    void zoomBy(double factor);

signals:
    void hovered(std::optional<assay::compare::Cell> cell);

private:
    void refresh();
    void zoomTo(ChartRange range);
    void showPick();

    LayerInspection& m_inspection;
    const Colouring& m_colouring;
    Chart* m_values;
    Chart* m_difference;
    std::int64_t m_length = 0;
};

} // namespace assay::ui::featuremaps
