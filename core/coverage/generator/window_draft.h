// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/generator/draft.h"

/// Complete a draft whose operator slides a window over its input.
namespace assay::coverage {

void draftConvolution(Draft& draft, const Shape& input, Random& random);
void draftPooling(Draft& draft, const Shape& input, Random& random);

} // namespace assay::coverage
