// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/overview.h"

#include "ui/featuremaps/fields.h"
#include "ui/featuremaps/overview/drop_list.h"
#include "ui/featuremaps/overview/token_map.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/picture.h"
#include "ui/widgets/strings.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QSplitter>
#include <QStackedLayout>

namespace assay::ui::featuremaps {

Overview::Overview(Document& document)
    : m_document(document),
      m_chart(new Chart),
      m_tokens(new TokenMap(document)),
      m_views(new QStackedLayout),
      m_choices(new QActionGroup(this)),
      m_log(new QCheckBox(tr("Log scale")))
{
    m_chart->setAccessibleName(tr("Plot of the layers"));
    m_chart->setMinimumHeight(105);
    m_log->setToolTip(tr("Spread out the small values (L)"));
    addCommand(this, tr("Log scale on or off"), {}, "L", [this] { m_log->click(); });

    QVBoxLayout* plot = column();
    plot->setSpacing(4);
    plot->addLayout(row({makeMetricButtons(), m_log, nullptr}));
    m_views->addWidget(m_chart);
    m_views->addWidget(m_tokens);
    plot->addLayout(m_views, 1);
    QVBoxLayout* side = column({makeToleranceBoxes(), new DropList(document)});
    side->setSpacing(4);
    setLayout(column({splitter(qs("drops"), Qt::Horizontal, {widgetOf(plot), widgetOf(side)}, {65, 35})}));

    connect(m_log, &QCheckBox::clicked, this, [this](bool on) {
        on ? void(m_logScales.insert(m_metric)) : void(m_logScales.erase(m_metric));
        refresh();
    });
    connect(m_chart, &Chart::picked, this,
            [this](double x) { m_document.select(m_document.study()->plotOrder[std::size_t(x)]); });
    connect(&document, &Document::studyChanged, this, &Overview::offerChoices);
    connect(&document.inspection(), &LayerInspection::inputChanged, this, &Overview::refresh);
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
               tr("The SNR of each layer's worst channel, token or feature, on which the diagnosis rests")},
        Choice{Metric::Cosine, tr("Cosine"), tr("1 where both sides point the same way")},
        Choice{Metric::LargestError, tr("Largest error"), tr("The largest absolute difference")},
        Choice{Metric::Steps, tr("Steps"), tr("The RMS error in quantisation steps. Rounding alone gives about 0.29")},
        Choice{Metric::OwnSnr, tr("Own error"),
               tr("The error that each layer adds by itself, beside what it has inherited")}};
    const auto add = [this](const QString& text, const QString& toolTip, std::optional<Metric> metric) {
        QAction* action = addCommand(this, text, {}, {}, [this, metric] {
            m_metric = metric.value_or(m_metric);
            m_views->setCurrentIndex(metric ? 0 : 1);
            refresh();
        });
        action->setToolTip(tr("%1 (M for the next)").arg(toolTip));
        // A button that had ever shown would count in the least width of the window until the first results.
        addChoice(m_choices, action, metric == m_metric)->setVisible(metric && *metric < Metric::Steps);
    };
    for (const Choice& choice : choices) {
        add(choice.text, choice.toolTip, choice.metric);
    }
    add(tr("By token"), tr("A map of layer against token: where and when a sequence goes wrong"), std::nullopt);
    addCommand(this, tr("Plot the next figure"), {}, "M", [this] { chooseNext(*m_choices); });
    return choiceButtons(*m_choices);
}

QAction* Overview::choiceOf(Metric metric) const
{
    return m_choices->actions().at(qsizetype(metric));
}

void Overview::offerChoices()
{
    const StudyPtr& study = m_document.study();
    choiceOf(Metric::Score)->setText(scoreTitle(study && study->hasTokens));
    choiceOf(Metric::Steps)->setVisible(study && study->hasSteps);
    choiceOf(Metric::OwnSnr)->setVisible(study && study->hasOwnErrors);
    m_choices->actions().back()->setVisible(study && study->hasTokens);
    if (!m_choices->checkedAction()->isVisible()) {
        choiceOf(Metric::ErrorRate)->trigger();
    }
    refresh();
}

void Overview::showDecisiveFigure()
{
    choiceOf(m_document.study()->goesByOwnError() ? Metric::OwnSnr : Metric::Score)->trigger();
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
    m_log->setEnabled(allowsLogScale(m_metric) && m_views->currentWidget() == m_chart);
    m_log->setChecked(m_logScales.contains(m_metric));
    const StudyPtr& study = m_document.study();
    m_chart->setData(plotOf(study, m_metric, m_log->isChecked(), m_document.inspection().input()));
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
    ui::savePicture(this, m_views->currentWidget() == m_chart ? m_chart->toImage() : pictureOf(*m_tokens),
                    m_views->currentWidget()->accessibleName());
}

} // namespace assay::ui::featuremaps
