// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"

#include "core/base/text.h"

#include <algorithm>

namespace assay::compare {
namespace {

std::vector<std::string> breachesOf(const LayerResult& layer, const Gates& gates)
{
    switch (layer.status) {
    case Status::Missing:
        return std::vector<std::string>(gates.requireAll ? 1 : 0, "the candidate lacks it");
    case Status::SizeMismatch:
        return {"its size differs"};
    case Status::Unreadable:
        return {"it cannot be read"};
    case Status::Compared:
        break;
    }
    std::vector<std::string> reasons;
    const Figures& figures = layer.figures;
    if (figures.newNan > 0) {
        reasons.push_back(counted(figures.newNan, "new NaN", "new NaN"));
    }
    if (figures.newInf > 0) {
        reasons.push_back(counted(figures.newInf, "new Inf", "new Inf"));
    }
    if (figures.unlike > 0) {
        reasons.push_back(
            fmt::format("{} of another kind than the reference's NaN or Inf", counted(figures.unlike, "value")));
    }
    if (layer.misplaced) {
        reasons.emplace_back("its axes are in another order than those of the layers before it");
    }
    if (const auto lacking = std::ranges::count_if(
            layer.inputs,
            [](const PairResult& input) { return input.reference != nullptr && input.candidate == nullptr; });
        gates.requireAll && lacking > 0) {
        reasons.push_back(fmt::format("the candidate lacks it for {}", counted(lacking, "input")));
    }
    if (const auto rate = figures.judgedErrorRate(); rate && gates.maxErrorRate && *rate > *gates.maxErrorRate) {
        reasons.push_back(fmt::format("error rate {}% is over {}%", formatNumber(*rate), *gates.maxErrorRate));
    }
    // Without any error there is nothing to fail, even if the SNR is 0/0.
    if (const auto snr = figures.snr(); gates.minSnr && figures.absoluteMax > 0 && !(snr >= gates.minSnr)) {
        reasons.push_back(snr ? fmt::format("SNR {} dB is under {} dB", formatNumber(*snr), *gates.minSnr)
                              : "its SNR cannot be worked out");
    }
    return reasons;
}

} // namespace

std::vector<Breach> checkGates(const Comparison& comparison, const Gates& gates)
{
    std::vector<Breach> breaches;
    if (gates.any() && comparison.comparedTooLittle()) {
        breaches.push_back(
            {std::nullopt, fmt::format("only {} could be compared, which is under half of the smaller dump",
                                       counted(comparison.count(Status::Compared), "layer"))});
    }
    if (const auto& lacking = comparison.inputs.lacking;
        !lacking.empty() && (gates.requireAll || (gates.any() && lacking.size() > comparison.inputs.pool.size()))) {
        breaches.push_back({std::nullopt, fmt::format("the candidate lacks {}", counted(lacking.size(), "input"))});
    }
    for (std::size_t i = 0; gates.any() && i < comparison.layers.size(); ++i) {
        if (const auto reasons = breachesOf(comparison.layers[i], gates); !reasons.empty()) {
            breaches.push_back({i, join(reasons, "; ")});
        }
    }
    // Where values pair the layers, a fault that destroys them also takes them out of the gates' sight.
    if (gates.any() && breaches.empty() && comparison.comparedAnything() &&
        comparison.diagnosis.verdict == DumpVerdict::Unpaired) {
        breaches.push_back({std::nullopt, "the last layers of both dumps could not be compared"});
    }
    return breaches;
}

} // namespace assay::compare
