// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/dequantise.h"

#include "core/tensors/views.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace assay::tensors {
namespace {

/// `run` elements in a row share one scale.
ElementConversion dequantisation(ElementType type, CodeScale scale, std::uint64_t run)
{
    return [type, rule = std::make_shared<const CodeScale>(std::move(scale)),
            run](std::uint64_t first, std::size_t count, const char* from, char* into) {
        std::array<double, 1024> codes;
        for (std::size_t done = 0; done < count;) {
            const std::uint64_t at = first + done;
            const auto stretch = std::min<std::uint64_t>({codes.size(), count - done, run - at % run});
            const double step = rule->scales[at / run % rule->scales.size()];
            const double zero = rule->zeroPoints[at / run % rule->scales.size()];
            widen(type, from + done * sizeOf(type), stretch, codes.data());
            for (std::size_t i = 0; i < stretch; ++i, ++done) {
                const auto value = static_cast<float>((codes[i] - zero) * step);
                std::memcpy(into + done * sizeof value, &value, sizeof value);
            }
        }
    };
}

} // namespace

Layer dequantised(const Layer& codes, CodeScale scale)
{
    Layer layer = codes;
    layer.type = ElementType::Float32;
    layer.quantisedBits = static_cast<int>(8 * (codes.wholeNumbers ? 1 : sizeOf(codes.type)));
    layer.wholeNumbers = false;
    const bool whole = scale.scales.size() == 1;
    layer.step = whole ? std::optional(std::abs(scale.scales[0])) : std::nullopt;
    const std::uint64_t run = whole ? codes.count() : stridesOf(codes.shape).at(scale.axis);
    layer.source = [codes, convert = dequantisation(codes.type, std::move(scale), run)](Progress& progress) {
        return convertedBytes(codes.open(progress), sizeOf(codes.type), sizeof(float), convert);
    };
    return layer;
}

} // namespace assay::tensors
