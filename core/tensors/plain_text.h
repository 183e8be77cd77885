// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

/// Files of text, which may be too large to decode in one piece. These throw Failures.
namespace assay::tensors {

/// The text as UTF-8 without a byte-order mark. Most text is that already; the rest is decoded into a Spool.
BytesPtr plainText(BytesPtr stored, Progress& progress);

/// The first few thousand bytes of that.
std::string plainHead(const Bytes& stored);

} // namespace assay::tensors
