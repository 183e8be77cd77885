// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/plain_text.h"

#include "core/base/encoding.h"
#include "core/tensors/spool.h"

namespace assay::tensors {

BytesPtr plainText(BytesPtr stored, Progress& progress)
{
    const std::string start = stored->head(4);
    if (startsAsUtf8(start)) {
        return stored;
    }
    // The first bytes tell the encoding, so they go before each block.
    const std::string decodedStart = decodeText(start).text;
    auto text = std::make_shared<Spool>();
    text->append(decodedStart.data(), decodedStart.size());
    forEachBlock(*slice(stored, start.size(), stored->size() - start.size()), progress, [&](std::string_view block) {
        const std::string decoded = decodeText(start + std::string(block)).text;
        const std::size_t skipped = std::min(decodedStart.size(), decoded.size());
        text->append(decoded.data() + skipped, decoded.size() - skipped);
    });
    stored->checkUnchanged();
    return text;
}

std::string plainHead(const Bytes& stored)
{
    std::string head = stored.head(4096);
    return startsAsUtf8(head) ? head : decodeText(std::move(head)).text;
}

} // namespace assay::tensors
