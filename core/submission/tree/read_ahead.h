// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/tree/packed_stream.h"

namespace assay::submission {

/// The same bytes and the same failure, made a few blocks ahead by a thread of its own, so that decompressing goes on
/// while what it gave is stored.
std::unique_ptr<PackedStream> readAhead(std::unique_ptr<PackedStream> input);

} // namespace assay::submission
