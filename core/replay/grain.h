// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::replay {

/// The most that rounding to each type changes a value by, relative to the value. That of float32 is far above its
/// last bit, since runtimes differ in the order of their sums and in how they approximate functions.
constexpr double singleUnit = 2e-5;
constexpr double halfUnit = 0x1p-11;
constexpr double bfloatUnit = 0x1p-8;

/// How finely one layer's values are rounded, going by the values themselves.
struct Grain {
    double unit = singleUnit;
    /// Set if they are the values of evenly spaced codes.
    std::optional<double> step;
    /// The least and the greatest, with 0 between them. Only for a layer that may be quantised.
    double low = 0;
    double high = 0;

    /// The step, or else the one that 8 bits would give.
    double eightBitStep() const { return step.value_or((high - low) / 255); }
};

/// The least and the greatest of zero and the finite values that are no masks. Throws a Failure.
std::pair<double, double> rangeWithZero(const tensors::Layer& layer, Progress& progress);

/// Throws a Failure.
Grain grainOf(const tensors::Layer& layer, bool mayBeQuantised, Progress& progress);

} // namespace assay::replay
