// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/job.h"
#include "ui/submission/snapshot.h"

#include <QWidget>

namespace assay::ui {
class Chart;
struct ChartData;
} // namespace assay::ui

namespace assay::ui::submission {

/// Both may read files. A result that has nothing to plot gets one empty chart that says why.
std::vector<ChartData> latencyCharts(const Submission& submission, const ResultRecord& result);
std::vector<ChartData> powerCharts(const Submission& submission, const ResultRecord& result);

/// Any number of charts, in a row or a column.
class ChartStack : public QWidget {
    Q_OBJECT

public:
    explicit ChartStack(Qt::Orientation orientation);

    /// Marks `selected` as the x in each.
    void showCharts(std::vector<ChartData> charts, std::optional<double> selected = {});

signals:
    void picked(double x);

private:
    std::vector<Chart*> m_charts;
};

/// Charts of one result, one above the other, whose data is read in the background.
class PlotsPage : public QWidget {
    Q_OBJECT

public:
    using Source = std::vector<ChartData> (*)(const Submission&, const ResultRecord&);

    explicit PlotsPage(Source source);

    void showResult(const SnapshotPtr& snapshot, const ResultRecord& result);

private:
    Source m_source;
    ChartStack* m_charts;
    Job m_reading{Pool::Interactive};
};

} // namespace assay::ui::submission
