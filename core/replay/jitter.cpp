// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/jitter.h"

#include "core/replay/layer_views.h"
#include "core/runtime/random_bits.h"

#include <cmath>

namespace assay::replay {
namespace {

std::uint64_t seedOf(const tensors::Layer& layer, int draw)
{
    std::uint64_t seed = draw;
    for (const unsigned char letter : layer.name) {
        seed = runtime::randomBits(seed + letter);
    }
    return seed;
}

/// From -1 to 1.
float noiseAt(std::uint64_t place)
{
    return static_cast<float>(runtime::randomBits(place) >> 40) * 0x1p-23F - 1;
}

/// The step of a symmetric 8-bit quantiser for each index along an axis.
class ChannelSteps {
public:
    ChannelSteps(const tensors::Layer& layer, std::optional<int> axis, Progress& progress)
    {
        const auto rank = std::ssize(layer.shape);
        if (axis && rank > 1 && *axis < rank) {
            const auto own = (*axis + rank) % rank;
            m_stride = tensors::stridesOf(layer.shape)[own];
            m_steps.resize(layer.shape[own]);
        }
        forEachStretch(layer, progress, [&](std::uint64_t place, std::span<const float> values) {
            for (const float value : values) {
                float& step = m_steps[place++ / m_stride % m_steps.size()];
                step = std::max(step, std::abs(value) / 127);
            }
        });
    }

    float at(std::uint64_t place) const { return m_steps[place / m_stride % m_steps.size()]; }

private:
    std::uint64_t m_stride = 1;
    std::vector<float> m_steps{0};
};

/// `move(value, step, place)` gives each new value.
template <typename Move>
tensors::Layer movedBySteps(const tensors::Layer& layer, std::optional<int> axis, Move move)
{
    return changed(layer, [=](Progress& progress) -> Change {
        return [move, steps = ChannelSteps(layer, axis, progress)](std::uint64_t place, std::span<float> values) {
            for (float& value : values) {
                value = move(value, steps.at(place), place);
                ++place;
            }
        };
    });
}

} // namespace

tensors::Layer jittered(const tensors::Layer& layer, double relative, double absolute, int draw)
{
    const auto change = [=, seed = seedOf(layer, draw)](std::uint64_t place, std::span<float> values) {
        for (float& value : values) {
            const auto moved =
                static_cast<float>(value + noiseAt(seed + place++) * (relative * std::abs(value) + absolute));
            // Zeros and infinities are no results of rounding.
            value = value != 0 && std::isfinite(moved) ? moved : value;
        }
    };
    return changed(layer, [change](Progress&) -> Change { return change; });
}

tensors::Layer jitteredByCodes(const tensors::Layer& layer, std::optional<int> axis, int draw)
{
    return movedBySteps(layer, axis, [seed = seedOf(layer, draw)](float value, float step, std::uint64_t place) {
        return value + noiseAt(seed + place) * step / 2;
    });
}

tensors::Layer roundedToCodes(const tensors::Layer& layer, std::optional<int> axis)
{
    return movedBySteps(layer, axis, [](float value, float step, std::uint64_t) {
        return step > 0 ? std::nearbyint(value / step) * step : value;
    });
}

} // namespace assay::replay
