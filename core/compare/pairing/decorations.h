// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::compare {

/// A dump's names with what tools add to them taken off, one kind after another: signs; endings such as "/0" and
/// "_quantized"; a shape and a type; a running index; an operator after that index. Each list has a name for every
/// layer, and a kind that the dump does not have adds no list.
std::vector<std::vector<std::string>> undecoratedNames(const tensors::Dump& dump);

} // namespace assay::compare
