// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/layer_heading.h"

#include "core/base/text.h"
#include "core/compare/layout.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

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
                   other.name == reference.name ? QString() : QObject::tr("paired with %1").arg(qs(other.name))});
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
    if (!layer.operatorType.empty()) {
        phrases.append(qs(fmt::format("{}({})", layer.operatorType, join(layer.operatorInputs, ", "))));
    }
    return dotted(phrases);
}

} // namespace

LayerHeading::LayerHeading(const LayerInspection& inspection)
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
    QVBoxLayout* lines = column({m_figures, m_origin});
    lines->insertLayout(0, first);
    lines->setSpacing(2);
    setLayout(lines);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&inspection, &LayerInspection::layerChanged, this, &LayerHeading::refresh);
}

void LayerHeading::refresh()
{
    m_classifying.abandon();
    const compare::LayerResult* layer = m_inspection.layer();
    m_name->setText(layer ? qs(layer->name()) : QString());
    m_identity->setText(layer ? identityOf(*layer) : QString());
    m_origin->setText(layer ? originOf(*m_inspection.study(), *layer) : QString());
    m_origin->setVisible(!m_origin->text().isEmpty());
    showFigures({});
    if (m_inspection.pair() && m_inspection.compared()) {
        m_classifying.start([pair = *m_inspection.pair(), axis = layer->channelAxis](
                                Progress& progress) { return compare::classifyDifference(pair, axis, progress); },
                            // The heat maps read the same values, and say so if that fails.
                            [this](const Result<compare::Difference>& difference) {
                                if (difference && !difference->description.empty()) {
                                    showFigures(tr("Looks like: %1").arg(qs(difference->description)));
                                }
                            });
    }
}

void LayerHeading::showFigures(const QString& likeness)
{
    m_figures->setText(m_inspection.layer() ? dotted(figurePhrases(*m_inspection.layer()) << likeness) : QString());
}

} // namespace assay::ui::featuremaps
