// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

namespace assay::compare {

/// A way in which one side stores a layer with values that the other lacks, or with its channels in blocks.
struct Form {
    enum class Kind { Padded, Blocked, AllTokens };

    Kind kind = Kind::Padded;
    /// The shape of all stored values. For blocks it is NCHW, and they lie as [N, C / block, H, W, block].
    tensors::Shape whole;
    /// What the other side has too: `length` indices along `axis`, from `first` on.
    int axis = 0;
    std::int64_t first = 0;
    std::int64_t length = 0;
    std::int64_t block = 1;

    /// The shape of that part.
    tensors::Shape shape() const;
    /// Where the part's value number `index` is stored.
    std::uint64_t storedIndex(std::uint64_t index) const;
    /// The part, as a layer. It reads nothing until it is opened.
    tensors::Layer applyTo(const tensors::Layer& stored) const;
};

/// The forms in which a layer of the shape `stored` could hold one of the shape `plain`, the likeliest first.
std::vector<Form> possibleForms(const tensors::Shape& plain, const tensors::Shape& stored);

} // namespace assay::compare
