// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/value_filter.h"

namespace assay::compare {

/// Finds what to leave out of each layer of one input: the tokens that an attention_mask marks as padding, and what
/// lies outside the user's slices.
class CutFinder {
public:
    /// Throws a Failure if cancelled.
    CutFinder(const tensors::Dump& reference, const tensors::Dump& candidate, const std::vector<AxisSlice>& slices,
              Progress& progress);

    /// `place` is the layer's index in the reference.
    std::optional<Cut> paddingOf(std::size_t place, const tensors::Shape& shape, const AxisRoles& roles) const;
    std::vector<Cut> slicesOf(const tensors::Shape& shape, const AxisRoles& roles) const;

private:
    struct Padding {
        std::size_t place = 0;
        std::int64_t samples = 1;
        std::int64_t tokens = 0;
        std::vector<bool> real;
    };

    void readPaddings(const tensors::Dump& dump, bool placed, Progress& progress);

    std::vector<Padding> m_paddings;
    std::vector<AxisSlice> m_slices;
    /// For each slice by number, the commonest length of that axis: only axes of this length are cut.
    std::vector<std::int64_t> m_lengths;
};

} // namespace assay::compare
