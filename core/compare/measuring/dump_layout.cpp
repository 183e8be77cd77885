// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/dump_layout.h"

#include "core/compare/layout.h"
#include "core/compare/measuring/alignment.h"

#include <algorithm>

namespace assay::compare {
namespace {

using tensors::Axes;

bool shapesDiffer(const PairResult& pair)
{
    return pair.reference->shape != pair.candidate->shape;
}

bool fitsLayout(const PairResult& pair, const Axes& axes)
{
    return axes.empty() || shapeBeforePermuting(pair.reference->shape, pair.candidate->shape, axes).has_value();
}

/// C order, then the transpositions that the shapes allow. Equal shapes may hide only channels that lie last or first:
/// without other layers to vouch for it, a transposed square is a fault and not a layout.
std::vector<Axes> waysFor(const PairResult& pair)
{
    std::vector<Axes> ways{Axes()};
    const tensors::Shape& shape = pair.reference->shape;
    for (Axes& axes : possiblePermutations(shape, pair.candidate->shape)) {
        if (shapesDiffer(pair) || (shape.size() >= 4 && movesChannels(axes))) {
            ways.push_back(std::move(axes));
        }
    }
    return ways;
}

/// What the first few layers that tell ask for.
std::vector<Axes> votesOf(const std::vector<const LayerResult*>& layers, bool differing, Progress& progress)
{
    constexpr std::size_t mostVotes = 3;
    constexpr int mostAsked = 16;
    std::vector<Axes> votes;
    int asked = 0;
    for (auto layer = layers.begin(); layer != layers.end() && asked < mostAsked && votes.size() < mostVotes; ++layer) {
        const PairResult& pair = **layer;
        const std::vector<Axes> ways = shapesDiffer(pair) == differing ? waysFor(pair) : std::vector<Axes>();
        if (ways.size() < 2) {
            continue;
        }
        ++asked;
        const auto best = guarded([&] {
            const LayerPair stored = orThrow(LayerPair::open(*pair.reference, *pair.candidate, {}, progress));
            return bestAlignment(stored, pair.candidate->shape, ways, progress);
        });
        progress.stopIfCancelled();
        // C order between shapes of one rank is a reshape, and says nothing of other layers.
        const bool sameRank = pair.reference->shape.size() == pair.candidate->shape.size();
        if (best && best->clear && !(differing && sameRank && best->permutation.empty())) {
            votes.push_back(best->permutation);
        }
    }
    return votes;
}

} // namespace

DumpLayout::DumpLayout(std::span<const LayerResult> layers, const Options& options, Progress& progress)
    : m_options(options)
{
    std::map<Ranks, std::vector<const LayerResult*>> byRanks;
    for (const LayerResult& layer : layers) {
        if (options.findLayouts && layer.status == Status::Compared &&
            layer.reference->shape.size() + layer.candidate->shape.size() > 2) {
            byRanks[{layer.reference->shape.size(), layer.candidate->shape.size()}].push_back(&layer);
        }
    }
    for (const auto& [ranks, alike] : byRanks) {
        choose(ranks, alike, progress);
    }
}

void DumpLayout::choose(Ranks ranks, const std::vector<const LayerResult*>& layers, Progress& progress)
{
    // Inputs and outputs keep the model's layout in many runtimes.
    const auto isStoredInside = [&](const Axes& axes) {
        return layers.size() > 2 && std::any_of(layers.begin() + 1, layers.end() - 1, [&](const LayerResult* layer) {
                   return !shapesDiffer(*layer) && !fitsLayout(*layer, axes);
               });
    };
    std::vector<Axes> votes = votesOf(layers, true, progress);
    if (votes.empty()) {
        votes = votesOf(layers, false, progress);
        std::erase_if(votes, isStoredInside);
    }
    if (!votes.empty()) {
        const Axes& axes = *std::ranges::max_element(votes, {}, [&](const Axes& vote) {
            return std::pair(isUsualLayout(vote), std::ranges::count(votes, vote));
        });
        m_choices[ranks] = {axes, isStoredInside(axes)};
    }
}

Axes DumpLayout::permutationOf(const LayerResult& layer, const PairResult& pair, const LayerPair& stored,
                               Progress& progress) const
{
    if (const auto entry = m_options.map.find(layer.name());
        entry != m_options.map.end() && entry->second.permutation) {
        return *entry->second.permutation;
    }
    if (!m_options.findLayouts) {
        return {};
    }
    const tensors::Shape& shape = pair.candidate->shape;
    const auto found = m_choices.find({pair.reference->shape.size(), shape.size()});
    if (found == m_choices.end() || !fitsLayout(pair, found->second.axes)) {
        return shapesDiffer(pair) ? bestAlignment(stored, shape, waysFor(pair), progress).permutation : Axes();
    }
    const auto& [axes, mixed] = found->second;
    std::vector<Axes> ways{axes};
    if (mixed || layer.place == 0 || layer.likeness) {
        std::ranges::copy_if(waysFor(pair), std::back_inserter(ways),
                             [&](const Axes& way) { return way != ways[0] && isUsualLayout(way); });
    }
    return bestAlignment(stored, shape, std::move(ways), progress).permutation;
}

void markMisplaced(std::span<LayerResult> layers, const Options& options)
{
    struct Seen {
        bool usual = false;
        LayerResult* firstOdd = nullptr;
    };
    std::map<std::size_t, Seen> byRank;
    for (LayerResult& layer : layers) {
        if (layer.status != Status::Compared || options.map.contains(layer.name())) {
            continue;
        }
        // Only a layer with three long axes shows a layout beyond doubt.
        const tensors::Shape& shape = layer.reference->shape;
        if (std::ranges::count_if(shape, [](std::int64_t length) { return length > 1; }) < 3) {
            continue;
        }
        Seen& seen = byRank[shape.size()];
        if (isUsualLayout(layer.permutation)) {
            // Where the layout comes back, the layer was only stored in another way, and has done no harm.
            seen = {true};
        } else if (seen.usual && seen.firstOdd == nullptr) {
            seen.firstOdd = &layer;
        }
    }
    for (const auto& [rank, seen] : byRank) {
        if (seen.firstOdd != nullptr) {
            seen.firstOdd->misplaced = true;
        }
    }
}

} // namespace assay::compare
