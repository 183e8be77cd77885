// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/compare/layout.h"
#include "core/compare/reports.h"

#include <algorithm>

namespace assay::compare {
namespace {

std::string shapeCell(const tensors::Layer* layer)
{
    return layer != nullptr && layer->source ? tensors::formatShape(layer->shape) : "";
}

/// A layer that only the candidate has is a row without a reference.
std::vector<CsvColumn<LayerResult>> layerColumns(const Comparison& comparison)
{
    using Row = const LayerResult&;
    const auto count = [](std::uint64_t Figures::* member) {
        return [=](Row row) { return row.status == Status::Compared ? std::to_string(row.figures.*member) : ""; };
    };
    const auto figure = [](std::optional<double> (Figures::*member)() const) {
        return [=](Row row) { return csvNumber((row.figures.*member)()); };
    };
    const auto steps = [](double StepErrors::* member) {
        return [=](Row row) { return row.steps ? csvNumber(std::optional((*row.steps).*member)) : ""; };
    };
    const auto spread = [](double Spread::* member) {
        return [=](Row row) {
            const auto snr = row.spreadOf([](const PairResult& input) { return input.figures.snr(); });
            return snr ? csvNumber(std::optional((*snr).*member)) : "";
        };
    };
    const auto ofSuspect = [&](std::string (*cell)(const Drop&)) {
        return [&comparison, cell](Row row) {
            const auto& suspects = comparison.diagnosis.suspects;
            const auto found =
                std::ranges::find(suspects, &row, [&](const Drop& drop) { return &comparison.layers[drop.layer]; });
            return found != suspects.end() ? cell(*found) : "";
        };
    };
    // Of the first row that a list of ReplayRemarks has for the layer.
    const auto remark = [&]<typename Remark>(const std::vector<Remark>& list, double Remark::* member) {
        return [&comparison, &list, member](Row row) {
            const auto found = std::ranges::lower_bound(
                list, &row, std::less(), [&](const Remark& entry) { return &comparison.layers[entry.layer]; });
            return found != list.end() && &comparison.layers[found->layer] == &row
                       ? csvNumber(std::optional((*found).*member))
                       : "";
        };
    };
    return {
        {"name", [](Row row) { return row.reference != nullptr ? row.name() : ""; }},
        {"candidate_name", [](Row row) { return row.candidate != nullptr ? row.candidate->name : ""; }},
        {"matched_by", [](Row row) { return std::string(matchedByName(row.matchedBy)); }},
        {"status",
         [](Row row) { return std::string(row.reference != nullptr ? statusName(row.status) : "only-in-candidate"); }},
        {"shape", [](Row row) { return shapeCell(row.reference); }},
        {"candidate_shape", [](Row row) { return shapeCell(row.candidate); }},
        {"permutation", [](Row row) { return row.permutation.empty() ? "" : describePermutation(row.permutation); }},
        {"pass", count(&Figures::pass)},
        {"error", count(&Figures::error)},
        {"nan", count(&Figures::nan)},
        {"inf", count(&Figures::inf)},
        {"error_rate", figure(&Figures::errorRate)},
        {"max_abs", figure(&Figures::maxAbs)},
        {"mean_abs", figure(&Figures::meanAbs)},
        {"rmse", figure(&Figures::rmse)},
        {"cosine", figure(&Figures::cosine)},
        {"snr_db", figure(&Figures::snr)},
        {"score_db", [](Row row) { return csvNumber(row.score); }},
        {"worst_channel", [](Row row) { return csvNumber(row.worstChannel); }},
        {"drop_db", [](Row row) { return csvNumber(row.drop); }},
        {"baseline_score_db", [](Row row) { return csvNumber(row.baselineScore); }},
        {"suspect", ofSuspect([](const Drop& drop) { return std::string(kindName(drop.difference.kind)); })},
        {"problem", [](Row row) { return row.problem; }},
        {"where", ofSuspect([](const Drop& drop) { return describeWhere(drop.where); })},
        {"likeness", [](Row row) { return csvNumber(row.likeness); }},
        {"doubtful", [](Row row) { return std::string(row.doubtful ? "yes" : ""); }},
        {"rms_steps", steps(&StepErrors::rms)},
        {"max_steps", steps(&StepErrors::largest)},
        {"own_snr_db", [](Row row) { return row.own ? csvNumber(row.own->figures.snr()) : ""; }},
        {"worst_input", [&comparison](Row row) { return std::string(comparison.worstInputOf(row)); }},
        {"lowest_snr_db", spread(&Spread::low)},
        {"highest_snr_db", spread(&Spread::high)},
        {"weights_snr_db", remark(comparison.replay.weights, &WeightError::snr)},
        {"quantiser_low", remark(comparison.replay.quantisers, &QuantiserRange::low)},
        {"quantiser_high", remark(comparison.replay.quantisers, &QuantiserRange::high)},
        {"clipped_percent", remark(comparison.replay.quantisers, &QuantiserRange::clipped)},
    };
}

} // namespace

std::string csvReport(const Comparison& comparison)
{
    std::vector<LayerResult> extra(comparison.onlyInCandidate.size());
    std::vector<std::reference_wrapper<const LayerResult>> rows(comparison.layers.begin(), comparison.layers.end());
    rows.reserve(rows.size() + extra.size());
    for (std::size_t i = 0; i < extra.size(); ++i) {
        extra[i].candidate = comparison.onlyInCandidate[i];
        rows.emplace_back(extra[i]);
    }
    return csvText(layerColumns(comparison), rows);
}

} // namespace assay::compare
