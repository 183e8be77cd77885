// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/system.h"

/// The part of system.h that only running models needs.
namespace assay::sys {

/// The running program's own file, with links resolved.
fs::path programPath();

/// Fits this process to run other people's code, as far as the system allows: it cannot open a socket or take all
/// memory, leaves no core file, is the first to go when memory runs out, and ends with the thread that started it.
void confineThisProcess();

} // namespace assay::sys
