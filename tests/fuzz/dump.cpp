// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/listing.h"
#include "core/tensors/open_file.h"

#include <cstdlib>

// The format is told by content, so the seeds choose which parser is fuzzed. Any input may be refused, but none may
// crash, hang or cause an internal error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay;
    // A stride of 0 lets a few bytes stand for a large layer, which is slow but sound.
    constexpr std::uint64_t mostValues = 1 << 16;
    Progress progress;
    auto dump = tensors::readDump(tensors::memoryBytes(std::span(data, size)), "input", {}, progress);
    if (dump) {
        std::erase_if(dump->layers, [](const tensors::Layer& layer) { return layer.count() > mostValues; });
        if (!summariseLayers(*dump, progress)) {
            std::abort();
        }
    }
    return 0;
}
