// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/table/table_kinds.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QCoreApplication>

namespace assay::ui::featuremaps {
namespace {

using compare::LayerResult;
using Number = std::optional<double>;

/// Makes the columns of one study.
class Columns {
public:
    Q_DECLARE_TR_FUNCTIONS(Columns)

public:
    explicit Columns(const Study& study) : m_study(study) {}

    std::vector<LayerColumn> figures()
    {
        const compare::Comparison& comparison = m_study.comparison;
        addText(tr("Layer"), tr("The name in the reference"), [](const auto& layer) { return qs(layer.name()); });
        addFigure(tr("Errors"), tr("The share of values outside the tolerance"), percentText,
                  [](const auto& layer) { return layer.figures.judgedErrorRate(); });
        m_columns.back().role = [rate = m_columns.back().number](std::size_t layer, int role) {
            return role == BarRole ? rate(layer).value_or(0) / 100 : QVariant();
        };
        addSnr();
        if (m_study.hasOwnErrors) {
            addFigure(tr("Own SNR"), tr("Of the error that the layer adds by itself, without what it has inherited"),
                      decibelText,
                      [](const auto& layer) { return layer.own ? layer.own->figures.snr() : std::nullopt; });
        }
        if (m_study.hasManyInputs()) {
            addWorstInput();
        }
        if (m_study.hasSteps) {
            addFigure(tr("Steps"), tr("The RMS error in quantisation steps. Rounding alone gives about 0.29."),
                      stepsText,
                      [](const auto& layer) { return layer.steps ? Number(layer.steps->rms) : std::nullopt; });
        }
        addFacts();
        m_columns.push_back({tr("Note"), tr("What stands out"),
                             [&comparison](std::size_t layer) { return remarkOn(comparison, layer).words; }});
        addFigure(scoreTitle(m_study.hasTokens),
                  tr("The SNR of the worst channel, token or feature, on which the diagnosis rests"), decibelText,
                  [](const auto& layer) { return layer.score; });
        if (comparison.inputs.baseline) {
            addFigure(tr("Baseline"), tr("The SNR of the baseline's worst channel"), decibelText,
                      [](const auto& layer) { return layer.baselineScore; });
        }
        addFigure(tr("Cosine"), tr("1 where both sides point the same way"), cosineText,
                  [](const auto& layer) { return layer.figures.cosine(); });
        addFigure(
            tr("Largest error"), tr("The largest absolute difference"),
            [](Number value) { return numberText(value, 3); },
            [](const auto& layer) { return layer.figures.maxAbs(); });
        m_columns.push_back(shapeColumn(comparison, &LayerResult::reference));
        if (comparison.inputs.model) {
            addText(tr("Operator"), tr("The node of the model that computes the layer"),
                    [](const auto& layer) { return qs(layer.operatorType); });
        }
        return std::move(m_columns);
    }

private:
    void addText(const QString& title, const QString& toolTip, QString (*text)(const LayerResult&))
    {
        m_columns.push_back({title, toolTip, [&layers = m_study.comparison.layers, text](std::size_t layer) {
                                 return text(layers[layer]);
                             }});
    }

    void addFigure(const QString& title, const QString& toolTip, QString (*format)(Number),
                   Number (*figure)(const LayerResult&))
    {
        const auto number = [&layers = m_study.comparison.layers, figure](std::size_t layer) {
            return layers[layer].status == compare::Status::Compared ? figure(layers[layer]) : std::nullopt;
        };
        m_columns.push_back({title, toolTip, [=](std::size_t layer) { return format(number(layer)); }, number});
    }

    void addSnr()
    {
        addFigure(tr("SNR"), tr("The reference's energy over the error's; higher is better"), decibelText,
                  [](const auto& layer) { return layer.figures.snr(); });
    }

    void addWorstInput()
    {
        const compare::Comparison& comparison = m_study.comparison;
        m_columns.push_back(
            {.title = tr("Worst input"),
             .toolTip = tr("Click a name to follow that input through all layers"),
             .text = [&comparison](std::size_t layer) { return qs(comparison.worstInputOf(comparison.layers[layer])); },
             .role =
                 [&comparison](std::size_t layer, int role) {
                     const auto worst = comparison.layers[layer].worstInput;
                     if (worst && role == inputRole) {
                         return QVariant(qulonglong(*worst));
                     }
                     return role == Qt::ForegroundRole ? colour(Colour::Accent) : QVariant();
                 }});
    }

    void addFacts()
    {
        const std::vector<FactKind>& kinds = m_study.opened->factKinds;
        for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
            const auto fact = [&study = m_study, kind](std::size_t layer) {
                const std::span<const Fact> facts = study.factsOf(study.comparison.layers[layer]);
                return kind < facts.size() ? facts[kind] : Fact();
            };
            m_columns.push_back({kinds[kind].title, kinds[kind].toolTip,
                                 [=](std::size_t layer) { return fact(layer).text; },
                                 [=](std::size_t layer) {
                                     const Fact found = fact(layer);
                                     return found.text.isEmpty() ? std::nullopt : Number(found.sortValue);
                                 }});
        }
    }

    const Study& m_study;
    std::vector<LayerColumn> m_columns;
};

} // namespace

LayerColumn shapeColumn(const compare::Comparison& comparison, const tensors::Layer* LayerResult::* side)
{
    const auto& layers = comparison.layers;
    return {QObject::tr("Shape"), QObject::tr("Sorts by the number of values"),
            [&layers, side](std::size_t layer) {
                return layers[layer].*side ? shapeText((layers[layer].*side)->shape) : QString();
            },
            [&layers, side](std::size_t layer) {
                return layers[layer].*side ? Number((layers[layer].*side)->count()) : std::nullopt;
            }};
}

TableKind figuresTable()
{
    return {QObject::tr("Layers"), [](const Study& study) { return Columns(study).figures(); },
            QObject::tr("Problems only"), QObject::tr("Hide the layers in which every value passes"),
            [](const Study& study, std::size_t layer) {
                return study.comparison.layers[layer].figures.judgedErrorRate() > 0 ||
                       !remarkOn(study.comparison, layer).words.isEmpty();
            }};
}

} // namespace assay::ui::featuremaps
