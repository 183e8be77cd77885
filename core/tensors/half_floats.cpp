// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/half_floats.h"

#include <cstdint>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/tensors/half_floats.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace assay::tensors::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Elsewhere Highway's own promotion may turn Inf and NaN into numbers, so there we work on the bits.
constexpr bool promotesExactly = HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3;

template <bool Brain, typename Floats>
HWY_INLINE void widenVector(Floats floats, const char* from, float* into)
{
    const hn::RebindToSigned<Floats> integers;
    const hn::Rebind<std::uint16_t, Floats> halves;
    HWY_ALIGN std::uint16_t lanes[hn::MaxLanes(floats)];
    std::memcpy(lanes, from, 2 * hn::Lanes(floats));
    [[maybe_unused]] const auto bits = hn::ShiftLeft<16>(hn::PromoteTo(integers, hn::Load(halves, lanes)));
    if constexpr (Brain) {
        hn::StoreU(hn::BitCast(floats, bits), floats, into);
    } else if constexpr (promotesExactly) {
        const hn::Rebind<hwy::float16_t, Floats> narrow;
        hn::StoreU(hn::PromoteTo(floats, hn::BitCast(narrow, hn::Load(halves, lanes))), floats, into);
    } else {
        const auto size = hn::ShiftRight<3>(hn::And(bits, hn::Set(integers, 0x7fff0000)));
        const auto special = hn::Gt(size, hn::Set(integers, (31 << 23) - 1));
        const auto bias = hn::IfThenElse(special, hn::Set(integers, (255 - 31) << 23), hn::Set(integers, 112 << 23));
        const auto normal = hn::BitCast(floats, hn::Add(size, bias));
        const auto subnormal = hn::Mul(hn::ConvertTo(floats, size), hn::Set(floats, 0x1p-37F));
        const auto isSubnormal = hn::RebindMask(floats, hn::Lt(size, hn::Set(integers, 1 << 23)));
        hn::StoreU(hn::CopySignToAbs(hn::IfThenElse(isSubnormal, subnormal, normal), hn::BitCast(floats, bits)), floats,
                   into);
    }
}

template <bool Brain>
HWY_INLINE void widenAll(const void* from, std::size_t count, float* into)
{
    const hn::ScalableTag<float> floats;
    const auto* bytes = static_cast<const char*>(from);
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats)) {
        widenVector<Brain>(floats, bytes + 2 * i, into + i);
    }
    for (; i < count; ++i) {
        widenVector<Brain>(hn::CappedTag<float, 1>(), bytes + 2 * i, into + i);
    }
}

void fromFloat16(const void* from, std::size_t count, float* into)
{
    widenAll<false>(from, count, into);
}

void fromBFloat16(const void* from, std::size_t count, float* into)
{
    widenAll<true>(from, count, into);
}

} // namespace assay::tensors::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace assay::tensors {

HWY_EXPORT(fromFloat16);
HWY_EXPORT(fromBFloat16);

void widenFloat16(const void* from, std::size_t count, float* into)
{
    HWY_DYNAMIC_DISPATCH(fromFloat16)(from, count, into);
}

void widenBFloat16(const void* from, std::size_t count, float* into)
{
    HWY_DYNAMIC_DISPATCH(fromBFloat16)(from, count, into);
}

} // namespace assay::tensors
#endif
