// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QWidget>

class QPushButton;

namespace assay::ui::featuremaps {

class NumberBox;

/// A colour bar between the two ends of its range, which can be typed.
class RangeBar : public QWidget {
    Q_OBJECT

public:
    /// `pane` is Reference, for both sides' values, or Difference.
    RangeBar(Colouring& colouring, Pane pane);

private:
    void refresh();

    Colouring& m_colouring;
    Pane m_pane;
    NumberBox* m_low;
    NumberBox* m_high;
    QWidget* m_strip;
    QPushButton* m_auto;
};

} // namespace assay::ui::featuremaps
