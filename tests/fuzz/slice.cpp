// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/value_filter.h"

#include <cstdint>

/// Any text is a slice or an error, and never a fault of ours.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto slices = assay::compare::parseSlices({reinterpret_cast<const char*>(data), size});
    if (!slices && slices.error().kind == assay::Error::Kind::Internal) {
        __builtin_trap();
    }
    return 0;
}
