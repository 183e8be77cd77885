// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/gates.h"

#include "core/base/text.h"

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
    if (const auto rate = figures.errorRate(); rate && gates.maxErrorRate && *rate > *gates.maxErrorRate) {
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
    for (std::size_t i = 0; gates.any() && i < comparison.layers.size(); ++i) {
        if (const auto reasons = breachesOf(comparison.layers[i], gates); !reasons.empty()) {
            breaches.push_back({i, join(reasons, "; ")});
        }
    }
    return breaches;
}

} // namespace assay::compare
