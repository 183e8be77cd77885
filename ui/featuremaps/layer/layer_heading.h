// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/inspection.h"

#include <QWidget>

class QLabel;

namespace assay::ui::featuremaps {

/// The inspected layer in words: what it is, its figures, and what its error looks like.
class LayerHeading : public QWidget {
    Q_OBJECT

public:
    explicit LayerHeading(const LayerInspection& inspection);

private:
    void refresh();
    void showFigures(const QString& likeness);

    const LayerInspection& m_inspection;
    QLabel* m_name;
    QLabel* m_identity;
    QLabel* m_figures;
    QLabel* m_origin;
    Job m_classifying{Pool::Bulk};
};

} // namespace assay::ui::featuremaps
