// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"
#include "core/tensors/element_type.h"

#include <vector>

/// Bytes that are worked out from other bytes as they are read, and so take no room.
namespace assay::tensors {

/// Turns `count` elements, the first of which is number `first`, into as many of another size.
using ElementConversion = std::function<void(std::uint64_t first, std::size_t count, const char* from, char* into)>;

BytesPtr convertedBytes(BytesPtr base, std::size_t fromSize, std::size_t toSize, ElementConversion convert);
BytesPtr swappedBytes(BytesPtr base, std::size_t elementSize);
BytesPtr negatedBytes(BytesPtr base, ElementType type);
BytesPtr base64Bytes(BytesPtr text);
/// `parts` are not empty, and are all of one size.
BytesPtr joinedBytes(std::vector<BytesPtr> parts);

/// The same source, with the file named in all its failures and in those of its bytes.
ByteSource namingFile(std::shared_ptr<const fs::path> path, ByteSource source);

} // namespace assay::tensors
