// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QStackedLayout;

namespace assay::ui::featuremaps {

class Curves;
class HeatMaps;

/// The values of the inspected plane: as heat maps, as curves, or a sentence on why there are none. It holds the focus
/// for all three, so the keys go on working from one kind of layer to the next.
class Stage : public QWidget {
    Q_OBJECT

public:
    Stage(LayerInspection& inspection, Colouring& colouring);

    void fit();
    void zoomBy(double factor);
    void showActualSize();
    void toggleCloseUp();
    void fitColours();
    /// With a caption that names the layer and the plane.
    QImage toImage();

signals:
    void hovered(std::optional<assay::compare::Cell> cell);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool showsCurves() const { return !m_inspection.plane().rowAxis; }
    QString caption() const;
    void turnPage();
    void showLegend();

    LayerInspection& m_inspection;
    Colouring& m_colouring;
    HeatMaps* m_maps;
    Curves* m_curves;
    QLabel* m_message;
    QWidget* m_valueBar;
    QWidget* m_differenceBar;
    QBoxLayout* m_bars = nullptr;
    QWidget* m_specials;
    QWidget* m_leftOut;
    QLabel* m_directions;
    QWidget* m_mapsPage;
    QStackedLayout* m_pages;
    QTimer m_patience;
};

} // namespace assay::ui::featuremaps
