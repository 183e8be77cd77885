// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/compare/value_filter.h"

namespace assay::compare {
namespace {

[[noreturn]] void throwBadSlice(std::string_view part, std::string_view cause)
{
    throwFailure("'{}' in the slice {}. Write it as in NumPy, such as ':, 0:12', or name the axis: 'token=0:12'.",
                 trimmed(part), cause);
}

std::optional<std::int64_t> boundOf(std::string_view text)
{
    const auto bound = parseInteger(text);
    if (!bound && !trimmed(text).empty()) {
        throwBadSlice(text, "is not a whole number");
    }
    return bound;
}

AxisSlice rangeOf(std::string_view text)
{
    const std::vector<std::string_view> bounds = split(text, ':');
    if (bounds.size() > 2 || trimmed(text).empty()) {
        throwBadSlice(text, "is neither an index nor a range FROM:TO");
    }
    AxisSlice slice{.begin = boundOf(bounds[0]).value_or(0)};
    if (bounds.size() == 2) {
        slice.end = boundOf(bounds[1]);
    } else if (slice.begin != -1 && slice.begin != INT64_MAX) {
        slice.end = slice.begin + 1;
    }
    if (slice.end && (*slice.end < 0) == (slice.begin < 0) && *slice.end <= slice.begin) {
        throwBadSlice(text, "keeps nothing");
    }
    return slice;
}

void nameAxis(AxisSlice& slice, std::string_view text)
{
    if (const auto number = parseInteger(text);
        number && *number >= -std::int64_t{limits::rank} && *number < std::int64_t{limits::rank}) {
        slice.axis = static_cast<int>(*number);
        return;
    }
    const std::string name = lowerCase(trimmed(text));
    for (int role = 0; role <= static_cast<int>(AxisRole::Feature); ++role) {
        slice.role = static_cast<AxisRole>(role);
        if (name == nounOf(slice.role) || name == fmt::format("{}s", nounOf(slice.role))) {
            return;
        }
    }
    throwBadSlice(text, "is no axis");
}

} // namespace

Result<std::vector<AxisSlice>> parseSlices(std::string_view text)
{
    return guarded([&] {
        text = trimmed(text);
        if (text.starts_with('[') && text.ends_with(']')) {
            text = trimmed(text.substr(1, text.size() - 2));
        }
        std::vector<AxisSlice> slices;
        const auto parts = text.empty() ? std::vector<std::string_view>() : split(text, ',');
        bool fromEnd = false;
        for (int i = 0; i < std::ssize(parts); ++i) {
            if (trimmed(parts[i]) == "...") {
                fromEnd = true;
                continue;
            }
            const std::size_t equals = parts[i].find('=');
            AxisSlice slice = rangeOf(equals == std::string_view::npos ? parts[i] : parts[i].substr(equals + 1));
            if (equals == std::string_view::npos) {
                slice.axis = fromEnd ? i - static_cast<int>(parts.size()) : i;
            } else {
                nameAxis(slice, parts[i].substr(0, equals));
            }
            if (slice.begin != 0 || slice.end) {
                slices.push_back(slice);
            }
        }
        return slices;
    });
}

} // namespace assay::compare
