// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"

namespace assay::submission {

/// A finding's message without its figures, which a re-run or a neighbour's repair may change while the finding stays.
std::string gistOf(std::string_view message);

} // namespace assay::submission
