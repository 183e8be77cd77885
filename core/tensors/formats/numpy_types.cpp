// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/formats/numpy_types.h"

#include "core/base/text.h"
#include "core/tensors/formats/stored_array.h"

#include <array>

namespace assay::tensors {
namespace {

/// In the order of ElementType.
constexpr std::array<std::string_view, 15> numpyCodes{"f8", "f4", "f2", "V2", "V1", "f1", "i1", "i2",
                                                      "i4", "i8", "u1", "u2", "u4", "u8", "b1"};

} // namespace

std::string numpyDescr(ElementType type)
{
    return fmt::format("{}{}", sizeOf(type) == 1 && !isFloating(type) ? '|' : '<',
                       numpyCodes[static_cast<std::size_t>(type)]);
}

std::optional<ElementType> typeOfDescr(std::string_view descr, Dump& dump)
{
    const std::string_view code = descr.substr(std::min(descr.find_first_not_of("<>|="), descr.size()));
    for (const ElementType type : elementTypes()) {
        if (code == numpyCodes[static_cast<std::size_t>(type)]) {
            if (code.starts_with('V') || code == "f1") {
                addNote(dump,
                        fmt::format("Took NumPy's type '{}' to be {}; the file does not say.", descr, typeName(type)));
            }
            return type;
        }
    }
    if (!code.empty() && contains("OSUTMm", code.substr(0, 1))) {
        return std::nullopt;
    }
    throwFailure("NumPy's type '{}' is not a real number of up to 64 bits; convert the array before saving it", descr);
}

} // namespace assay::tensors
