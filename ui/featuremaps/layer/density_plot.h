// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/statistics.h"

#include <QWidget>

namespace assay::ui::featuremaps {

/// Candidate against reference, coloured by how many pairs lie there. Equal values lie on the diagonal, so a gain shows
/// as a tilt, an offset as a shift and clipping as a flat end.
class DensityPlot : public QWidget {
    Q_OBJECT

public:
    DensityPlot();

    /// `emptyText` shows if there are no bins.
    void setDensity(compare::Density density, const QString& emptyText);

    QSize minimumSizeHint() const override { return {140, 100}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRect plotArea() const;
    QImage picture() const;
    void paintAxes(QPainter& painter) const;
    QString describe(QPoint position) const;

    compare::Density m_density;
    QString m_emptyText;
};

} // namespace assay::ui::featuremaps
