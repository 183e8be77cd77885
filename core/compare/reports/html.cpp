// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/html.h"
#include "core/base/text.h"
#include "core/compare/layout.h"
#include "core/compare/reports.h"
#include "core/compare/reports/figures.h"
#include "core/compare/reports/two_models.h"

#include <algorithm>

namespace assay::compare {
namespace {

std::string listHtml(const std::vector<std::string>& items)
{
    std::string html;
    for (const std::string& item : items) {
        html += "<li>" + escapeHtml(item) + "</li>\n";
    }
    return html.empty() ? "" : "<ul>\n" + html + "</ul>\n";
}

std::string summaryHtml(const Comparison& comparison)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    const Inputs& inputs = comparison.inputs;
    const std::string_view style = diagnosis.verdict == DumpVerdict::Agree      ? "good"
                                   : diagnosis.verdict == DumpVerdict::Diverges ? "error"
                                                                                : "warning";
    std::string html =
        fmt::format("<h2 class=\"{}\">{}</h2>\n<p><b>{}</b> {}</p>\n<p>", style, verdictTitle(diagnosis.verdict),
                    escapeHtml(diagnosis.headline), escapeHtml(diagnosis.advice));
    for (const auto& [role, dump] : {std::pair("Reference", inputs.reference), std::pair("Candidate", inputs.candidate),
                                     std::pair("Baseline", inputs.baseline)}) {
        if (dump) {
            html += fmt::format("{}: <code>{}</code> <span class=\"muted\">{}</span><br>\n", role,
                                escapeHtml(dump->path.string()), escapeHtml(dump->format));
        }
    }
    const Tolerance& tolerance = comparison.options.tolerance;
    html += fmt::format("{} The tolerance is {}%{}.</p>\n", tallyOf(comparison), tolerance.percent,
                        tolerance.absolute > 0 ? fmt::format(", or {} absolute", tolerance.absolute) : "");
    return html + listHtml(diagnosis.details) + listHtml(comparison.notes);
}

std::string closeUpHtml(const LayerResult& layer, const std::string& title, std::optional<std::int64_t> channel,
                        Progress& progress)
{
    const auto maps = guarded([&] { return heatMapsHtml(layer, channel, progress); });
    progress.stopIfCancelled();
    return fmt::format("<h3>{}</h3>\n{}", escapeHtml(title),
                       maps ? *maps : "<p class=\"error\">" + escapeHtml(maps.error().message()) + "</p>\n");
}

std::string findingsHtml(const Comparison& comparison, Progress& progress)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    std::string html;
    for (const std::size_t index : diagnosis.sequence) {
        if (const Drop* suspect = diagnosis.suspectAt(index)) {
            html += closeUpHtml(comparison.layers[index], "Suspect: " + describeDrop(comparison, *suspect),
                                suspect->channel, progress);
        }
    }
    for (const auto& [what, index] : {std::pair("Inf", diagnosis.firstInf), std::pair("NaN", diagnosis.firstNan)}) {
        if (index && diagnosis.suspectAt(*index) == nullptr) {
            const LayerResult& layer = comparison.layers[*index];
            html += closeUpHtml(layer, fmt::format("First new {}: {}", what, layer.name()), std::nullopt, progress);
        }
    }
    std::vector<std::string> drops(diagnosis.largestDrops.size());
    std::ranges::transform(diagnosis.largestDrops, drops.begin(),
                           [&](const Drop& drop) { return describeDrop(comparison, drop); });
    return html + (drops.empty() ? "" : "<h3>Largest drops</h3>\n" + listHtml(drops));
}

std::string numberCell(std::optional<double> value, int digits)
{
    return fmt::format("<td class=\"number\">{}</td>", value ? formatNumber(*value, digits) : "–");
}

std::string remarksOn(const Comparison& comparison, std::size_t index)
{
    const LayerResult& layer = comparison.layers[index];
    std::vector<std::string> remarks;
    const auto add = [&](bool holds, std::string_view style, const std::string& text) {
        if (holds) {
            remarks.push_back(fmt::format("<span class=\"{}\">{}</span>", style, escapeHtml(text)));
        }
    };
    add(comparison.diagnosis.suspectAt(index) != nullptr, "error", "Suspect");
    add(layer.status == Status::Missing, "warning", "Missing");
    add(!layer.problem.empty(), "error", layer.problem);
    add(layer.figures.nan > 0, "warning", counted(layer.figures.nan, "NaN", "NaN"));
    add(layer.figures.inf > 0, "warning", counted(layer.figures.inf, "Inf", "Inf"));
    add(layer.figures.unlike > 0, "error", fmt::format("{} of another kind", layer.figures.unlike));
    add(layer.filter.maskLevel.has_value(), "muted", "masked");
    add(layer.likeness.has_value(), "muted", fmt::format("likeness {:.4f}", layer.likeness.value_or(0)));
    add(layer.doubtful, "warning", "doubtful pair");
    add(comparison.inputs.pool.size() > 1 && layer.worstInput && layer.figures.absoluteMax > 0, "muted",
        fmt::format("worst for {}", comparison.worstInputOf(layer)));
    add(!layer.operatorType.empty(), "muted", layer.operatorType);
    if (layer.candidate != nullptr) {
        add(layer.candidate->name != layer.name(), "muted",
            fmt::format("with {} ({})", layer.candidate->name, matchedByName(layer.matchedBy)));
        add(!layer.candidate->conversion.empty(), "muted", layer.candidate->conversion);
        add(layer.status == Status::Compared &&
                (layer.candidate->shape != layer.reference->shape || !layer.permutation.empty()),
            "muted", tensors::formatShape(layer.candidate->shape) + " " + describePermutation(layer.permutation));
    }
    return join(remarks, ", ");
}

struct NumberColumn {
    std::string_view title;
    int digits = 3;
    std::optional<double> (*value)(const LayerResult&) = nullptr;
};

/// Those that some layer has a value for.
std::vector<NumberColumn> numberColumns(const Comparison& comparison)
{
    using Row = const LayerResult&;
    std::vector<NumberColumn> columns{
        {"Error rate %", 3, [](Row row) { return row.figures.errorRate(); }},
        {"Largest error", 3, [](Row row) { return row.figures.maxAbs(); }},
        {"Steps RMS", 3, [](Row row) { return row.steps ? std::optional(row.steps->rms) : std::nullopt; }},
        {"Cosine", 7, [](Row row) { return row.figures.cosine(); }},
        {"SNR dB", 3, [](Row row) { return row.figures.snr(); }},
        {"Own SNR dB", 3, [](Row row) { return row.own ? row.own->figures.snr() : std::nullopt; }},
        {"Score dB", 3, [](Row row) { return row.score; }}};
    std::erase_if(columns, [&](const NumberColumn& column) {
        return std::ranges::none_of(comparison.layers, [&](Row row) { return column.value(row).has_value(); });
    });
    return columns;
}

std::string tableHtml(const Comparison& comparison)
{
    const std::vector<NumberColumn> columns = numberColumns(comparison);
    std::string html = "<h2>Layers</h2>\n<table>\n<tr><th class=\"number\">No.</th><th>Layer</th><th>Shape</th>";
    for (const NumberColumn& column : columns) {
        html += fmt::format("<th class=\"number\">{}</th>", column.title);
    }
    html += "<th>Remarks</th></tr>\n";
    const Diagnosis& diagnosis = comparison.diagnosis;
    std::vector<std::size_t> places(comparison.layers.size());
    for (std::size_t place = 0; place < diagnosis.sequence.size(); ++place) {
        places[diagnosis.sequence[place]] = place + 1;
    }
    for (std::size_t i = 0; i < comparison.layers.size(); ++i) {
        const LayerResult& layer = comparison.layers[i];
        html += fmt::format("<tr>{}<td>{}</td><td>{}</td>", numberCell(places[i], 1), escapeHtml(layer.name()),
                            tensors::formatShape(layer.reference->shape));
        for (const NumberColumn& column : columns) {
            html += numberCell(column.value(layer), column.digits);
        }
        html += fmt::format("<td>{}</td></tr>\n", remarksOn(comparison, i));
    }
    std::vector<std::string> extra(comparison.onlyInCandidate.size());
    std::ranges::transform(comparison.onlyInCandidate, extra.begin(), &tensors::Layer::name);
    return html + "</table>\n" + (extra.empty() ? "" : "<h2>Only in the candidate</h2>\n" + listHtml(extra));
}

} // namespace

Result<std::string> htmlReport(const Comparison& comparison, Progress& progress)
{
    return guarded([&] {
        progress.begin("Writing the report");
        std::string body = summaryHtml(comparison);
        if (comparison.count(Status::Compared) > 0) {
            body += plotHtml(comparison, PlottedFigure::ErrorRate) + plotHtml(comparison, PlottedFigure::Score);
            body += comparison.replay.basis.empty() ? "" : plotHtml(comparison, PlottedFigure::OwnScore);
            body += fmt::format("<p class=\"muted\"><span class=\"error\">▼</span> suspect &emsp; <span "
                                "class=\"warning\">◆</span> NaN or Inf &emsp; × not compared{}{}</p>\n",
                                comparison.inputs.baseline ? " &emsp; - - - baseline" : "",
                                comparison.inputs.pool.size() > 1 ? " &emsp; shaded: from the best input to the worst"
                                                                  : "");
            body += tokenMapHtml(comparison);
        }
        return htmlPage("Feature-map comparison",
                        body + findingsHtml(comparison, progress) + tableHtml(comparison) + twoModelsHtml(comparison));
    });
}

} // namespace assay::compare
