// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/where.h"

#include "core/base/text.h"
#include "core/compare/measuring/score.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace assay::compare {
namespace {

using Ranges = std::vector<IndexRange>;

/// The score below which an index is wrong: that lies in the widest gap between the scores, if any is wide enough.
std::optional<double> dividingScore(std::vector<double> scores, double soundScore)
{
    constexpr double nearSound = 10;
    constexpr double gapToSound = 8;
    constexpr double gapAmongWrong = 15;
    std::ranges::sort(scores);
    std::optional<double> divide;
    double widest = 0;
    for (std::size_t i = 1; i < scores.size() && scores[i - 1] < soundScore - nearSound; ++i) {
        const double gap = std::min(scores[i], soundScore) - scores[i - 1];
        if (gap > widest && gap >= (scores[i] >= soundScore - nearSound ? gapToSound : gapAmongWrong)) {
            widest = gap;
            divide = scores[i - 1] + gap / 2;
        }
    }
    return divide;
}

/// Indices without signal or error, such as padded tokens and dead channels, are neither wrong nor sound.
Ranges wrongIndices(const AxisEnergies& along, double meanSignal, double soundScore)
{
    const auto scoreAt = [&](std::size_t i) { return channelScore(along.signal[i], meanSignal, along.error[i]); };
    std::vector<double> scores;
    for (std::size_t i = 0; i < along.signal.size(); ++i) {
        if (along.signal[i] + along.error[i] > 0 || meanSignal == 0) {
            scores.push_back(scoreAt(i));
        }
    }
    const auto divide = dividingScore(std::move(scores), soundScore);
    Ranges ranges;
    for (std::int64_t i = 0; divide && i < std::ssize(along.signal); ++i) {
        if (scoreAt(i) >= *divide) {
            continue;
        }
        if (ranges.empty() || ranges.back().last + 1 < i) {
            ranges.push_back({i, i});
        }
        ranges.back().last = i;
    }
    return ranges;
}

Ranges complementOf(const Ranges& ranges, std::int64_t length)
{
    Ranges rest;
    std::int64_t next = 0;
    for (const IndexRange& range : ranges) {
        if (next < range.first) {
            rest.push_back({next, range.first - 1});
        }
        next = range.last + 1;
    }
    if (next < length) {
        rest.push_back({next, length - 1});
    }
    return rest;
}

/// "1, 3, 4 and 6", "8 to 11"; empty if that would be too long to read.
std::string listOfRanges(const Ranges& ranges)
{
    constexpr std::size_t mostItems = 6;
    std::vector<std::string> items;
    for (const IndexRange& range : std::span(ranges).first(std::min(ranges.size(), mostItems + 1))) {
        if (range.last > range.first + 1) {
            items.push_back(fmt::format("{} to {}", range.first, range.last));
            continue;
        }
        for (std::int64_t index = range.first; index <= range.last; ++index) {
            items.push_back(std::to_string(index));
        }
    }
    if (items.size() > mostItems) {
        return {};
    }
    const std::string last = items.back();
    items.pop_back();
    return items.empty() ? last : fmt::format("{} and {}", join(items, ", "), last);
}

std::string describeAs(std::string_view noun, const Ranges& ranges, std::int64_t length, bool ordered)
{
    const std::int64_t count = indicesIn(ranges);
    const Ranges rest = complementOf(ranges, length);
    if (count == 1) {
        return fmt::format("{} {}", noun, ranges[0].first);
    }
    if (count == length - 1 && (rest[0].first == 0 || rest[0].last == count)) {
        return fmt::format("all {}s but the {}", noun, rest[0].first == 0 ? "first" : "last");
    }
    if (ordered && ranges.size() == 1 && ranges[0].last == length - 1 && count > 2) {
        return fmt::format("from {} {} on", noun, ranges[0].first);
    }
    if (const std::string list = listOfRanges(ranges);
        !list.empty() && ranges.size() <= rest.size() + 1 && (ranges.size() == 1 || 4 * count <= 3 * length)) {
        return fmt::format("{}s {}", noun, list);
    }
    if (const std::string list = listOfRanges(rest); !list.empty()) {
        return fmt::format("all {}s but {}", noun, list);
    }
    if (2 * count == length && std::ssize(ranges) == count &&
        std::ranges::all_of(ranges, [&](const IndexRange& range) { return range.first % 2 == ranges[0].first % 2; })) {
        return fmt::format("the {} {}s", ranges[0].first % 2 == 0 ? "even" : "odd", noun);
    }
    return fmt::format("{} of {} {}s", count, length, noun);
}

} // namespace

std::int64_t indicesIn(const Ranges& ranges)
{
    return std::transform_reduce(ranges.begin(), ranges.end(), std::int64_t{0}, std::plus(),
                                 [](const IndexRange& range) { return range.last - range.first + 1; });
}

std::string describeRanges(const Ranges& ranges, std::int64_t length, const AxisRoles& roles, int axis)
{
    constexpr std::int64_t narrowestHead = 4;
    const AxisRole role = roles[axis];
    std::int64_t block = length;
    for (const IndexRange& range : ranges) {
        block = std::gcd(block, std::gcd(range.first, range.last + 1));
    }
    // The heads of a sequence lie side by side among its features, in equal blocks.
    if (role == AxisRole::Feature && axisWith(roles, AxisRole::Token) && !axisWith(roles, AxisRole::Head) &&
        block >= narrowestHead && length > 2 * block) {
        Ranges heads(ranges.size());
        std::ranges::transform(ranges, heads.begin(), [&](const IndexRange& range) {
            return IndexRange{range.first / block, range.last / block};
        });
        const std::string words = describeAs(nounOf(AxisRole::Head), heads, length / block, false);
        return ranges.size() > 1 ? fmt::format("{} ({} features each)", words, block)
                                 : fmt::format("{} ({}, if a head has {})",
                                               describeAs(nounOf(role), ranges, length, false), words, block);
    }
    const std::string words =
        describeAs(nounOf(role), ranges, length, role == AxisRole::Token || role == AxisRole::Key);
    return role == AxisRole::Index && roles.size() > 1 ? fmt::format("{} on axis {}", words, axis) : words;
}

std::vector<AxisPart> whereWrong(const LayerSums& sums, const AxisRoles& roles, double soundScore)
{
    constexpr double fewestTelling = 8;
    std::vector<AxisPart> parts;
    std::vector<std::int64_t> lengths;
    auto wrongValues = static_cast<double>(sums.figures.judged());
    for (const AxisEnergies& along : sums.axes) {
        const auto length = std::ssize(along.signal);
        const auto lost = lostIndices(along, sums.figures, roles[along.axis] == AxisRole::Channel);
        Ranges ranges = wrongIndices(along, sums.figures.referenceEnergy / static_cast<double>(length), soundScore);
        if (ranges.empty() && lost) {
            ranges = {*lost};
        }
        if (!ranges.empty()) {
            wrongValues *= static_cast<double>(indicesIn(ranges)) / static_cast<double>(length);
            std::string words = describeRanges(ranges, length, roles, along.axis);
            parts.push_back({along.axis, std::move(ranges), std::move(words)});
            lengths.push_back(length);
        }
    }
    // Where each index holds only a few wrong values, some look sound by chance. An order in them is no chance.
    std::vector<AxisPart> telling;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Ranges& ranges = parts[i].ranges;
        const auto count = indicesIn(ranges);
        if (wrongValues >= fewestTelling * static_cast<double>(count) || 2 * count <= lengths[i] ||
            (ranges.size() == 1 && count + 1 < lengths[i])) {
            telling.push_back(std::move(parts[i]));
        }
    }
    return telling;
}

} // namespace assay::compare
