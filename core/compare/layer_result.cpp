// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/layer_result.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::compare {

std::string_view statusName(Status status)
{
    constexpr std::array<std::string_view, 4> names{"compared", "missing", "size-mismatch", "unreadable"};
    return names.at(static_cast<std::size_t>(status));
}

Result<LayerPair> openPair(const PairResult& pair, Progress& progress)
{
    if (pair.reference == nullptr || pair.candidate == nullptr) {
        return fail("Only one side has this layer.");
    }
    return LayerPair::open(*pair.reference, *pair.candidate, pair.permutation, progress);
}

std::optional<Spread> LayerResult::spreadOf(const std::function<std::optional<double>(const PairResult&)>& figure) const
{
    Spread spread{INFINITY, -INFINITY};
    int count = 0;
    for (const PairResult& input : inputs) {
        if (const auto value = input.status == Status::Compared ? figure(input) : std::nullopt) {
            spread = {std::min(spread.low, *value), std::max(spread.high, *value)};
            ++count;
        }
    }
    return count > 1 ? std::optional(spread) : std::nullopt;
}

} // namespace assay::compare
