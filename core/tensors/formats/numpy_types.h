// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::tensors {

/// NumPy's code for a type, such as "<f4". Types that NumPy lacks get the code under which it saves those of ml_dtypes.
std::string numpyDescr(ElementType type);

/// The type that a code stands for, with or without its byte order. A type that had to be assumed is noted in `dump`.
/// Nothing for text, dates and objects; throws a Failure for numbers that cannot be compared, such as complex ones.
std::optional<ElementType> typeOfDescr(std::string_view descr, Dump& dump);

} // namespace assay::tensors
