// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/inspection.h"

#include <QWidget>

class QLabel;

namespace assay::ui::featuremaps {

/// The inspected layer in words: what it is, its figures, and what its error looks like. It also chooses
/// between inherited and own error, and among many inputs.
class LayerHeading : public QWidget {
    Q_OBJECT

public:
    explicit LayerHeading(LayerInspection& inspection);

private:
    QWidget* makeErrorChoice();
    QWidget* makeInputChoice();
    void refresh();

    LayerInspection& m_inspection;
    QLabel* m_name;
    QLabel* m_identity;
    QLabel* m_figures;
    QLabel* m_origin;
};

} // namespace assay::ui::featuremaps
