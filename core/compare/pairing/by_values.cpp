// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/by_values.h"

#include "core/compare/pairing/likeness.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

/// Distances below this are the rounding of float32, and say nothing.
constexpr double negligibleDistance = 1e-9;
/// How many times the distance of a true pair may be that of the pairs after it. Later layers inherit an error, though
/// they may dilute it.
constexpr double mostDilution = 100;
/// A pair with a greater distance shares less than a quarter of its variance.
constexpr double weakDistance = 0.5;

/// The longest chain of links whose layers are in the same order on both sides. `links` are in the reference's order.
std::vector<Link> longestChain(const std::vector<Link>& links)
{
    std::vector<std::size_t> ends;
    std::vector<std::size_t> before(links.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
        const auto place = std::ranges::lower_bound(ends, links[i].candidate, {},
                                                    [&](std::size_t end) { return links[end].candidate; });
        before[i] = place == ends.begin() ? i : *(place - 1);
        *(place == ends.end() ? &ends.emplace_back() : &*place) = i;
    }
    std::vector<Link> chain(ends.size());
    std::size_t at = ends.empty() ? 0 : ends.back();
    for (auto link = chain.rbegin(); link != chain.rend(); ++link, at = before[at]) {
        *link = links[at];
    }
    return chain;
}

class ValueMatcher {
public:
    ValueMatcher(const tensors::Dump& reference, const tensors::Dump& candidate, const std::vector<Partner>& byNames,
                 bool withForms, Progress& progress)
        : m_reference(reference),
          m_candidate(candidate),
          m_byNames(byNames),
          m_likenesses(reference, candidate, withForms, progress),
          m_links(m_likenesses.shortlist(progress)),
          m_pairs(reference.layers.size())
    {
        const auto rank = [&](const Link& link) {
            return std::tuple(link.cost, !isNamed(link), !link.asStored, link.reference, link.candidate);
        };
        std::ranges::sort(m_links, {}, rank);
        for (const Link& link : m_links) {
            m_reference.states[link.reference].meet(link);
            m_candidate.states[link.candidate].meet(link);
        }
    }

    std::vector<Partner> run(const NameMap& map)
    {
        for (std::size_t i = 0; i < m_pairs.size(); ++i) {
            m_reference.states[i].taken = map.contains(m_reference.dump.layers[i].name);
            if (const Partner& named = m_byNames[i]; named.layer && named.how == MatchedBy::Map) {
                m_candidate.states[*named.layer].taken = true;
            }
        }
        pairNearest();
        dropLookalikes();
        fillGaps();
        return partners();
    }

private:
    struct LayerState {
        /// The least cost of any of its links, and the least that is clearly more: equal ones are copies of one layer.
        double nearest = INFINITY;
        double runnerUp = INFINITY;
        bool taken = false;

        void meet(const Link& link)
        {
            nearest = std::min(nearest, link.cost);
            runnerUp = isNearest(link) ? runnerUp : std::min(runnerUp, link.cost);
        }
        bool isNearest(const Link& link, double slack = 1.001) const
        {
            return link.cost <= nearest * slack + negligibleDistance;
        }
    };

    struct Side {
        explicit Side(const tensors::Dump& layersOf) : dump(layersOf), states(dump.layers.size()) {}

        const tensors::Dump& dump;
        std::vector<LayerState> states;
    };

    struct Pair {
        Link link;
        bool doubtful = false;
    };

    bool isNamed(const Link& link) const { return m_byNames[link.reference].layer == link.candidate; }
    /// Dumps of equally many layers probably hold the same ones, so a layer that is left over has a partner.
    bool areTwins() const { return m_reference.states.size() == m_candidate.states.size(); }

    bool isNearest(const Link& link, double slack) const
    {
        return m_reference.states[link.reference].isNearest(link, slack) &&
               m_candidate.states[link.candidate].isNearest(link, slack);
    }

    void offer(const Link& link, bool doubtful)
    {
        bool& first = m_reference.states[link.reference].taken;
        bool& second = m_candidate.states[link.candidate].taken;
        if (!first && !second) {
            first = true;
            second = true;
            m_pairs[link.reference] = Pair{link, doubtful};
        }
    }

    std::vector<Link> pairedLinks() const
    {
        std::vector<Link> links;
        for (const std::optional<Pair>& pair : m_pairs) {
            if (pair) {
                links.push_back(pair->link);
            }
        }
        return links;
    }

    /// The pairs that are in the same order on both sides. None if most are not, or if no side has an order.
    std::vector<Link> anchors() const
    {
        const std::vector<Link> links = pairedLinks();
        std::vector<Link> chain = longestChain(links);
        const bool ordered =
            m_reference.dump.order != tensors::Order::None || m_candidate.dump.order != tensors::Order::None;
        return ordered && 3 * chain.size() >= 2 * links.size() ? chain : std::vector<Link>();
    }

    /// Only layers that are each other's nearest: many a layer that one side lacks resembles its neighbours.
    void pairNearest()
    {
        constexpr double slack = 1.02;
        constexpr double closeCall = 1.25;
        constexpr double sure = 1e-3;
        for (const Link& link : m_links) {
            const double runnerUp =
                std::min(m_reference.states[link.reference].runnerUp, m_candidate.states[link.candidate].runnerUp);
            if (isNearest(link, slack)) {
                offer(link, link.distance > weakDistance || (link.distance > sure && runnerUp < closeCall * link.cost));
            }
        }
    }

    /// A pair that is far worse than those after it shows no fault, since they would have inherited that. Its layers
    /// are two different ones, such as a function's input and its output.
    void dropLookalikes()
    {
        constexpr std::ptrdiff_t horizon = 12;
        constexpr double clearlyOther = 1e-3;
        std::vector<Link> links = pairedLinks();
        const std::vector<Link> chain = anchors();
        if (m_reference.dump.order == tensors::Order::None) {
            if (m_candidate.dump.order == tensors::Order::None) {
                return;
            }
            std::ranges::sort(links, {}, &Link::candidate);
        }
        for (auto link = links.begin(); links.end() - link > 1; ++link) {
            std::vector<double> later(std::min(horizon, links.end() - link - 1));
            std::transform(link + 1, link + 1 + std::ssize(later), later.begin(),
                           [](const Link& next) { return next.distance; });
            const double neighbours = std::max(later.front(), link == links.begin() ? 0 : (link - 1)->distance);
            std::ranges::sort(later);
            const double typical = later[later.size() / 2];
            const bool displaced =
                !chain.empty() && !std::ranges::binary_search(chain, link->reference, {}, &Link::reference);
            const bool standsOut =
                link->distance > mostDilution * (displaced ? typical : std::max(typical, neighbours));
            const bool lookalike =
                (standsOut && (displaced || !areTwins())) || (displaced && link->distance > weakDistance);
            if (lookalike && link->distance > clearlyOther && !isNamed(*link)) {
                m_pairs[link->reference].reset();
                m_reference.states[link->reference].taken = false;
                m_candidate.states[link->candidate].taken = false;
            }
        }
    }

    /// Past a fault, values say little. There the order tells the partner, among the layers between two anchors.
    void fillGaps()
    {
        constexpr double slack = 1.5;
        std::vector<Link> chain = anchors();
        if (chain.empty()) {
            return;
        }
        for (const Link& link : m_links) {
            const auto next = std::ranges::lower_bound(chain, link.reference, {}, &Link::reference);
            const bool sameGap = next == std::ranges::lower_bound(chain, link.candidate, {}, &Link::candidate);
            if (sameGap && isNearest(link, slack) && next != chain.end() &&
                link.distance <= slack * slack * next->distance) {
                offer(link, true);
            }
        }
        chain = anchors();
        if (chain.empty()) {
            return;
        }
        chain.push_back({m_reference.states.size(), m_candidate.states.size()});
        Link start{0, 0};
        for (const Link& end : chain) {
            pairByPlace(start, end);
            start = end;
        }
        // Without its outputs, a dump that goes wholly wrong would seem to agree as far as it pairs.
        const Link& last = *(chain.end() - 2);
        const auto outputs = m_likenesses.between(start.reference - 1, start.candidate - 1);
        if (outputs && outputs->reference > last.reference && outputs->candidate > last.candidate &&
            !isCopy(*outputs)) {
            offer(*outputs, true);
        }
    }

    /// Whether either layer is much nearer to another, which it merely repeats.
    bool isCopy(const Link& link) const { return !areTwins() && !isNearest(link, mostDilution); }

    /// Where both sides have equally many layers of a size left over between two anchors, they pair in their order.
    void pairByPlace(const Link& start, const Link& end)
    {
        const auto leftOver = [](const Side& side, std::size_t first, std::size_t last) {
            std::map<std::uint64_t, std::vector<std::size_t>> bySize;
            for (std::size_t i = first; i < last; ++i) {
                if (!side.states[i].taken) {
                    bySize[side.dump.layers[i].count()].push_back(i);
                }
            }
            return bySize;
        };
        auto others = leftOver(m_candidate, start.candidate, end.candidate);
        for (const auto& [size, layers] : leftOver(m_reference, start.reference, end.reference)) {
            for (std::size_t i = 0; others[size].size() == layers.size() && i < layers.size(); ++i) {
                const auto link = m_likenesses.between(layers[i], others[size][i]);
                if (link && !isCopy(*link) &&
                    (areTwins() || link->distance <= mostDilution * end.distance + negligibleDistance)) {
                    offer(*link, link->distance > negligibleDistance);
                }
            }
        }
    }

    std::vector<Partner> partners() const
    {
        std::vector<Partner> found(m_pairs.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            const Partner& named = m_byNames[i];
            if (const std::optional<Pair>& pair = m_pairs[i]) {
                const bool agreed = isNamed(pair->link);
                found[i] = {pair->link.candidate, agreed ? named.how : MatchedBy::Values, 1 - pair->link.distance,
                            pair->doubtful && !agreed};
            } else if (named.layer && (named.how == MatchedBy::Map || !m_candidate.states[*named.layer].taken)) {
                const auto link = m_likenesses.between(i, *named.layer);
                found[i] = named;
                found[i].likeness = link ? std::optional(1 - link->distance) : std::nullopt;
                found[i].doubtful = named.how != MatchedBy::Map && (!link || link->distance > negligibleDistance);
            }
        }
        return found;
    }

    Side m_reference;
    Side m_candidate;
    const std::vector<Partner>& m_byNames;
    Likenesses m_likenesses;
    /// The best first.
    std::vector<Link> m_links;
    /// For each layer of the reference.
    std::vector<std::optional<Pair>> m_pairs;
};

std::size_t surePairs(const std::vector<Partner>& partners)
{
    return std::ranges::count_if(partners, [](const Partner& partner) { return partner.layer && !partner.doubtful; });
}

} // namespace

std::vector<Partner> pairByValues(const tensors::Dump& reference, const tensors::Dump& candidate,
                                  const std::vector<Partner>& byNames, const NameMap& map, Progress& progress)
{
    std::vector<Partner> plain = ValueMatcher(reference, candidate, byNames, false, progress).run(map);
    if (2 * surePairs(plain) >= std::min(reference.layers.size(), candidate.layers.size())) {
        return plain;
    }
    // Forms come second, as a part of a layer is often a layer too: a slice, or one input of a concatenation.
    std::vector<Partner> formed = ValueMatcher(reference, candidate, byNames, true, progress).run(map);
    return surePairs(formed) > surePairs(plain) + 1 ? formed : plain;
}

} // namespace assay::compare
