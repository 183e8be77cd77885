// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/axes.h"

/// Which pairs of values are judged. The others count as neither signal nor error.
namespace assay::compare {

/// Whether a value is a spelling of an attention mask that is at least `level` below zero: -inf, the least value of a
/// type, -1e4 or -1e9, with room for the score that it was added to.
bool isMask(double value, double level);

/// Keeps some indices along an axis, which may depend on the index along another.
struct Cut {
    int axis = 0;
    std::optional<int> outerAxis;
    /// By the outer index, then by the index along `axis`.
    std::vector<bool> kept;
};

struct ValueFilter {
    /// For padded tokens and for the user's slice.
    std::vector<Cut> cuts;
    /// If set, a pair is left out where both values are masks of this level.
    std::optional<double> maskLevel;
    /// A power of two that values are divided by, where their squares would not fit a double.
    double unit = 1;

    bool changesNothing() const { return cuts.empty() && !maskLevel && unit == 1; }
    bool masks(double reference, double candidate) const
    {
        return maskLevel && isMask(reference, *maskLevel) && isMask(candidate, *maskLevel);
    }

    /// Turns the pairs that are left out into NaN on both sides, which no sum includes. `first` is the number of the
    /// first pair in a layer of this shape.
    template <typename Value>
    void apply(const tensors::Shape& shape, std::uint64_t first, std::size_t count, Value* reference,
               Value* candidate) const;
};

/// A range that the user keeps along one axis, as in Python: `end` is excluded, and a negative bound counts back.
struct AxisSlice {
    /// The axis, by its number or by its role.
    std::optional<int> axis;
    AxisRole role = AxisRole::Index;
    std::int64_t begin = 0;
    std::optional<std::int64_t> end;

    bool operator==(const AxisSlice&) const = default;
};

/// Takes NumPy's form (":, :12" or "[0, 4:]"), or named axes ("token=:12", "1=0:12, feature=37").
Result<std::vector<AxisSlice>> parseSlices(std::string_view text);

} // namespace assay::compare
