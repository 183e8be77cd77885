// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/layer_heading.h"

#include "core/base/text.h"
#include "core/compare/layout.h"
#include "ui/featuremaps/fields.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QActionGroup>
#include <QComboBox>

namespace assay::ui::featuremaps {
namespace {

/// The shape and type, and whatever differs in the candidate.
QString identityOf(const compare::LayerResult& layer)
{
    const tensors::Layer& reference = *layer.reference;
    const tensors::Layer& other = layer.candidate ? *layer.candidate : reference;
    const auto both = [](const QString& a, const QString& b) { return a == b ? a : a + qs(" → ") + b; };
    return dotted({both(shapeText(reference.shape), shapeText(other.shape)),
                   both(qs(tensors::typeName(reference.type)), qs(tensors::typeName(other.type))),
                   layer.permutation.empty()
                       ? QString()
                       : QObject::tr("transposed: %1").arg(qs(compare::describePermutation(layer.permutation))),
                   other.name == reference.name
                       ? QString()
                       : (layer.doubtful ? QObject::tr("doubtfully paired with %1") : QObject::tr("paired with %1"))
                             .arg(qs(other.name))});
}

/// What the model and the source know of the layer.
QString originOf(const Study& study, const compare::LayerResult& layer)
{
    QStringList phrases;
    const std::span<const Fact> facts = study.factsOf(layer);
    for (std::size_t kind = 0; kind < facts.size(); ++kind) {
        if (!facts[kind].text.isEmpty()) {
            phrases.append(study.opened->factKinds[kind].title + u' ' + facts[kind].text);
        }
    }
    for (const tensors::Layer* side : {layer.reference, layer.candidate}) {
        phrases.append(side ? capitalised(side->conversion) : QString());
    }
    const compare::ReplayRemarks& remarks = study.comparison.replay;
    const std::size_t index = &layer - study.comparison.layers.data();
    if (const auto found = std::ranges::find(remarks.weights, index, &compare::WeightError::layer);
        found != remarks.weights.end()) {
        phrases.append(QObject::tr("Weights %1").arg(decibelText(found->snr)));
    }
    if (const auto found = std::ranges::find(remarks.quantisers, index, &compare::QuantiserRange::layer);
        found != remarks.quantisers.end()) {
        phrases.append(QObject::tr("%1 clipped").arg(percentText(found->clipped)));
    }
    if (!layer.operatorType.empty()) {
        phrases.append(qs(fmt::format("{}({})", layer.operatorType, join(layer.operatorInputs, ", "))));
    }
    return dotted(phrases);
}

QString describe(const compare::Examination& found)
{
    QStringList parts;
    for (const compare::AxisPart& part : found.where) {
        parts.append(qs(part.words));
    }
    return dotted({parts.isEmpty() ? QString() : QObject::tr("Wrong: %1").arg(parts.join(qs("; "))),
                   found.difference.description.empty()
                       ? QString()
                       : QObject::tr("Looks like: %1").arg(qs(found.difference.description))});
}

} // namespace

LayerHeading::LayerHeading(LayerInspection& inspection)
    : m_inspection(inspection),
      m_name(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_identity(new ElidedLabel(TextStyle::Muted)),
      m_figures(new ElidedLabel),
      m_origin(new ElidedLabel(TextStyle::Muted))
{
    m_name->setObjectName("layerName");
    m_figures->setObjectName("layerFigures");
    m_identity->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QHBoxLayout* first = row({m_name});
    first->setSpacing(gap::medium);
    first->addWidget(m_identity, 1);
    first->addWidget(makeErrorChoice());
    first->addWidget(makeInputChoice(), 1);
    QVBoxLayout* lines = column({m_figures, m_origin});
    lines->insertLayout(0, first);
    lines->setSpacing(2);
    setLayout(lines);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&inspection, &LayerInspection::layerChanged, this, &LayerHeading::refresh);
    connect(&inspection, &LayerInspection::examined, this, &LayerHeading::refresh);
}

QWidget* LayerHeading::makeErrorChoice()
{
    auto* group = new QActionGroup(this);
    const auto add = [&](const QString& text, const QString& toolTip, bool own) {
        QAction* action = addCommand(this, text, {}, {}, [this, own] { m_inspection.setOwnError(own); });
        action->setToolTip(tr("%1 (O for the other)").arg(toolTip));
        addChoice(group, action, !own);
    };
    add(tr("Inherited"), tr("Against the reference, with all the error of earlier layers"), false);
    add(tr("Own"), tr("Against what the model computes from the candidate's own inputs to this layer"), true);
    QWidget* buttons = choiceButtons(*group);
    buttons->hide();
    addCommand(buttons, tr("Inherited or own error"), {}, "O", [group] { chooseNext(*group); });
    connect(&m_inspection, &LayerInspection::layerChanged, buttons, [=, this] {
        buttons->setVisible(m_inspection.study() && m_inspection.study()->hasOwnErrors);
        group->actions().back()->setEnabled(m_inspection.offersOwnError());
        group->actions().at(m_inspection.showsOwnError() ? 1 : 0)->setChecked(true);
    });
    return buttons;
}

QWidget* LayerHeading::makeInputChoice()
{
    QComboBox* box = stretchingChoiceBox(tr("Input in view"),
                                         tr("Whose values show: each layer's worst input, or one input in all layers"));
    box->setMinimumWidth(fontMetrics().horizontalAdvance(u'0') * 12);
    box->hide();
    box->setMaximumWidth(fontMetrics().horizontalAdvance(u'0') * 28);
    connect(box, &QComboBox::activated, this, [this](int item) {
        m_inspection.setInput(item > 0 ? std::optional<std::size_t>(item - 1) : std::nullopt);
    });
    const auto fill = [box, this] {
        const compare::LayerResult* layer = m_inspection.layer();
        box->setVisible(layer && m_inspection.study()->hasManyInputs());
        box->clear();
        if (!layer) {
            return;
        }
        const compare::Comparison& comparison = m_inspection.study()->comparison;
        box->addItem(layer->worstInput ? tr("Worst input: %1").arg(qs(comparison.worstInputOf(*layer)))
                                       : tr("Worst input"));
        for (const compare::InputDumps& input : comparison.inputs.pool) {
            box->addItem(qs(input.name));
        }
        box->setCurrentIndex(m_inspection.input() ? int(*m_inspection.input()) + 1 : 0);
    };
    connect(&m_inspection, &LayerInspection::layerChanged, box, fill);
    connect(&m_inspection, &LayerInspection::inputChanged, box, [this, fill] {
        fill();
        refresh();
    });
    return box;
}

void LayerHeading::refresh()
{
    const compare::LayerResult* layer = m_inspection.layer();
    m_name->setText(layer ? qs(layer->name()) : QString());
    m_identity->setText(layer ? identityOf(*layer) : QString());
    m_origin->setText(layer ? originOf(*m_inspection.study(), *layer) : QString());
    m_origin->setVisible(!m_origin->text().isEmpty());
    QStringList phrases;
    if (layer) {
        compare::PairResult shown = m_inspection.shown();
        shown.steps = m_inspection.study()->hasSteps && !m_inspection.showsOwnError() ? shown.steps : std::nullopt;
        phrases = figurePhrases(shown);
        // What does not fit is left out at the end.
        phrases.insert(std::min<qsizetype>(2, phrases.size()), describe(m_inspection.examination()));
        if (m_inspection.showsOwnError()) {
            phrases.front().prepend(tr("Own: "));
        }
    }
    m_figures->setText(dotted(phrases));
}

} // namespace assay::ui::featuremaps
