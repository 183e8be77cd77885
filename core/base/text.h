// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Helpers for UTF-8 text. None depends on the locale, and letter case means that of ASCII.
namespace assay {

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
bool equalsIgnoringCase(std::string_view a, std::string_view b);
inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator);
/// Splits at LF, CRLF or CR. A line end at the very end adds no empty line.
std::vector<std::string_view> splitLines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The number that the whole text spells, spaces around it aside. Takes a sign, an exponent, "inf" and "nan".
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// For people: "31,204.5", with at most `digits` significant digits, but never rounding the whole part.
std::string formatNumber(double value, int digits = 6);
std::string formatBytes(std::uint64_t bytes);
/// "1 result", "1,174 results". `plural` defaults to the singular with an s.
std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});

/// Orders "layer2" before "layer10".
bool naturalLess(std::string_view a, std::string_view b);
/// The candidate with the least edit distance from `name`, ignoring case; empty if there are none.
std::string nearestName(std::string_view name, const std::vector<std::string>& candidates);

} // namespace assay
