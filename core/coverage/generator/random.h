// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace assay::coverage {

/// SplitMix64. The standard library's distributions differ between implementations, and a seed must give the same
/// graphs everywhere. For the same reason, no expression may draw twice unless the language fixes its order.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    /// From `least` to `most`, both included.
    std::int64_t between(std::int64_t least, std::int64_t most)
    {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return least + std::int64_t((bits ^ (bits >> 31)) % std::uint64_t(most - least + 1));
    }

    std::size_t below(std::size_t count) { return between(0, std::int64_t(count) - 1); }
    bool oneIn(std::size_t count) { return below(count) == 0; }

    template <typename T>
    void shuffle(std::vector<T>& items)
    {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t m_state;
};

} // namespace assay::coverage
