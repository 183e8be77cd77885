// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/loadgen_log.h"

#include "core/submission/logs/power_logs.h"
#include "core/submission/logs/run_summary.h"

#include <cstdlib>

// Any input may be refused, but none may crash, hang or cause an internal error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay::submission;
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    const auto isOurFault = [](const auto& read) { return !read && read.error().kind != assay::Error::Kind::Input; };
    const Content::Ptr file = Content::inMemory(bytes);
    if (isOurFault(readLoadgenLog(*file)) || isOurFault(readPowerSamples(*file)) || isOurFault(readMeterLog(*file))) {
        std::abort();
    }
    readRunSummary(bytes);
    return 0;
}
