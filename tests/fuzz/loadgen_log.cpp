// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/loadgen_log.h"

#include <cstdlib>

// Any input may be refused, but none may crash, hang or cause an internal error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto log = assay::submission::parseLoadgenLog({reinterpret_cast<const char*>(data), size});
    if (!log && log.error().kind != assay::Error::Kind::Input) {
        std::abort();
    }
    return 0;
}
