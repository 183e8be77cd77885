// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace assay::tensors {

enum class ElementType {
    Float64,
    Float32,
    Float16,
    BFloat16,
    Float8E4M3,
    Float8E5M2,
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Bool,
};

std::span<const ElementType> elementTypes();
/// NumPy's name, such as "float32".
std::string_view typeName(ElementType type);
/// Takes NumPy's names and the usual short ones (fp16, f32, bf16, i8, half), in any letter case.
std::optional<ElementType> parseType(std::string_view name);

std::size_t sizeOf(ElementType type);
bool isFloating(ElementType type);
/// Whether a float holds each of its values exactly.
bool fitsFloat(ElementType type);

/// Converts `count` elements in the machine's byte order. `from` need not be aligned.
void widen(ElementType type, const void* from, std::size_t count, double* into);
/// As above, for a type that fitsFloat().
void widen(ElementType type, const void* from, std::size_t count, float* into);

} // namespace assay::tensors
