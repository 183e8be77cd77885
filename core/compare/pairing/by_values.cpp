// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/by_values.h"

#include "core/compare/input_names.h"
#include "core/compare/pairing/link_order.h"

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

/// How many times the distance of a true pair may be that of the pairs after it. Later layers inherit an error, though
/// they may dilute it.
constexpr double mostDilution = 100;
/// A pair with a greater distance shares less than a quarter of its variance.
constexpr double weakDistance = 0.5;

/// A pair with a smaller one is right, whatever else resembles its layers.
constexpr double sureDistance = 1e-3;

std::vector<std::uint64_t> sortedSizesOf(const tensors::Dump& dump)
{
    std::vector<std::uint64_t> sizes(dump.layers.size());
    std::ranges::transform(dump.layers, sizes.begin(), &tensors::Layer::count);
    std::ranges::sort(sizes);
    return sizes;
}

/// Nine tenths of the layers of each have one of their size in the other. The rest may be casts, or a cache.
bool areTwins(const tensors::Dump& reference, const tensors::Dump& candidate)
{
    std::vector<std::uint64_t> shared;
    std::ranges::set_intersection(sortedSizesOf(reference), sortedSizesOf(candidate), std::back_inserter(shared));
    return 10 * shared.size() >= 9 * std::max(reference.layers.size(), candidate.layers.size());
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
          m_pairs(reference.layers.size()),
          m_twins(areTwins(reference, candidate))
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

    ValuePairs run(const NameMap& map)
    {
        for (std::size_t i = 0; i < m_pairs.size(); ++i) {
            m_reference.states[i].taken = map.contains(m_reference.dump.layers[i].name);
            if (const Partner& named = m_byNames[i]; named.layer && named.how == MatchedBy::Map) {
                m_candidate.states[*named.layer].taken = true;
            }
        }
        pairNearest();
        dropLookalikes();
        pairInputs();
        fillGaps();
        std::erase_if(m_lookalikes, [&](std::size_t layer) { return m_pairs[layer].has_value(); });
        return {partners(), m_lookalikes};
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
        for (const Link& link : m_links) {
            const double runnerUp =
                std::min(m_reference.states[link.reference].runnerUp, m_candidate.states[link.candidate].runnerUp);
            if (isNearest(link, slack)) {
                offer(link, link.distance > weakDistance ||
                                (link.distance > sureDistance && runnerUp < closeCall * link.cost));
            }
        }
    }

    /// A pair that is far worse than those after it shows no fault, since they would have inherited that. Its layers
    /// are two different ones, such as a function's input and its output.
    void dropLookalikes()
    {
        std::vector<Link> links = pairedLinks();
        const std::vector<Link> chain = anchors();
        if (m_reference.dump.order == tensors::Order::None) {
            if (m_candidate.dump.order == tensors::Order::None) {
                return;
            }
            std::ranges::sort(links, {}, &Link::candidate);
        }
        std::vector<double> distances(links.size());
        std::ranges::transform(links, distances.begin(), &Link::distance);
        const std::vector<Fate> fates = fatesOf(distances);
        for (std::size_t i = 0; i < links.size(); ++i) {
            const Link& link = links[i];
            const bool displaced =
                !chain.empty() && !std::ranges::binary_search(chain, link.reference, {}, &Link::reference);
            const bool lookalike = displaced ? fates[i] != Fate::Usual || link.distance > weakDistance
                                             : fates[i] == Fate::Vanishes && !m_twins;
            if (lookalike && !isNamed(link)) {
                m_pairs[link.reference].reset();
                m_reference.states[link.reference].taken = false;
                m_candidate.states[link.candidate].taken = false;
                m_lookalikes.push_back(link.reference);
            } else if (fates[i] == Fate::Unclear && !m_twins) {
                m_pairs[link.reference] = Pair{link, true};
            }
        }
    }

    /// Different inputs have no likeness, and leave little to the outputs. Unpaired, they would put the blame on a
    /// layer.
    void pairInputs()
    {
        constexpr double unlikeOutputs = 0.01;
        const auto isOrdered = [](const Side& side) {
            return !side.states.empty() && side.dump.order != tensors::Order::None;
        };
        if (!isOrdered(m_reference) || !isOrdered(m_candidate)) {
            return;
        }
        const tensors::Layer& own = m_reference.dump.layers[0];
        const tensors::Layer& other = m_candidate.dump.layers[0];
        const std::vector<Link> links = pairedLinks();
        const auto inputs = m_likenesses.between(0, 0);
        if (inputs && isNameOfInput(own.name) && std::ranges::is_permutation(own.shape, other.shape) &&
            (links.empty() || links.back().distance > unlikeOutputs)) {
            offer(*inputs, true);
        }
    }

    /// Past a fault, values say little. There the order tells the partner, among the layers between two anchors.
    void fillGaps()
    {
        constexpr double slack = 1.5;
        constexpr std::ptrdiff_t mostBeside = 4;
        std::vector<Link> chain = anchors();
        if (chain.empty()) {
            return;
        }
        for (const Link& link : m_links) {
            const auto next = std::ranges::lower_bound(chain, link.reference, {}, &Link::reference);
            const bool sameGap = next == std::ranges::lower_bound(chain, link.candidate, {}, &Link::candidate);
            if (sameGap && isNearest(link, slack) && next != chain.end() &&
                link.distance <= slack * slack * next->distance) {
                offer(link, link.distance > sureDistance);
            }
        }
        chain = anchors();
        if (chain.empty()) {
            return;
        }
        chain.push_back({m_reference.states.size(), m_candidate.states.size()});
        Link start{0, 0};
        for (auto end = chain.begin(); end != chain.end(); start = *end++) {
            const auto soon = std::span(end, end + std::min(mostBeside, chain.end() - end));
            pairByPlace(start, *end, std::ranges::max(soon, {}, &Link::distance).distance);
        }
        // Without its outputs, a dump that goes wholly wrong would seem to agree as far as it pairs.
        const Link& last = *(chain.end() - 2);
        const auto outputs = m_likenesses.between(start.reference - 1, start.candidate - 1);
        if (outputs && outputs->reference > last.reference && outputs->candidate > last.candidate &&
            !isCopy(*outputs)) {
            offer(*outputs, true);
        }
    }

    /// Whether either layer all but repeats another, which is much nearer to it.
    bool isCopy(const Link& link) const
    {
        constexpr double mostOfCopy = 0.05;
        constexpr double muchNearer = 4;
        const double nearest =
            std::min(m_reference.states[link.reference].nearest, m_candidate.states[link.candidate].nearest);
        return !m_twins && nearest < mostOfCopy && !isNearest(link, muchNearer);
    }

    /// Where both sides have equally many layers of a size left over between two anchors, they pair in their order.
    /// The second anchor may lie on a sound branch beside a fault, which then shows in `soon`: the greatest distance of
    /// the next few.
    void pairByPlace(const Link& start, const Link& end, double soon)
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
                const bool sameShape =
                    m_reference.dump.layers[layers[i]].shape == m_candidate.dump.layers[others[size][i]].shape;
                const double inherited = sameShape ? soon : end.distance;
                if (link && !isCopy(*link) &&
                    (m_twins || link->distance <= mostDilution * inherited + negligibleDistance)) {
                    offer(*link, link->distance > (link->beyondChance ? sureDistance : negligibleDistance));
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
    /// Dumps with layers of the same sizes probably hold the same layers, so one that is left over has a partner.
    bool m_twins;
    std::vector<std::size_t> m_lookalikes;
};

std::size_t surePairs(const ValuePairs& found)
{
    return std::ranges::count_if(found.partners,
                                 [](const Partner& partner) { return partner.layer && !partner.doubtful; });
}

} // namespace

ValuePairs pairByValues(const tensors::Dump& reference, const tensors::Dump& candidate,
                        const std::vector<Partner>& byNames, const NameMap& map, Progress& progress)
{
    ValuePairs plain = ValueMatcher(reference, candidate, byNames, false, progress).run(map);
    if (2 * surePairs(plain) >= std::min(reference.layers.size(), candidate.layers.size())) {
        return plain;
    }
    // Forms come second, as a part of a layer is often a layer too: a slice, or one input of a concatenation.
    ValuePairs formed = ValueMatcher(reference, candidate, byNames, true, progress).run(map);
    return surePairs(formed) > surePairs(plain) + 1 ? formed : plain;
}

Result<std::vector<std::optional<double>>> likenessesTo(const tensors::Layer& layer, const tensors::Dump& candidate,
                                                        Progress& progress)
{
    return guarded([&] {
        const tensors::Dump alone{.layers = {layer}};
        const Likenesses likenesses(alone, candidate, false, progress);
        std::vector<std::optional<double>> found(candidate.layers.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (const auto link = likenesses.between(0, i)) {
                found[i] = 1 - link->distance;
            }
        }
        return found;
    });
}

} // namespace assay::compare
