// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/stored_array.h"

namespace assay::tensors {

Dump readRaw(const Input& input)
{
    const ElementType type = input.options.type.value();
    const std::uint64_t size = input.bytes->size();
    Dump dump{.format = "raw values"};
    addLayer(dump, {}, [&] {
        if (size % sizeOf(type) != 0) {
            throwFailure("its {} bytes are not a whole number of {} values; check the type", size, typeName(type));
        }
        return Layer{{},
                     type,
                     orThrow(fitShape(input.options.shape.value_or(Shape{-1}), size / sizeOf(type))),
                     ready(input.bytes)};
    });
    return dump;
}

} // namespace assay::tensors
