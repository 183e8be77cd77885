// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/round/field.h"

namespace assay::submission {

/// The Round that a whole rules document describes, with the common fields merged in. Throws a Failure that names the
/// first field at fault. Built-in patterns are `trusted`, which saves compiling those that no check uses.
Round roundFrom(const Field& document, bool trusted);

} // namespace assay::submission
