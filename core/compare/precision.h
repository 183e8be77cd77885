// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string_view>

namespace assay::compare {

/// How finely values were rounded, whatever type they were saved in. The finest comes first.
enum class Precision {
    Unknown,  ///< Too few distinct values to tell.
    Single,   ///< float32 or better.
    Half,     ///< float16.
    BFloat,   ///< bfloat16.
    Quantised ///< 8 bits, or fixed point.
};

inline bool isCoarse(Precision precision)
{
    return precision >= Precision::BFloat;
}

/// "float32", "float16", "bfloat16", "quantised"; "unknown".
std::string_view precisionName(Precision precision);

} // namespace assay::compare
