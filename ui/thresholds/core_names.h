// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/verdict.h"

namespace assay::ui::thresholds {

using namespace assay::thresholds;

} // namespace assay::ui::thresholds
