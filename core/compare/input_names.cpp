// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/input_names.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace assay::compare {

bool isNameOfInput(std::string_view name)
{
    constexpr std::array<std::string_view, 16> usual{
        "x",    "in",           "image",  "images",    "img",   "data",     "pixel_values",   "pixels",
        "args", "position_ids", "tokens", "token_ids", "audio", "waveform", "attention_mask", "token_type_ids"};
    const std::string lower = lowerCase(name);
    std::string_view bare = lower;
    bare = bare.substr(0, bare.find_last_not_of("0123456789_.:/") + 1);
    bare.remove_prefix(std::min(bare.size(), bare.find_first_not_of("0123456789_")));
    for (const std::string_view prefix : {"serving_default_", "prefill/", "inputs/", "input/", "input."}) {
        bare.remove_prefix(bare.starts_with(prefix) ? prefix.size() : 0);
    }
    const auto computes = [&](std::string_view word) { return contains(bare, word); };
    return std::ranges::count(usual, bare) > 0 ||
           (bare.starts_with("input") &&
            std::ranges::none_of(std::array{"norm", "proj", "conv", "embed", "block"}, computes));
}

} // namespace assay::compare
