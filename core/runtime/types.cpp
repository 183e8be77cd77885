// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/types.h"

#include "core/graph/proto.h"

#include <QFloat16>

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace assay::runtime {
namespace {

using tensors::ElementType;

template <typename Stored, typename Convert>
void narrowBy(std::span<const double> values, char* into, const Convert& convert)
{
    for (const double value : values) {
        const Stored stored = convert(value);
        std::memcpy(into, &stored, sizeof stored);
        into += sizeof stored;
    }
}

template <typename Integer>
void narrowToInteger(std::span<const double> values, char* into)
{
    using Limits = std::numeric_limits<Integer>;
    narrowBy<Integer>(values, into, [](double value) {
        if (value != std::trunc(value) || value < double(Limits::min()) || value >= std::ldexp(1.0, Limits::digits)) {
            throwFailure("the model takes whole numbers from {} to {} there, and is given {}", +Limits::min(),
                         +Limits::max(), value);
        }
        return static_cast<Integer>(value);
    });
}

std::uint16_t toBFloat16(double value)
{
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return std::isnan(value) ? 0x7fc0 : static_cast<std::uint16_t>((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

void narrow(ElementType type, std::span<const double> values, char* into)
{
    switch (type) {
    case ElementType::Float64:
        return narrowBy<double>(values, into, std::identity());
    case ElementType::Float32:
        return narrowBy<float>(values, into, [](double value) { return static_cast<float>(value); });
    case ElementType::Float16:
        return narrowBy<qfloat16>(values, into, [](double value) { return qfloat16(static_cast<float>(value)); });
    case ElementType::BFloat16:
        return narrowBy<std::uint16_t>(values, into, toBFloat16);
    case ElementType::Int8:
        return narrowToInteger<std::int8_t>(values, into);
    case ElementType::Int16:
        return narrowToInteger<std::int16_t>(values, into);
    case ElementType::Int32:
        return narrowToInteger<std::int32_t>(values, into);
    case ElementType::Int64:
        return narrowToInteger<std::int64_t>(values, into);
    case ElementType::UInt8:
        return narrowToInteger<std::uint8_t>(values, into);
    case ElementType::UInt16:
        return narrowToInteger<std::uint16_t>(values, into);
    case ElementType::UInt32:
        return narrowToInteger<std::uint32_t>(values, into);
    case ElementType::UInt64:
        return narrowToInteger<std::uint64_t>(values, into);
    case ElementType::Bool:
        return narrowToInteger<bool>(values, into);
    default:
        throwFailure("values cannot be converted to {}, so they must be given in that type", typeName(type));
    }
}

/// Reads must split no element.
class ConvertedBytes final : public tensors::BytesView {
public:
    ConvertedBytes(tensors::BytesPtr stored, ElementType from, ElementType to)
        : BytesView(std::move(stored)), m_from(from), m_to(to)
    {
    }

    std::uint64_t size() const override { return base().size() / sizeOf(m_from) * sizeOf(m_to); }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        std::vector<double> values(count / sizeOf(m_to));
        const std::string stored = base().read(offset / sizeOf(m_to) * sizeOf(m_from), values.size() * sizeOf(m_from));
        if (m_to == ElementType::Float32 && fitsFloat(m_from)) {
            return widen(m_from, stored.data(), values.size(), static_cast<float*>(into));
        }
        widen(m_from, stored.data(), values.size(), values.data());
        narrow(m_to, values, static_cast<char*>(into));
    }

    ElementType m_from;
    ElementType m_to;
};

} // namespace

std::string onnxNameOf(ElementType type)
{
    return type == ElementType::Float8E4M3   ? "float8_e4m3fn"
           : type == ElementType::Float8E5M2 ? "float8_e5m2"
                                             : std::string(typeName(type));
}

int onnxCodeOf(ElementType type)
{
    return graph::typeCode(onnxNameOf(type));
}

std::optional<ElementType> typeOfOnnxCode(int code)
{
    return typeOfOnnxName(graph::typeName(code));
}

std::optional<ElementType> typeOfOnnxName(std::string_view name)
{
    for (const ElementType type : tensors::elementTypes()) {
        if (onnxNameOf(type) == name) {
            return type;
        }
    }
    return std::nullopt;
}

tensors::Layer converted(tensors::Layer layer, ElementType type)
{
    if (layer.type != type && layer.source) {
        layer.source = [stored = layer, type](Progress& progress) {
            return std::make_shared<ConvertedBytes>(stored.open(progress), stored.type, type);
        };
    }
    layer.type = type;
    return layer;
}

} // namespace assay::runtime
