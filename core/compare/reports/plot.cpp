// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/html.h"
#include "core/base/text.h"
#include "core/compare/reports/figures.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

constexpr double plotLeft = 56;
constexpr double plotWidth = 1120;
constexpr double plotTop = 26;
constexpr double plotHeight = 180;

class Plot {
public:
    Plot(const Comparison& comparison, PlottedFigure figure) : m_comparison(comparison), m_figure(figure)
    {
        double low = 0;
        double high = 1;
        for (const LayerResult& layer : comparison.layers) {
            const Spread spread = spreadOf(layer).value_or(Spread());
            low = std::min(low, spread.low);
            high = std::max(high, spread.high);
            for (const bool baseline : {false, true}) {
                low = std::min(low, valueOf(layer, baseline).value_or(low));
                high = std::max(high, valueOf(layer, baseline).value_or(high));
            }
        }
        for (const double step : {0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0}) {
            if (m_step = step; high - low <= 5 * step) {
                break;
            }
        }
        m_low = std::floor(low / m_step) * m_step;
        m_high = std::ceil(high / m_step) * m_step;
    }

    std::string grid() const
    {
        std::string svg;
        for (int line = 0; m_low + line * m_step <= m_high; ++line) {
            const double value = m_low + line * m_step;
            svg +=
                fmt::format(R"svg(<path d="M{} {:.1f}h{}" stroke="var(--line)"/>)svg", plotLeft, y(value), plotWidth);
            svg += label(plotLeft - 8, y(value) + 4, "end", formatNumber(value));
        }
        const std::size_t count = m_comparison.layers.size();
        for (std::size_t place = 0; place < count; place += count / 10 + 1) {
            svg += label(x(place), plotTop + plotHeight + 30, "middle", std::to_string(place + 1));
        }
        return svg;
    }

    std::string curve(bool baseline) const
    {
        std::string points;
        const std::vector<std::size_t>& sequence = m_comparison.diagnosis.sequence;
        for (std::size_t place = 0; place < sequence.size(); ++place) {
            if (const auto value = valueOf(m_comparison.layers[sequence[place]], baseline)) {
                points += fmt::format("{:.1f},{:.1f} ", x(place), y(*value));
            }
        }
        return fmt::format(R"svg(<polyline points="{}" fill="none" stroke-width="1.5" stroke="var(--{})"{}/>)svg",
                           points, baseline ? "muted" : "accent", baseline ? R"( stroke-dasharray="4 3")" : "");
    }

    /// From the best input to the worst.
    std::string band() const
    {
        std::string highs;
        std::vector<std::string> lows;
        const std::vector<std::size_t>& sequence = m_comparison.diagnosis.sequence;
        for (std::size_t place = 0; place < sequence.size(); ++place) {
            if (const auto spread = spreadOf(m_comparison.layers[sequence[place]])) {
                highs += fmt::format("{:.1f},{:.1f} ", x(place), y(spread->high));
                lows.push_back(fmt::format("{:.1f},{:.1f}", x(place), y(spread->low)));
            }
        }
        std::ranges::reverse(lows);
        return lows.empty() ? ""
                            : fmt::format(R"svg(<polygon points="{}{}" fill="var(--accent)" opacity="0.2"/>)svg", highs,
                                          join(lows, " "));
    }

    std::string marks() const
    {
        std::string svg;
        const Diagnosis& diagnosis = m_comparison.diagnosis;
        for (std::size_t place = 0; place < diagnosis.sequence.size(); ++place) {
            const LayerResult& layer = m_comparison.layers[diagnosis.sequence[place]];
            const auto mark = [&](double height, std::string_view colour, std::string_view sign) {
                svg += fmt::format(R"svg(<text x="{:.1f}" y="{:.1f}" text-anchor="middle" fill="var(--{})">)svg"
                                   "<title>{}</title>{}</text>",
                                   x(place), height, colour, escapeHtml(layer.name()), sign);
            };
            if (diagnosis.suspectAt(diagnosis.sequence[place]) != nullptr) {
                mark(y(valueOf(layer, false).value_or(0)) - 6, "error", "▼");
            }
            if (layer.figures.strays() > 0 || (layer.figures.nan + layer.figures.inf > 0 && !layer.filter.maskLevel)) {
                mark(plotTop - 10, "warning", "◆");
            }
            if (layer.status != Status::Compared) {
                mark(plotTop + plotHeight + 14, "muted", "×");
            }
        }
        return svg;
    }

private:
    std::optional<Spread> spreadOf(const LayerResult& layer) const
    {
        if (m_figure == PlottedFigure::OwnScore) {
            return std::nullopt;
        }
        return layer.spreadOf([&](const PairResult& input) {
            return m_figure == PlottedFigure::Score ? input.score : input.figures.errorRate();
        });
    }

    std::optional<double> valueOf(const LayerResult& layer, bool baseline) const
    {
        if (m_figure == PlottedFigure::OwnScore) {
            // Layers that are exact would leave no room for the others.
            constexpr double highest = 100;
            const auto score = layer.own && !baseline ? layer.own->score : std::nullopt;
            return score ? std::optional(std::min(*score, highest)) : std::nullopt;
        }
        if (m_figure == PlottedFigure::Score) {
            return baseline ? layer.baselineScore : layer.score;
        }
        return (baseline ? layer.baselineFigures.value_or(Figures()) : layer.figures).errorRate();
    }

    double x(std::size_t place) const
    {
        return plotLeft +
               plotWidth * (static_cast<double>(place) + 0.5) / static_cast<double>(m_comparison.layers.size());
    }
    double y(double value) const { return plotTop + plotHeight * (m_high - value) / (m_high - m_low); }

    static std::string label(double left, double top, std::string_view anchor, const std::string& text)
    {
        return fmt::format(R"svg(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="var(--muted)">{}</text>)svg", left,
                           top, anchor, text);
    }

    const Comparison& m_comparison;
    PlottedFigure m_figure;
    double m_low = 0;
    double m_high = 1;
    double m_step = 1;
};

} // namespace

std::string plotHtml(const Comparison& comparison, PlottedFigure figure)
{
    const Plot plot(comparison, figure);
    constexpr std::array<std::string_view, 3> titles{
        "Error rate of each layer, in percent", "Score of each layer, in dB (higher is better)",
        "Score of each layer by its own error alone, in dB, up to 100 (higher is better)"};
    const std::string_view title = titles.at(static_cast<std::size_t>(figure));
    return fmt::format("<h3>{0}</h3>\n<svg viewBox=\"0 0 1200 244\" font-size=\"13\" role=\"img\" aria-label=\"{0}\">"
                       "{1}{2}{3}{4}</svg>\n",
                       title, plot.grid() + plot.band(), comparison.inputs.baseline ? plot.curve(true) : "",
                       plot.curve(false), plot.marks());
}

} // namespace assay::compare
