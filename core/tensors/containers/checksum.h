// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/bytes.h"

namespace assay::tensors {

/// The same bytes, whose verify() checks their CRC-32. It notes the checksums of what is read, in any order and by any
/// thread, so that verify() has to read only what nobody else has. `what` names the bytes in the message.
BytesPtr checkedBytes(BytesPtr bytes, std::uint32_t crc, std::string what);

} // namespace assay::tensors
