// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

namespace assay::tensors {

/// A key of an object, or a place in an array.
struct JsonStep {
    std::string key;
    std::size_t index = 0;
};

/// A value that is neither an object nor an array.
struct JsonLeaf {
    std::span<const JsonStep> path;
    std::string_view text;
    /// Set for a whole number that is not negative.
    std::optional<std::uint64_t> number;
};

/// Visits the leaves in the order of the text, in linear time however many keys an object has. Throws a Failure.
void walkJson(std::string_view text, const std::function<void(const JsonLeaf&)>& visit);

} // namespace assay::tensors
