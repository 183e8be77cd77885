// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/element_type.h"

#include "core/base/text.h"
#include "core/tensors/half_floats.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace assay::tensors {
namespace {

using enum ElementType;

struct TypeFacts {
    ElementType type;
    std::size_t size;
    std::string_view name;
    std::string_view otherNames;
};

/// In the order of the enumeration.
constexpr std::array<TypeFacts, 15> typeFacts{{
    {Float64, 8, "float64", "f64 fp64 double"},
    {Float32, 4, "float32", "f32 fp32 float single"},
    {Float16, 2, "float16", "f16 fp16 half"},
    {BFloat16, 2, "bfloat16", "bf16"},
    {Float8E4M3, 1, "float8_e4m3fn", "f8_e4m3 f8e4m3 e4m3 e4m3fn"},
    {Float8E5M2, 1, "float8_e5m2", "f8_e5m2 f8e5m2 e5m2"},
    {Int8, 1, "int8", "i8 char"},
    {Int16, 2, "int16", "i16 short"},
    {Int32, 4, "int32", "i32 int"},
    {Int64, 8, "int64", "i64 long"},
    {UInt8, 1, "uint8", "u8 byte"},
    {UInt16, 2, "uint16", "u16"},
    {UInt32, 4, "uint32", "u32"},
    {UInt64, 8, "uint64", "u64"},
    {Bool, 1, "bool", "boolean"},
}};

/// The value of each code of an 8-bit float. Only e5m2 has infinities; e4m3fn spends just its last code on NaN.
std::array<float, 256> float8Values(int fractionBits)
{
    const int topExponent = 127 >> fractionBits;
    const int one = 1 << fractionBits;
    std::array<float, 256> values{};
    for (int code = 0; code < 128; ++code) {
        const int exponent = code / one;
        const int fraction = code % one;
        float value = std::ldexp(static_cast<float>(exponent > 0 ? one + fraction : fraction),
                                 std::max(exponent, 1) - topExponent / 2 - fractionBits);
        if (fractionBits == 2 ? exponent == topExponent : code == 127) {
            value = fraction == 0 ? INFINITY : NAN;
        }
        values[code] = value;
        values[code + 128] = -value;
    }
    return values;
}

template <typename Stored, typename Wide>
void convertEach(const void* from, std::size_t count, Wide* into)
{
    for (std::size_t i = 0; i < count; ++i) {
        Stored value;
        std::memcpy(&value, static_cast<const char*>(from) + i * sizeof value, sizeof value);
        into[i] = static_cast<Wide>(value);
    }
}

void widenHalves(ElementType type, const void* from, std::size_t count, float* into)
{
    (type == Float16 ? widenFloat16 : widenBFloat16)(from, count, into);
}

void widenHalves(ElementType type, const void* from, std::size_t count, double* into)
{
    std::array<float, 512> floats;
    for (std::size_t done = 0; done < count; done += floats.size()) {
        const std::size_t step = std::min(floats.size(), count - done);
        widenHalves(type, static_cast<const char*>(from) + 2 * done, step, floats.data());
        std::copy_n(floats.data(), step, into + done);
    }
}

template <typename Wide>
void widenAny(ElementType type, const void* from, std::size_t count, Wide* into)
{
    static const auto e4m3 = float8Values(3);
    static const auto e5m2 = float8Values(2);
    const std::span codes(static_cast<const std::uint8_t*>(from), count);
    switch (type) {
    case Float64:
        return convertEach<double>(from, count, into);
    case Float32:
        return convertEach<float>(from, count, into);
    case Float16:
    case BFloat16:
        return widenHalves(type, from, count, into);
    case Float8E4M3:
    case Float8E5M2:
        std::ranges::transform(codes, into, [&table = type == Float8E4M3 ? e4m3 : e5m2](auto c) { return table[c]; });
        return;
    case Int8:
        return convertEach<std::int8_t>(from, count, into);
    case Int16:
        return convertEach<std::int16_t>(from, count, into);
    case Int32:
        return convertEach<std::int32_t>(from, count, into);
    case Int64:
        return convertEach<std::int64_t>(from, count, into);
    case UInt8:
        return convertEach<std::uint8_t>(from, count, into);
    case UInt16:
        return convertEach<std::uint16_t>(from, count, into);
    case UInt32:
        return convertEach<std::uint32_t>(from, count, into);
    case UInt64:
        return convertEach<std::uint64_t>(from, count, into);
    case Bool:
        std::ranges::transform(codes, into, [](auto code) { return code != 0; });
        return;
    }
}

} // namespace

std::span<const ElementType> elementTypes()
{
    static constexpr auto types = [] {
        std::array<ElementType, typeFacts.size()> all{};
        std::ranges::transform(typeFacts, all.begin(), &TypeFacts::type);
        return all;
    }();
    return types;
}

std::string_view typeName(ElementType type)
{
    return typeFacts[static_cast<std::size_t>(type)].name;
}

std::optional<ElementType> parseType(std::string_view name)
{
    const std::string wanted = lowerCase(trimmed(name));
    for (const TypeFacts& facts : typeFacts) {
        if (facts.name == wanted || std::ranges::count(split(facts.otherNames, ' '), wanted) > 0) {
            return facts.type;
        }
    }
    return std::nullopt;
}

std::size_t sizeOf(ElementType type)
{
    return typeFacts[static_cast<std::size_t>(type)].size;
}

bool isFloating(ElementType type)
{
    return type <= Float8E5M2;
}

bool fitsFloat(ElementType type)
{
    return type == Float32 || sizeOf(type) <= 2;
}

void widen(ElementType type, const void* from, std::size_t count, double* into)
{
    widenAny(type, from, count, into);
}

void widen(ElementType type, const void* from, std::size_t count, float* into)
{
    widenAny(type, from, count, into);
}

} // namespace assay::tensors
