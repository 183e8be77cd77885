// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/compare/layout.h"
#include "core/compare/reports.h"

#include <algorithm>

namespace assay::compare {
namespace {

template <typename Number>
std::string cellOf(const std::optional<Number>& value)
{
    return value ? fmt::format("{}", *value) : "";
}

std::string shapeCell(const tensors::Layer* layer)
{
    return layer != nullptr && layer->source ? tensors::formatShape(layer->shape) : "";
}

std::vector<std::string> cellsOf(const LayerResult& layer, const Drop* suspect)
{
    const Figures& figures = layer.figures;
    const auto count = [&](std::uint64_t value) {
        return layer.status == Status::Compared ? std::to_string(value) : "";
    };
    return {layer.name(),
            layer.candidate != nullptr ? layer.candidate->name : "",
            std::string(matchedByName(layer.matchedBy)),
            std::string(statusName(layer.status)),
            shapeCell(layer.reference),
            shapeCell(layer.candidate),
            layer.permutation.empty() ? "" : describePermutation(layer.permutation),
            count(figures.pass),
            count(figures.error),
            count(figures.nan),
            count(figures.inf),
            cellOf(figures.errorRate()),
            cellOf(figures.maxAbs()),
            cellOf(figures.meanAbs()),
            cellOf(figures.rmse()),
            cellOf(figures.cosine()),
            cellOf(figures.snr()),
            cellOf(layer.score),
            cellOf(layer.worstChannel),
            cellOf(layer.drop),
            cellOf(layer.baselineScore),
            suspect != nullptr ? std::string(kindName(suspect->difference.kind)) : "",
            layer.problem};
}

} // namespace

std::string csvReport(const Comparison& comparison)
{
    const std::vector<std::string> heading{
        "name",    "candidate_name", "matched_by", "status",   "shape",         "candidate_shape", "permutation",
        "pass",    "error",          "nan",        "inf",      "error_rate",    "max_abs",         "mean_abs",
        "rmse",    "cosine",         "snr_db",     "score_db", "worst_channel", "drop_db",         "baseline_score_db",
        "suspect", "problem"};
    std::string text = csvLine(heading);
    const std::vector<Drop>& suspects = comparison.diagnosis.suspects;
    for (std::size_t i = 0; i < comparison.layers.size(); ++i) {
        const auto suspect = std::ranges::find(suspects, i, &Drop::layer);
        text += csvLine(cellsOf(comparison.layers[i], suspect != suspects.end() ? &*suspect : nullptr));
    }
    for (const tensors::Layer* layer : comparison.onlyInCandidate) {
        std::vector<std::string> cells{"", layer->name, "", "only-in-candidate", "", shapeCell(layer)};
        cells.resize(heading.size());
        text += csvLine(cells);
    }
    return text;
}

} // namespace assay::compare
