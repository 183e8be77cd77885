// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/likeness.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay::compare {
namespace {

/// The start of a layer's profile under one reading. A layer has one for each layout, so its layout does not matter.
struct Fingerprint {
    const float* values = nullptr;
    std::size_t layer = 0;
    /// The sum of its values. Fingerprints that are alike have keys that are near, so a search need not see them all.
    float key = 0;

    Fingerprint(const Profile& profile, std::size_t index)
        : values(profile.direction.data()),
          layer(index),
          key(std::accumulate(values, values + Profile::blockSize / 2, 0.F))
    {
    }
};

/// Fingerprints in the order of their keys, and next to each other in memory.
class FingerprintIndex {
public:
    explicit FingerprintIndex(std::vector<Fingerprint> prints) : m_prints(std::move(prints))
    {
        std::ranges::stable_sort(m_prints, {}, &Fingerprint::key);
        m_values.reserve(m_prints.size() * Profile::blockSize);
        for (const Fingerprint& print : m_prints) {
            m_values.insert(m_values.end(), print.values, print.values + Profile::blockSize);
        }
    }

    /// Looks at `reach` fingerprints on either side of the wanted key.
    std::vector<std::size_t> layersNear(const Fingerprint& wanted, std::ptrdiff_t reach) const
    {
        constexpr std::ptrdiff_t kept = 24;
        const auto middle = std::ranges::lower_bound(m_prints, wanted.key, {}, &Fingerprint::key) - m_prints.begin();
        // A heap of the nearest so far, with the farthest of them on top.
        std::vector<std::pair<float, std::size_t>> nearest(kept, {INFINITY, SIZE_MAX});
        for (auto at = std::max(middle - reach, std::ptrdiff_t{0}); at < std::min(middle + reach, std::ssize(m_prints));
             ++at) {
            const float distance = blockDistance(wanted.values, &m_values[at * Profile::blockSize]);
            if (distance < nearest.front().first) {
                std::ranges::pop_heap(nearest);
                nearest.back() = {distance, m_prints[at].layer};
                std::ranges::push_heap(nearest);
            }
        }
        std::vector<std::size_t> layers;
        for (const auto& [distance, layer] : nearest) {
            if (layer != SIZE_MAX && std::ranges::count(layers, layer) == 0) {
                layers.push_back(layer);
            }
        }
        return layers;
    }

private:
    std::vector<Fingerprint> m_prints;
    std::vector<float> m_values;
};

/// From 0 for the same mean and spread to 1 for quite different ones.
double levelMismatch(const Profile& a, const Profile& b)
{
    const double size = std::hypot(a.spread, b.spread);
    const double ratio = size > 0 ? std::hypot(a.spread - b.spread, a.mean - b.mean) / size : 0;
    return ratio < 1 ? ratio * ratio : 1;
}

} // namespace

Likenesses::Side::Side(const tensors::Dump& dump) : layers(dump.layers), groupOf(layers.size()), profiles(layers.size())
{
    std::map<tensors::Shape, std::size_t> byShape;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const auto [entry, added] = byShape.emplace(layers[i].shape, groups.size());
        if (added) {
            groups.push_back({layers[i].shape});
        }
        groupOf[i] = entry->second;
        groups[entry->second].layers.push_back(i);
    }
}

Likenesses::Likenesses(const tensors::Dump& reference, const tensors::Dump& candidate, bool withForms,
                       Progress& progress)
    : m_reference(reference), m_candidate(candidate)
{
    progress.begin("Pairing layers by their values", reference.layers.size() + candidate.layers.size());
    planReadings(withForms, progress);
    takeSamples(progress);
}

void Likenesses::planReadings(bool withForms, Progress& progress)
{
    // Forms are sought between any two shapes, which only dumps of many decoding steps have thousands of.
    constexpr std::size_t mostShapePairs = 100'000;
    const std::vector<Group>& others = m_candidate.groups;
    std::multimap<std::uint64_t, std::size_t> byCount;
    for (std::size_t other = 0; other < others.size(); ++other) {
        byCount.emplace(tensors::elementCount(others[other].shape), other);
    }
    for (Group& group : m_reference.groups) {
        progress.stopIfCancelled();
        for (auto [other, end] = byCount.equal_range(tensors::elementCount(group.shape)); other != end; ++other) {
            addReadings(group, other->second, readingsOf(group.shape, others[other->second].shape));
        }
    }
    if (!withForms || m_reference.groups.size() * others.size() > mostShapePairs) {
        return;
    }
    for (Group& group : m_reference.groups) {
        progress.stopIfCancelled();
        for (std::size_t other = 0; other < others.size(); ++other) {
            for (const Form& form : possibleForms(group.shape, others[other].shape)) {
                addReadings(group, other, readingsOf(group.shape, form));
            }
        }
    }
}

void Likenesses::addReadings(Group& group, std::size_t other, std::vector<Reading> readings)
{
    constexpr std::size_t mostReadings = 32;
    constexpr std::size_t placesThatTell = 16;
    const std::uint64_t count = tensors::elementCount(group.shape);
    const Places places = samplePlaces(count, placesThatTell);
    auto& known = m_candidate.groups[other].readings;
    for (Reading& reading : readings) {
        const Places translated = reading.translate(places);
        const auto same = [&](const auto& entry) {
            return entry.first == count && entry.second.translate(places) == translated;
        };
        const auto index = static_cast<std::size_t>(std::ranges::find_if(known, same) - known.begin());
        if (index == mostReadings) {
            continue;
        }
        if (index == known.size()) {
            known.emplace_back(count, std::move(reading));
        }
        if (std::vector<std::size_t>& fitting = group.fitting[other]; std::ranges::count(fitting, index) == 0) {
            fitting.push_back(index);
        }
    }
}

void Likenesses::takeSamples(Progress& progress)
{
    // Very many layers get smaller samples, so that all fit in 64 MB.
    constexpr std::size_t mostValues = 16 << 20;
    std::size_t profiles = m_reference.layers.size() + 1;
    for (const Group& group : m_candidate.groups) {
        profiles += group.layers.size() * group.readings.size();
    }
    const std::size_t size =
        std::clamp(mostValues / profiles / Profile::blockSize * Profile::blockSize, Profile::blockSize, sampleSize);
    for (Side* side : {&m_reference, &m_candidate}) {
        parallelFor(side->groups.size(), [&](std::size_t number) {
            const Group& group = side->groups[number];
            std::vector<Places> lists(group.readings.size());
            std::ranges::transform(group.readings, lists.begin(), [&](const auto& entry) {
                return entry.second.translate(samplePlaces(entry.first, size));
            });
            if (!group.fitting.empty()) {
                lists.push_back(samplePlaces(tensors::elementCount(group.shape), size));
            }
            const Sampler sampler(lists);
            parallelFor(lists.empty() ? 0 : group.layers.size(), [&](std::size_t i) {
                const tensors::Layer& layer = side->layers[group.layers[i]];
                if (auto samples = sampler.read(layer, progress)) {
                    for (std::vector<double>& sample : *samples) {
                        side->profiles[group.layers[i]].emplace_back(std::move(sample), layer.type);
                    }
                }
            });
            progress.advance(group.layers.size());
        });
    }
}

std::vector<Link> Likenesses::shortlist(Progress& progress) const
{
    std::vector<std::vector<Link>> byLayer(m_reference.layers.size());
    for (const Group& group : m_reference.groups) {
        std::vector<Fingerprint> prints;
        for (const auto& [other, readings] : group.fitting) {
            for (const std::size_t layer : m_candidate.groups[other].layers) {
                for (std::size_t i = 0; i < readings.size() && !m_candidate.profiles[layer].empty(); ++i) {
                    prints.emplace_back(m_candidate.profiles[layer][readings[i]], layer);
                }
            }
        }
        const FingerprintIndex index(std::move(prints));
        parallelFor(group.layers.size(), [&](std::size_t i) {
            progress.stopIfCancelled();
            const std::size_t layer = group.layers[i];
            // Noise moves a key, so a layer that finds nothing nearby looks further.
            for (const std::ptrdiff_t reach : {2048, 8192}) {
                if (m_reference.profiles[layer].empty() || !byLayer[layer].empty()) {
                    break;
                }
                for (const std::size_t other : index.layersNear({m_reference.profiles[layer].front(), layer}, reach)) {
                    if (const auto link = between(layer, other); link && link->beyondChance) {
                        byLayer[layer].push_back(*link);
                    }
                }
            }
        });
    }
    std::vector<Link> links;
    for (const std::vector<Link>& some : byLayer) {
        links.insert(links.end(), some.begin(), some.end());
    }
    return links;
}

std::optional<Link> Likenesses::between(std::size_t reference, std::size_t candidate) const
{
    constexpr double weightOfLevel = 0.02;
    const auto& fitting = m_reference.groups[m_reference.groupOf[reference]].fitting;
    const auto readings = fitting.find(m_candidate.groupOf[candidate]);
    if (readings == fitting.end() || m_reference.profiles[reference].empty() ||
        m_candidate.profiles[candidate].empty()) {
        return std::nullopt;
    }
    const Profile& own = m_reference.profiles[reference].front();
    // Codes have a gain and an offset of their own.
    const bool sameLevel =
        isFloating(m_reference.layers[reference].type) == isFloating(m_candidate.layers[candidate].type);
    std::optional<Link> best;
    for (const std::size_t reading : readings->second) {
        const Profile& other = m_candidate.profiles[candidate][reading];
        if (const double distance = distanceBetween(own, other); !best || distance < best->distance) {
            const double level = sameLevel ? levelMismatch(own, other) : 0;
            const double cost = distance * (1 + level + std::abs(own.floored - other.floored)) + weightOfLevel * level;
            best = Link{reference, candidate, distance, cost, isBeyondChance(distance, own), !best};
        }
    }
    return best;
}

} // namespace assay::compare
