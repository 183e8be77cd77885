// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/name_map.h"
#include "core/compare/pairing/scales.h"

#include <cstdlib>

// Any text may be refused as a map or as scales, but none may crash, hang or cause an internal error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const auto isInternal = [](const auto& result) { return !result && result.error().kind == Error::Kind::Internal; };
    if (isInternal(compare::parseNameMap(text)) || isInternal(compare::parseScales(text))) {
        std::abort();
    }
    return 0;
}
