// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace assay::compare {
namespace {

using tensors::Axes;
using tensors::Shape;

/// From channel-last to channel-first, after the batch.
Axes channelsForward(std::size_t rank)
{
    Axes axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    std::rotate(axes.begin() + 1, axes.end() - 1, axes.end());
    return axes;
}

/// Completes `axes` in each way that turns `candidate` into `reference`. Axes of length 1 keep their order.
void completeAxes(const Shape& reference, const Shape& candidate, Axes& axes, std::vector<Axes>& found)
{
    constexpr std::size_t mostFound = 24;
    if (axes.size() == reference.size()) {
        found.push_back(axes);
        return;
    }
    for (int axis = 0; axis < std::ssize(candidate) && found.size() < mostFound; ++axis) {
        if (candidate[axis] == reference[axes.size()] && std::ranges::count(axes, axis) == 0) {
            axes.push_back(axis);
            completeAxes(reference, candidate, axes, found);
            axes.pop_back();
            if (candidate[axis] == 1) {
                break;
            }
        }
    }
}

} // namespace

std::vector<Axes> possiblePermutations(const Shape& reference, const Shape& candidate)
{
    std::vector<Axes> tried;
    const std::size_t rank = std::max(reference.size(), candidate.size());
    const bool sameRank = reference.size() == candidate.size();
    if (sameRank ? rank >= 3 : rank == 4) {
        tried = {channelsForward(rank), tensors::inverted(channelsForward(rank))};
    }
    if (Axes axes; sameRank && std::ranges::is_permutation(reference, candidate)) {
        completeAxes(reference, candidate, axes, tried);
    }
    std::vector<Axes> distinct;
    std::set<Axes> effects;
    for (const Axes& axes : tried) {
        const auto before = shapeBeforePermuting(reference, candidate, axes);
        if (!before || tensors::elementCount(*before) == 0) {
            continue;
        }
        Axes effect = axes;
        std::erase_if(effect, [&](int axis) { return (*before)[axis] == 1; });
        if (!std::ranges::is_sorted(effect) && effects.insert(effect).second) {
            distinct.push_back(axes);
        }
    }
    return distinct;
}

std::optional<Shape> shapeBeforePermuting(const Shape& reference, const Shape& candidate, const Axes& axes)
{
    if (!tensors::isPermutation(axes) || tensors::elementCount(reference) != tensors::elementCount(candidate)) {
        return std::nullopt;
    }
    if (axes.size() == candidate.size()) {
        const bool fits = axes.size() != reference.size() || tensors::permuted(candidate, axes) == reference;
        return fits ? std::optional(candidate) : std::nullopt;
    }
    if (axes.size() == reference.size()) {
        return tensors::permuted(reference, tensors::inverted(axes));
    }
    return std::nullopt;
}

bool movesChannels(const Axes& axes)
{
    return axes.size() >= 3 &&
           (axes == channelsForward(axes.size()) || axes == tensors::inverted(channelsForward(axes.size())));
}

bool isUsualLayout(const Axes& axes)
{
    return axes.size() < 3 || movesChannels(axes) || axes == Axes{0, 2, 1, 3} || axes == Axes{1, 0, 2};
}

std::string describePermutation(const Axes& axes)
{
    if (axes.empty()) {
        return "as stored";
    }
    if (axes == channelsForward(4)) {
        return "NHWC to NCHW";
    }
    return axes == tensors::inverted(channelsForward(4)) ? "NCHW to NHWC"
                                                         : fmt::format("axes {}", fmt::join(axes, ", "));
}

bool looksChannelLast(const std::vector<Shape>& shapes)
{
    const auto vote = [](bool last, bool first) { return (last ? 1 : 0) - (first ? 1 : 0); };
    int votes = 0;
    const Shape* previous = nullptr;
    for (const Shape& shape : shapes) {
        if (shape.size() != 4) {
            continue;
        }
        // Maps are often square, images have three colours, and channels change while height and width stay.
        votes += vote(shape[1] == shape[2], shape[2] == shape[3]);
        if (previous == nullptr) {
            votes += vote(shape[3] == 3, shape[1] == 3);
        } else if ((*previous)[2] == shape[2]) {
            votes += vote((*previous)[1] == shape[1], (*previous)[3] == shape[3]);
        }
        previous = &shape;
    }
    return votes > 0;
}

} // namespace assay::compare
