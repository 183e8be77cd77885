// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/overview.h"

#include "ui/featuremaps/fields.h"
#include "ui/featuremaps/overview/drop_list.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QSplitter>

namespace assay::ui::featuremaps {

Overview::Overview(Document& document) : m_document(document), m_chart(new Chart), m_log(new QCheckBox(tr("Log scale")))
{
    m_chart->setAccessibleName(tr("Plot of the layers"));
    m_chart->setMinimumHeight(105);
    m_log->setToolTip(tr("Spread out the small values (L)"));
    addCommand(this, tr("Log scale on or off"), {}, "L", [this] { m_log->click(); });

    QVBoxLayout* plot = column();
    plot->setSpacing(4);
    plot->addLayout(row({makeMetricButtons(), m_log, nullptr}));
    plot->addWidget(m_chart, 1);
    QVBoxLayout* side = column({makeToleranceBoxes(), new DropList(document)});
    side->setSpacing(4);
    setLayout(column({splitter(qs("drops"), Qt::Horizontal, {widgetOf(plot), widgetOf(side)}, {72, 28})}));

    connect(m_log, &QCheckBox::clicked, this, [this](bool on) {
        on ? void(m_logScales.insert(m_metric)) : void(m_logScales.erase(m_metric));
        refresh();
    });
    connect(m_chart, &Chart::picked, this,
            [this](double x) { m_document.select(m_document.study()->plotOrder[std::size_t(x)]); });
    connect(&document, &Document::studyChanged, this, &Overview::refresh);
    connect(&document, &Document::selectionChanged, this, &Overview::showSelection);
}

QWidget* Overview::makeMetricButtons()
{
    struct Choice {
        Metric metric;
        QString text;
        QString toolTip;
    };
    const std::array choices{
        Choice{Metric::ErrorRate, tr("Error rate"), tr("The share of values outside the tolerance")},
        Choice{Metric::Snr, tr("SNR"), tr("The reference's energy over the error's; higher is better")},
        Choice{Metric::Score, tr("Worst channel"),
               tr("The SNR of each layer's worst channel, on which the diagnosis rests")},
        Choice{Metric::Cosine, tr("Cosine"), tr("1 where both sides point the same way")},
        Choice{Metric::LargestError, tr("Largest error"), tr("The largest absolute difference")}};
    auto* group = new QActionGroup(this);
    for (const Choice& choice : choices) {
        QAction* action = addCommand(this, choice.text, {}, {}, [this, metric = choice.metric] {
            m_metric = metric;
            refresh();
        });
        action->setToolTip(tr("%1 (M for the next)").arg(choice.toolTip));
        addChoice(group, action, choice.metric == m_metric);
    }
    addCommand(this, tr("Plot the next figure"), {}, "M", [group] { chooseNext(*group); });
    return choiceButtons(*group);
}

QWidget* Overview::makeToleranceBoxes()
{
    auto* percent = new NumberBox(tr("Tolerance"), tr("A value passes if it lies this close to the reference (T)"), 6);
    auto* absolute =
        new NumberBox(tr("Absolute tolerance"), tr("A value also passes if it differs by at most this"), 5);
    percent->setSuffix(qs(" %"));
    for (const auto& [box, field] :
         {std::pair(percent, &compare::Tolerance::percent), std::pair(absolute, &compare::Tolerance::absolute)}) {
        box->setMinimum(0);
        connect(box, &NumberBox::valueChanged, this, [this, field = field](double value) {
            m_document.change([&](Settings& settings) { settings.options.tolerance.*field = value; });
        });
        connect(&m_document, &Document::settingsChanged, box, [this, box = box, field = field] {
            // What is being typed stays when an earlier request ends.
            if (const double value = m_document.settings().options.tolerance.*field; value != box->value()) {
                box->showValue(value, 17);
            }
        });
    }
    addCommand(this, tr("Change the tolerance"), {}, "T", [percent] {
        percent->setFocus();
        percent->selectAll();
    });
    return widgetOf(row({nullptr, plainLabel(tr("Tolerance"), TextStyle::Muted), percent,
                         plainLabel(tr("or ±"), TextStyle::Muted), absolute}));
}

void Overview::refresh()
{
    m_log->setEnabled(allowsLogScale(m_metric));
    m_log->setChecked(m_logScales.contains(m_metric));
    const StudyPtr& study = m_document.study();
    m_chart->setData(plotOf(study, m_metric, m_log->isChecked()));
    const std::size_t count = study ? study->plotOrder.size() : 0;
    if (std::exchange(m_layerCount, count) != count) {
        m_chart->resetZoom();
    }
}

void Overview::showSelection()
{
    const auto layer = m_document.selected();
    m_chart->setSelected(layer ? std::optional(double(m_document.study()->plotPlaces[*layer])) : std::nullopt);
}

void Overview::savePicture()
{
    m_chart->saveAsPicture();
}

} // namespace assay::ui::featuremaps
