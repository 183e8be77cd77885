// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/inspection.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QTabWidget;
class QTreeWidget;

namespace assay::ui {
class Chart;
}

namespace assay::ui::featuremaps {

class DensityPlot;

/// The histogram of errors, the density plot and the worst values, of the channel in view or of the whole layer.
class StatisticsPanel : public QWidget {
    Q_OBJECT

public:
    explicit StatisticsPanel(LayerInspection& inspection);

    int widthOfTabs() const;
    /// Goes to the next of the worst values, or to the one before.
    void stepWorst(int direction);

private:
    compare::StatisticsRequest wanted() const;
    void measure();
    void display(compare::Statistics statistics, const QString& emptyText);
    void displayWorst();
    void goToWorst(int row);

    LayerInspection& m_inspection;
    QTabWidget* m_tabs;
    Chart* m_histogram;
    QLabel* m_summary;
    DensityPlot* m_density;
    QTreeWidget* m_worstList;
    QCheckBox* m_wholeLayer;
    std::optional<compare::Channel> m_measuredChannel;
    std::vector<compare::Sample> m_worst;
    Job m_job{Pool::Bulk};
};

} // namespace assay::ui::featuremaps
