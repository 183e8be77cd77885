// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"
#include "ui/featuremaps/overview/plot_data.h"

#include <QWidget>

#include <set>

class QActionGroup;
class QCheckBox;
class QStackedLayout;

namespace assay::ui {
class Chart;
}

namespace assay::ui::featuremaps {

class TokenMap;

/// The whole network at a glance: the plot of one figure of each layer, the tolerance, and the largest drops.
class Overview : public QWidget {
    Q_OBJECT
public:
    explicit Overview(Document& document);

    void savePicture();
    /// Plots the figure that the diagnosis went by.
    void showDecisiveFigure();

private:
    QWidget* makeMetricButtons();
    QWidget* makeToleranceBoxes();
    void offerChoices();
    QAction* choiceOf(Metric metric) const;
    void refresh();
    void showSelection();

    Document& m_document;
    Metric m_metric = Metric::ErrorRate;
    /// The metrics that are on a log scale.
    std::set<Metric> m_logScales{Metric::Cosine, Metric::LargestError};
    std::size_t m_layerCount = 0;
    Chart* m_chart;
    TokenMap* m_tokens;
    QStackedLayout* m_views;
    /// One for each Metric, then the map of tokens.
    QActionGroup* m_choices;
    QCheckBox* m_log;
};

} // namespace assay::ui::featuremaps
