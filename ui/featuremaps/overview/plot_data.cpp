// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/plot_data.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QObject>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

class PlotBuilder {
public:
    PlotBuilder(const Study& study, Metric metric, bool logScale, std::optional<std::size_t> input)
        : m_study(study), m_metric(metric), m_log(logScale && allowsLogScale(metric)), m_input(input)
    {
    }

    ChartData build()
    {
        using Shape = ChartMarkers::Shape;
        m_data.x = {.wholeNumbers = true, .min = -0.5, .max = double(m_study.plotOrder.size()) - 0.5};
        m_data.y.logarithmic = m_log;
        if (!m_log && !higherIsBetter()) {
            m_data.y.min = 0;
        }
        if (!m_log && m_metric == Metric::ErrorRate) {
            // Otherwise a few stray values would fill the plot.
            m_data.y.max = 10;
        }
        m_data.emptyText = QObject::tr("No layer has a figure to plot.");
        // A line would suggest an order.
        const bool ordered = m_study.comparison.diagnosis.order != compare::OrderSource::Unknown;
        m_data.series = {{curveName(), {}, ordered ? ChartSeries::Style::Line : ChartSeries::Style::Points}};
        addCompanions();
        m_data.markers = {{QObject::tr("Suspect"), {}, Shape::Ring, ChartColor::Error},
                          {qs("Inf"), {}, Shape::TriangleUp, ChartColor::Error},
                          {qs("NaN"), {}, Shape::Diamond, ChartColor::Fourth},
                          {QObject::tr("No error"), {}, Shape::Dot, ChartColor::Good},
                          {QObject::tr("Missing"), {}, Shape::Cross, ChartColor::Muted},
                          {QObject::tr("Not comparable"), {}, Shape::Square, ChartColor::Warning},
                          {m_metric == Metric::OwnSnr ? QObject::tr("Not worked out") : QObject::tr("Undefined"),
                           {},
                           Shape::TriangleDown,
                           ChartColor::Muted}};
        markDiagnosis();
        for (const std::size_t layer : m_study.plotOrder) {
            addLayer(layer);
        }
        return std::move(m_data);
    }

private:
    enum Kind { Suspect, Inf, Nan, Flawless, Missing, NotComparable, Undefined };

    bool higherIsBetter() const { return !allowsLogScale(m_metric) || (m_metric == Metric::Cosine && !m_log); }
    /// The strip at the bad end of the axis.
    double worst() const { return higherIsBetter() ? -INFINITY : INFINITY; }
    double placeOf(std::size_t layer) const { return double(m_study.plotPlaces[layer]); }

    /// Some 8-bit layers, such as a product with a constant, are all but exact. Their SNR would flatten the rest.
    static constexpr double ownCap = 70;
    bool isCapped() const { return m_study.comparison.precision == compare::Precision::Quantised; }
    std::optional<double> capped(std::optional<double> snr) const
    {
        return snr && *snr > ownCap && isCapped() ? ownCap : snr;
    }

    QString curveName() const
    {
        const std::array names{QObject::tr("Error rate (%)"),
                               QObject::tr("SNR (dB)"),
                               QObject::tr("SNR of the %1 (dB)").arg(scoreTitle(m_study.hasTokens).toLower()),
                               m_log ? QObject::tr("1 − cosine") : QObject::tr("Cosine"),
                               QObject::tr("Largest error"),
                               QObject::tr("RMS error in quantisation steps"),
                               isCapped() ? QObject::tr("Own SNR (dB, drawn up to %1)").arg(ownCap)
                                          : QObject::tr("Own SNR (dB)")};
        const std::array orders{QObject::tr("%1, order unknown"), QObject::tr("%1 in the model's order"),
                                QObject::tr("%1 by layer"), QObject::tr("%1 in the candidate's order")};
        return orders.at(std::size_t(m_study.comparison.diagnosis.order)).arg(names.at(std::size_t(m_metric)));
    }

    std::optional<double> figureOf(const compare::PairResult& pair) const
    {
        const compare::Figures& figures = pair.figures;
        switch (m_metric) {
        case Metric::ErrorRate:
            return figures.judgedErrorRate();
        case Metric::Snr:
        case Metric::OwnSnr:
            return figures.snr();
        case Metric::Score:
            return pair.score;
        case Metric::Steps:
            return pair.steps ? std::optional(pair.steps->rms) : std::nullopt;
        case Metric::LargestError:
            return figures.maxAbs();
        case Metric::Cosine:
            break;
        }
        const std::optional<double> cosine = figures.cosine();
        return cosine && m_log ? std::max(0.0, 1 - *cosine) : cosine;
    }

    std::optional<double> curveAt(const compare::LayerResult& layer) const
    {
        if (m_metric == Metric::OwnSnr) {
            return capped(layer.own ? layer.own->figures.snr() : std::nullopt);
        }
        return figureOf(layer);
    }

    void addCompanion(ChartSeries series,
                      const std::function<std::vector<std::optional<double>>(const compare::LayerResult&)>& values)
    {
        for (const std::size_t layer : m_study.plotOrder) {
            for (const std::optional<double> value : values(m_study.comparison.layers[layer])) {
                series.points.emplace_back(placeOf(layer), value.value_or(NAN));
            }
        }
        m_data.series.push_back(std::move(series));
    }

    /// What stands beside the curve: the inherited error, the baseline, and what single inputs give.
    void addCompanions()
    {
        using enum ChartSeries::Style;
        using Values = std::vector<std::optional<double>>;
        const compare::Inputs& inputs = m_study.comparison.inputs;
        if (m_metric == Metric::OwnSnr) {
            return addCompanion({QObject::tr("Inherited"), {}, DashedLine, ChartColor::Muted},
                                [this](const auto& layer) { return Values{capped(layer.figures.snr())}; });
        }
        if (inputs.baseline && m_metric != Metric::Steps) {
            addCompanion({QObject::tr("Baseline"), {}, DashedLine, ChartColor::Fifth}, [this](const auto& layer) {
                return layer.baselineFigures
                           ? Values{figureOf({.figures = *layer.baselineFigures, .score = layer.baselineScore})}
                           : Values();
            });
        }
        if (m_study.hasManyInputs()) {
            const auto placeable = [this](const compare::PairResult& pair) {
                const auto value = figureOf(pair);
                return value && std::isfinite(*value) && (!m_log || *value > 0) ? value : std::nullopt;
            };
            addCompanion({QObject::tr("Spread of the inputs"), {}, Spread}, [&](const auto& layer) {
                const auto spread = layer.spreadOf(placeable);
                return spread ? Values{spread->low, spread->high} : Values();
            });
        }
        if (m_input) {
            addCompanion({qs(inputs.pool[*m_input].name), {}, DashedLine, ChartColor::Second},
                         [this](const auto& layer) { return Values{figureOf(layer.inputs[*m_input])}; });
        }
    }

    void mark(Kind kind, double x, double y, const QString& label = {})
    {
        m_data.markers[kind].marks.push_back({x, y, label});
    }

    void markDiagnosis()
    {
        const compare::Comparison& comparison = m_study.comparison;
        const compare::Diagnosis& diagnosis = comparison.diagnosis;
        for (const compare::Drop& suspect : diagnosis.suspects) {
            const compare::LayerResult& layer = comparison.layers[suspect.layer];
            // More names would hide the curve.
            const bool named = suspect.layer == diagnosis.focusLayer || &suspect == &diagnosis.suspects.front();
            mark(Suspect, placeOf(suspect.layer), curveAt(layer).value_or(worst()),
                 named ? qs(layer.name()) : QString());
        }
        if (namesCulprit(diagnosis) && diagnosis.focusLayer && diagnosis.order != compare::OrderSource::Unknown) {
            m_data.bands.push_back({placeOf(*diagnosis.focusLayer) - 0.5, *m_data.x.max, {}, ChartColor::Error});
        }
    }

    /// A line across layers that are all NaN would claim figures for them. Each piece costs time, so there are few.
    void breakCurve()
    {
        constexpr std::size_t mostPieces = 40;
        if (!m_data.series[m_curve].points.empty() && m_data.series.size() < mostPieces) {
            m_curve = m_data.series.size();
            m_data.series.push_back({.style = m_data.series[0].style});
        }
    }

    void addLayer(std::size_t index)
    {
        const compare::Comparison& comparison = m_study.comparison;
        const compare::LayerResult& layer = comparison.layers[index];
        const double x = placeOf(index);
        if (layer.status != compare::Status::Compared) {
            return mark(layer.status == compare::Status::Missing ? Missing : NotComparable, x, -INFINITY);
        }

        const compare::Figures& figures = layer.figures;
        const bool special = figures.strays() > 0 || (figures.nan + figures.inf > 0 && !layer.filter.maskLevel);
        if (special) {
            const bool first = index == comparison.diagnosis.firstInf || index == comparison.diagnosis.firstNan;
            mark(figures.nan > 0 ? Nan : Inf, x, worst(), first ? qs(layer.name()) : QString());
        }
        const std::optional<double> value = curveAt(layer);
        if (!value) {
            return special ? breakCurve() : mark(Undefined, x, -INFINITY);
        }
        m_data.series[m_curve].points.emplace_back(x, *value);
        if (!special && (higherIsBetter() ? *value == INFINITY : *value == 0)) {
            mark(Flawless, x, *value);
        } else if (!special && !std::isfinite(*value)) {
            mark(Undefined, x, worst());
        }
    }

    const Study& m_study;
    Metric m_metric;
    bool m_log;
    std::optional<std::size_t> m_input;
    ChartData m_data;
    /// The series that holds the latest piece of the curve.
    std::size_t m_curve = 0;
};

QString describeLayer(const Study& study, std::size_t index)
{
    const compare::LayerResult& layer = study.comparison.layers[index];
    QStringList lines{qs(layer.name())};
    const QStringList phrases = figurePhrases(layer);
    for (qsizetype first = 0; first < phrases.size(); first += 2) {
        lines.append(dotted(phrases.mid(first, 2)));
    }
    if (layer.score) {
        lines.append(dotted(
            {scoreTitle(study.hasTokens) + u' ' + decibelText(layer.score),
             layer.baselineScore ? QObject::tr("Baseline's %1").arg(decibelText(layer.baselineScore)) : QString()}));
    }
    lines.append(dotted({layer.own ? QObject::tr("Own SNR %1").arg(decibelText(layer.own->figures.snr())) : QString(),
                         study.hasManyInputs() && layer.worstInput
                             ? QObject::tr("Worst input %1").arg(qs(study.comparison.worstInputOf(layer)))
                             : QString()}));
    return lines.join(u'\n').trimmed();
}

} // namespace

bool allowsLogScale(Metric metric)
{
    return metric != Metric::Snr && metric != Metric::Score && metric != Metric::OwnSnr;
}

ChartData plotOf(const StudyPtr& study, Metric metric, bool logScale, std::optional<std::size_t> input)
{
    if (!study) {
        return {};
    }
    ChartData data = PlotBuilder(*study, metric, logScale, input).build();
    data.describe = [study](double x) { return describeLayer(*study, study->plotOrder[std::size_t(x)]); };
    return data;
}

} // namespace assay::ui::featuremaps
