// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace assay::kneron {

/// How the codes of one tensor stand for real values. There is no zero point.
struct Quantisation {
    int bits = 0;
    /// Each has an item for every channel, or one for all.
    std::vector<int> radix;
    std::vector<double> scale;

    int radixOf(std::size_t channel) const { return radix[radix.size() == 1 ? 0 : channel]; }
    double scaleOf(std::size_t channel) const { return scale[scale.size() == 1 ? 0 : channel]; }
    /// Whether the lists suit a tensor with this many channels.
    bool fits(std::size_t channels) const;
    /// The real distance between two neighbouring codes.
    double step(std::size_t channel) const;
};

/// The arithmetic of one channel, as the toolchain does it.
class Quantiser {
public:
    Quantiser(const Quantisation& quantisation, std::size_t channel);

    std::int32_t lowest() const { return -m_highest - 1; }
    std::int32_t highest() const { return m_highest; }

    /// Two divisions in float32, in this order, give the simulator's values bit for bit.
    float value(std::int32_t code) const { return static_cast<float>(code) / m_power / m_scale; }
    /// A code that was written as an unsigned bit pattern, with its sign. Any other stays as it is.
    std::int32_t withSign(std::int32_t code) const
    {
        const std::int64_t range = 2 * (std::int64_t{m_highest} + 1);
        return code > m_highest && code < range ? static_cast<std::int32_t>(code - range) : code;
    }

private:
    std::int32_t m_highest;
    float m_power;
    float m_scale;
};

} // namespace assay::kneron
