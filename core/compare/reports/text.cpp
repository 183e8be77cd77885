// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/compare/reports.h"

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
    return text + '.';
}

std::string describeDrop(const Comparison& comparison, const Drop& drop)
{
    const std::string& operatorType = comparison.layers[drop.layer].operatorType;
    const std::string& kind = drop.difference.description;
    const std::string fall = drop.ground == Drop::Ground::Baseline
                                 ? fmt::format("{:.1f} dB below the baseline", drop.decibels)
                                 : fmt::format("down {:.1f} dB", drop.decibels);
    return fmt::format("{} ({}{}{}){}{}", placeOf(comparison, drop), operatorType, operatorType.empty() ? "" : ", ",
                       fall, kind.empty() ? "" : ": ", kind);
}

} // namespace assay::compare
