// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

#include <string_view>

/// All of these throw a Failure on damaged data.
namespace assay::tensors {

/// "gzip", "xz", "zstd" or "bzip2" for a file that starts with `head`; otherwise empty.
std::string_view compressionOf(std::string_view head);

/// The content of a file that has a compressionOf(), in a Spool.
BytesPtr decompress(const Bytes& packed, Progress& progress);

/// The content of a bare deflate stream, which must have `size` bytes.
BytesPtr inflateAll(const Bytes& packed, std::uint64_t size, Progress& progress);
/// Up to `count` bytes from the start of one.
std::string inflateHead(const Bytes& packed, std::size_t count);

} // namespace assay::tensors
