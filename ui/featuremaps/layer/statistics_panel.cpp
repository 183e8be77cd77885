// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/statistics_panel.h"

#include "core/base/text.h"
#include "ui/featuremaps/layer/colouring.h"
#include "ui/featuremaps/layer/density_plot.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QTabBar>
#include <QTabWidget>
#include <QTreeWidget>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

ChartData histogramChart(const compare::Histogram& histogram, const QString& name, const QString& emptyText)
{
    ChartData data{.y = {.logarithmic = true, .wholeNumbers = true, .min = 0.5}, .emptyText = emptyText};
    ChartSeries& bars = data.series.emplace_back(ChartSeries{.name = name, .style = ChartSeries::Style::Bars});
    const double width = (histogram.range.high - histogram.range.low) / double(histogram.counts.size());
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        bars.points.emplace_back(histogram.range.low + (double(bin) + 0.5) * width, double(histogram.counts[bin]));
    }
    data.describe = [points = bars.points, width](double x) {
        const auto bar = std::ranges::find_if(points, [x](QPointF point) { return point.x() == x && point.y() > 0; });
        return QObject::tr("%1\nfrom %2 to %3")
            .arg(qs(counted(std::uint64_t(bar->y()), "value")), numberText(x - width / 2, 3),
                 numberText(x + width / 2, 3));
    };
    return data;
}

QString histogramSummary(const compare::Histogram& histogram)
{
    if (std::ranges::all_of(histogram.counts, [](std::uint64_t count) { return count == 0; })) {
        return {};
    }
    return QObject::tr("%1 to %2, mean %3")
        .arg(numberText(histogram.range.low, 3), numberText(histogram.range.high, 3), numberText(histogram.mean, 3));
}

} // namespace

StatisticsPanel::StatisticsPanel(LayerInspection& inspection)
    : m_inspection(inspection),
      m_tabs(new QTabWidget),
      m_histogram(new Chart),
      m_summary(new ElidedLabel(TextStyle::Muted)),
      m_density(new DensityPlot),
      m_worstList(new QTreeWidget),
      m_wholeLayer(new QCheckBox(tr("Whole layer")))
{
    m_histogram->setAccessibleName(tr("Histogram"));
    m_histogram->setMinimumSize(140, 100);
    m_summary->setObjectName("histogramSummary");
    setUpTable(m_worstList, tr("Worst values"));
    m_worstList->setHeaderLabels({tr("Index"), tr("Ref"), tr("Cand"), tr("Diff")});
    m_wholeLayer->setToolTip(tr("Count all channels, not only the one in view"));

    QVBoxLayout* histogramPage = column({m_histogram, m_summary});
    histogramPage->setSpacing(2);
    m_tabs->setAccessibleName(tr("Statistics"));
    m_tabs->addTab(widgetOf(histogramPage), tr("Histogram"));
    m_tabs->addTab(m_density, tr("Density"));
    m_tabs->addTab(m_worstList, tr("Worst"));
    m_tabs->setTabToolTip(0, tr("How many values have each difference"));
    m_tabs->setTabToolTip(1, tr("Candidate against reference"));
    m_tabs->setTabToolTip(2, tr("The values that differ most (W)"));
    setLayout(column({m_tabs, m_wholeLayer}));
    layout()->setSpacing(2);

    connect(&inspection, &LayerInspection::layerChanged, this, &StatisticsPanel::measure);
    connect(&inspection, &LayerInspection::modeChanged, this, &StatisticsPanel::measure);
    connect(&inspection, &LayerInspection::planeChanged, this, [this] {
        m_wholeLayer->setEnabled(m_inspection.channel().has_value());
        if (wanted().channel != m_measuredChannel) {
            measure();
        }
    });
    connect(m_wholeLayer, &QCheckBox::toggled, this, &StatisticsPanel::measure);
    connect(m_worstList, &QTreeWidget::itemSelectionChanged, this,
            [this] { goToWorst(m_worstList->selectedItems().isEmpty() ? -1 : m_worstList->currentIndex().row()); });
    connect(m_worstList, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { goToWorst(index.row()); });
}

int StatisticsPanel::widthOfTabs() const
{
    return m_tabs->tabBar()->sizeHint().width();
}

void StatisticsPanel::stepWorst(int direction)
{
    m_tabs->setCurrentWidget(m_worstList);
    if (!m_worst.empty()) {
        const int row = std::clamp(m_worstList->currentIndex().row() + direction, 0, int(m_worst.size()) - 1);
        m_worstList->setCurrentItem(m_worstList->topLevelItem(row));
    }
}

compare::StatisticsRequest StatisticsPanel::wanted() const
{
    // Passes and failures make a poor histogram.
    const bool passFail = m_inspection.mode() == compare::DifferenceMode::PassFail;
    return {.channel = m_wholeLayer->isChecked() ? std::nullopt : m_inspection.channel(),
            .mode = m_inspection.mode(),
            .tolerance = m_inspection.tolerance(),
            .histogramBins = passFail ? 2 : 48,
            .densityBins = 64};
}

void StatisticsPanel::measure()
{
    m_job.abandon();
    m_measuredChannel = wanted().channel;
    const bool alone = m_inspection.layer() && !m_inspection.compared();
    display({}, alone ? tr("Nothing to compare with") : QString());
    if (!m_inspection.pair() || alone) {
        return;
    }
    m_job.start([pair = m_inspection.judgedPair(),
                 request = wanted()](Progress& progress) { return compare::statisticsOf(pair, request, progress); },
                [this](Result<compare::Statistics> statistics) {
                    if (statistics) {
                        if (!statistics->worst.empty()) {
                            m_inspection.suggestPlane(statistics->worst.front().index);
                        }
                        display(std::move(*statistics), tr("No finite pair of values"));
                        setEmptyText(m_worstList, tr("No value differs"));
                    } else {
                        display({}, qs(statistics.error().message()));
                    }
                });
}

void StatisticsPanel::display(compare::Statistics statistics, const QString& emptyText)
{
    const std::array names{tr("Signed differences"), tr("Absolute differences"), tr("Relative differences (%)"),
                           tr("Passes and failures")};
    ChartData chart = histogramChart(statistics.histogram, names.at(std::size_t(m_inspection.mode())), emptyText);
    m_summary->setText(histogramSummary(statistics.histogram));
    if (m_inspection.mode() == compare::DifferenceMode::PassFail && !statistics.histogram.counts.empty()) {
        chart.x.names = {tr("pass"), tr("fail")};
        chart.describe = {};
        for (QPointF& point : chart.series[0].points) {
            point.setX(std::round(point.x()));
        }
        m_summary->setText(tr("%1 fail").arg(percentText(100 * statistics.histogram.mean)));
    }
    m_histogram->setData(std::move(chart));
    m_histogram->resetZoom();
    if (std::ranges::all_of(statistics.density.counts, [](std::uint64_t count) { return count == 0; })) {
        statistics.density = {};
    }
    m_density->setDensity(std::move(statistics.density), emptyText);
    setEmptyText(m_worstList, emptyText);
    m_worst = std::move(statistics.worst);
    displayWorst();
}

void StatisticsPanel::displayWorst()
{
    m_worstList->clear();
    for (const compare::Sample& sample : m_worst) {
        const QString index = shapeText(tensors::positionOf(sample.index, m_inspection.shape()));
        new QTreeWidgetItem(m_worstList, {index.mid(1).chopped(1).remove(u' '), numberText(sample.reference, 3),
                                          numberText(sample.candidate, 3),
                                          differenceText(m_inspection.differenceOf(sample), m_inspection.mode(), 2)});
    }
    fitColumns(m_worstList, -1);
    m_worstList->header()->setStretchLastSection(true);
}

void StatisticsPanel::goToWorst(int row)
{
    if (row >= 0 && row < std::ssize(m_worst)) {
        m_inspection.goTo(m_worst[row].index);
    }
}

} // namespace assay::ui::featuremaps
