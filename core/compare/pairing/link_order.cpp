// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/link_order.h"

#include <algorithm>

namespace assay::compare {
namespace {

/// For the first of the distances. `level` is the greatest distance so far.
Fate fateOfJump(std::span<const double> distances, double level)
{
    // Layers beside a faulty one still agree, as the keys and values of attention do after wrong queries.
    constexpr std::size_t mostBeside = 5;
    constexpr std::size_t horizon = 12;
    // Lookalikes may stand in a row, and differ grossly. A row of slight differences is a fault at the end of a branch.
    constexpr std::ptrdiff_t longestRow = 3;
    constexpr double gross = 0.01;
    const auto agrees = [most = std::max(4 * level, distances[0] / 1000)](double distance) { return distance <= most; };
    const bool ends = distances.size() <= horizon + 1;
    const auto later = distances.subspan(1, std::min(distances.size() - 1, horizon));
    const auto agreeing = std::ranges::find_if(later, agrees);
    const auto row = distances.first(agreeing - later.begin() + 1);
    if (agreeing == later.end() || std::ssize(row) > longestRow || (row.size() > 1 && std::ranges::min(row) < gross)) {
        return later.size() < 2 ? Fate::Unclear : Fate::Inherited;
    }
    // Masks and tables of positions go on agreeing after a fault, so a few that agree show nothing.
    const auto beyond = later.subspan(std::min(later.size(), mostBeside));
    const bool lasts = !beyond.empty() && (3 * std::ranges::count_if(beyond, agrees) > std::ssize(beyond) ||
                                           std::ranges::all_of(later.first(mostBeside + 1), agrees));
    return lasts || (ends && agrees(later.back())) ? Fate::Vanishes : Fate::Unclear;
}

} // namespace

std::vector<Link> longestChain(const std::vector<Link>& links)
{
    // For each length, the last link of the chain of that length that ends earliest.
    std::vector<std::size_t> ends;
    std::vector<std::size_t> before(links.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
        const auto place = std::ranges::lower_bound(ends, links[i].candidate, {},
                                                    [&](std::size_t end) { return links[end].candidate; });
        before[i] = place == ends.begin() ? i : *(place - 1);
        if (place == ends.end()) {
            ends.push_back(i);
        } else {
            *place = i;
        }
    }
    std::vector<Link> chain(ends.size());
    std::size_t at = ends.empty() ? 0 : ends.back();
    for (auto link = chain.rbegin(); link != chain.rend(); ++link, at = before[at]) {
        *link = links[at];
    }
    return chain;
}

std::vector<Fate> fatesOf(std::span<const double> distances)
{
    constexpr double jump = 30;
    // Rounding to 16 bits stays below this.
    constexpr double slight = 1e-4;
    std::vector<Fate> fates(distances.size(), Fate::Usual);
    if (distances.empty()) {
        return fates;
    }
    double level =
        std::max(std::ranges::min(distances.first(std::min<std::size_t>(distances.size(), 4))), negligibleDistance);
    for (std::size_t i = 0; i < distances.size(); ++i) {
        if (distances[i] > std::max(jump * level, slight)) {
            fates[i] = fateOfJump(distances.subspan(i), level);
        }
        if (fates[i] == Fate::Usual || fates[i] == Fate::Inherited) {
            level = std::max(level, distances[i]);
        }
    }
    return fates;
}

} // namespace assay::compare
