// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>

namespace assay::runtime {

/// Number `place` of the SplitMix64 sequence, so that random values can be read in any order and need no storing.
constexpr std::uint64_t randomBits(std::uint64_t place)
{
    std::uint64_t bits = (place + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

} // namespace assay::runtime
