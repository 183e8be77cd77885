// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/compare/reports.h"

#include <algorithm>

namespace assay::compare {

std::string tallyOf(const Comparison& comparison)
{
    std::string text = fmt::format("Compared {} of {}", formatNumber(double(comparison.count(Status::Compared))),
                                   counted(comparison.layers.size(), "layer"));
    for (const auto& [count, what] : {std::pair(comparison.count(Status::Missing), "missing from the candidate"),
                                      std::pair(comparison.count(Status::SizeMismatch), "of another size"),
                                      std::pair(comparison.count(Status::Unreadable), "unreadable"),
                                      std::pair(comparison.onlyInCandidate.size(), "only in the candidate")}) {
        if (count > 0) {
            text += "; " + counted(count, what, what);
        }
    }
    if (const std::size_t inputs = comparison.inputs.pool.size(); inputs > 1) {
        text += "; pooled over " + counted(inputs, "input");
    }
    return text + '.';
}

std::string describeWhere(const std::vector<AxisPart>& where)
{
    std::vector<std::string> words(where.size());
    std::ranges::transform(where, words.begin(), &AxisPart::words);
    return join(words, "; ");
}

std::string describeDrop(const Comparison& comparison, const Drop& drop)
{
    const LayerResult& layer = comparison.layers[drop.layer];
    std::vector<std::string> facts{layer.operatorType};
    switch (drop.ground) {
    case Drop::Ground::EarlierLayers:
        facts.push_back(fmt::format("down {:.1f} dB", drop.decibels));
        break;
    case Drop::Ground::Baseline:
        facts.push_back(fmt::format("{:.1f} dB below the baseline", drop.decibels));
        break;
    case Drop::Ground::OwnError:
        facts.push_back(fmt::format("own error {:.1f} dB above rounding", drop.decibels));
        break;
    case Drop::Ground::Values:
        break;
    }
    if (layer.steps) {
        facts.push_back(fmt::format("{} steps RMS", formatNumber(layer.steps->rms, 2)));
    }
    if (comparison.inputs.pool.size() > 1) {
        facts.push_back(fmt::format("worst for {}", comparison.worstInputOf(layer)));
    }
    if (!drop.unpairedBefore.empty()) {
        facts.push_back("after " + counted(drop.unpairedBefore.size(), "unpaired layer"));
    }
    std::erase(facts, "");
    const std::string& kind = drop.difference.description;
    return fmt::format("{}{}{}{}", placeOf(comparison, drop), facts.empty() ? "" : " (" + join(facts, ", ") + ")",
                       kind.empty() ? "" : ": ", kind);
}

} // namespace assay::compare
