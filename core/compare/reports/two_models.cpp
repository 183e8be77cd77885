// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/reports/two_models.h"

#include "core/base/html.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::compare {
namespace {

/// A line for each row that has a finite SNR, the lowest first.
template <typename Row, typename Snr, typename Describe>
std::vector<std::string> linesByRisingSnr(const std::vector<Row>& rows, const Snr& snr, const Describe& describe)
{
    std::multimap<double, const Row*> sorted;
    for (const Row& row : rows) {
        if (const double decibels = std::invoke(snr, row); std::isfinite(decibels)) {
            sorted.emplace(decibels, &row);
        }
    }
    std::vector<std::string> lines;
    lines.reserve(sorted.size());
    for (const auto& entry : sorted) {
        lines.push_back(describe(*entry.second));
    }
    return lines;
}

std::string namedRowHtml(const std::vector<std::string>& names, const std::vector<double>& numbers)
{
    std::string html = "<tr>";
    for (const std::string& name : names) {
        html += fmt::format("<td>{}</td>", escapeHtml(name));
    }
    for (const double number : numbers) {
        html += fmt::format("<td class=\"number\">{}</td>", std::isinf(number) ? "exact" : formatNumber(number, 3));
    }
    return html + "</tr>\n";
}

/// `rows` is HTML.
std::string titledTableHtml(std::string_view title, std::string_view about,
                            const std::vector<std::string>& nameHeadings,
                            const std::vector<std::string>& numberHeadings, const std::string& rows)
{
    return rows.empty() ? ""
                        : fmt::format("<h2>{}</h2>\n<p class=\"muted\">{}</p>\n<table>\n<tr><th>{}</th><th "
                                      "class=\"number\">{}</th></tr>\n{}</table>\n",
                                      title, about, join(nameHeadings, "</th><th>"),
                                      join(numberHeadings, "</th><th class=\"number\">"), rows);
}

} // namespace

std::vector<std::string> describeOwnErrors(const Comparison& comparison)
{
    const auto snr = [](const LayerResult& layer) { return layer.own ? layer.own->figures.snr().value_or(NAN) : NAN; };
    return linesByRisingSnr(comparison.layers, snr, [&](const LayerResult& layer) {
        return fmt::format("{} ({}): own SNR {:.1f} dB", layer.name(), layer.operatorType, snr(layer));
    });
}

std::vector<std::string> describeWeights(const Comparison& comparison)
{
    return linesByRisingSnr(comparison.replay.weights, &WeightError::snr, [&](const WeightError& row) {
        return fmt::format("{}, for {}: SNR {:.1f} dB, and {:.1f} dB in channel {}", row.weights,
                           comparison.layers[row.layer].name(), row.snr, row.worstChannelSnr, row.worstChannel);
    });
}

std::vector<std::string> describeClipping(const Comparison& comparison)
{
    return linesByRisingSnr(comparison.replay.quantisers, &QuantiserRange::clippingSnr, [&](const QuantiserRange& row) {
        return fmt::format("{}: the codes span {} to {}, and the values {} to {}; clipping {}% leaves {:.1f} dB",
                           comparison.layers[row.layer].name(), formatNumber(row.low, 3), formatNumber(row.high, 3),
                           formatNumber(row.least, 3), formatNumber(row.greatest, 3), formatNumber(row.clipped, 2),
                           row.clippingSnr);
    });
}

void addTwoModels(const Comparison& comparison, Json& report)
{
    for (const WeightError& row : comparison.replay.weights) {
        report["weights"].push_back({{"layer", comparison.layers[row.layer].name()},
                                     {"name", row.weights},
                                     {"snr_db", jsonNumber(row.snr)},
                                     {"worst_channel", row.worstChannel},
                                     {"worst_channel_snr_db", jsonNumber(row.worstChannelSnr)},
                                     {"rescaled", row.rescaled}});
    }
    for (const QuantiserRange& row : comparison.replay.quantisers) {
        report["quantisers"].push_back({{"layer", comparison.layers[row.layer].name()},
                                        {"low", jsonNumber(row.low)},
                                        {"high", jsonNumber(row.high)},
                                        {"step", jsonNumber(row.step)},
                                        {"least_value", jsonNumber(row.least)},
                                        {"greatest_value", jsonNumber(row.greatest)},
                                        {"clipped_percent", jsonNumber(row.clipped)},
                                        {"used_percent", jsonNumber(row.used)},
                                        {"clipping_snr_db", jsonNumber(row.clippingSnr)}});
    }
}

std::string twoModelsHtml(const Comparison& comparison)
{
    std::string weights;
    for (const WeightError& row : comparison.replay.weights) {
        weights +=
            namedRowHtml({comparison.layers[row.layer].name(), row.weights + (row.rescaled ? " (rescaled)" : "")},
                         {row.snr, static_cast<double>(row.worstChannel), row.worstChannelSnr});
    }
    std::string quantisers;
    for (const QuantiserRange& row : comparison.replay.quantisers) {
        quantisers += namedRowHtml({comparison.layers[row.layer].name()}, {row.low, row.high, row.least, row.greatest,
                                                                           row.used, row.clipped, row.clippingSnr});
    }
    return titledTableHtml(
               "Weights",
               "The candidate model's weights against the reference model's. Rescaled ones had a batch norm "
               "or the like folded in, whose scale for each channel is taken out.",
               {"Layer", "Weights"}, {"SNR dB", "Worst channel", "Its SNR dB"}, weights) +
           titledTableHtml("Quantisers", "What each quantiser's codes can stand for, against the reference's values.",
                           {"Layer"},
                           {"Codes from", "to", "Values from", "to", "Range used %", "Clipped %", "SNR of clipping dB"},
                           quantisers);
}

} // namespace assay::compare
