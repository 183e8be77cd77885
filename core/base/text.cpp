// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

namespace assay {
namespace {

char lowerLetter(char c)
{
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

template <typename Number>
std::optional<Number> parseWhole(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Removes the digits that `text` starts with, and returns them without leading zeros.
std::string_view takeDigits(std::string_view& text)
{
    std::string_view digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (lowerLetter(letter) == lowerLetter(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view spaces = " \t\r\n\f\v";
    const auto first = text.find_first_not_of(spaces);
    return first == std::string_view::npos ? text.substr(0, 0)
                                           : text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), lowerLetter);
    return lower;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    return std::ranges::equal(a, b, {}, lowerLetter, lowerLetter);
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        std::string_view block = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(block.size() + 1, text.size()));
        for (auto end = block.find('\r'); end != std::string_view::npos && end + 1 < block.size();
             end = block.find('\r')) {
            lines.push_back(block.substr(0, end));
            block.remove_prefix(end + 1);
        }
        lines.push_back(block.substr(0, block.size() - (block.ends_with('\r') ? 1 : 0)));
    }
    return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    return fmt::format("{}", fmt::join(parts, separator));
}

std::optional<double> parseNumber(std::string_view text)
{
    return parseWhole<double>(text);
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    return parseWhole<std::int64_t>(text);
}

std::string formatNumber(double value, int digits)
{
    const double size = std::abs(value);
    if (!std::isfinite(value) || size >= 1e15 || size < 1e-4) {
        return fmt::format("{:.{}g}", value, digits);
    }
    const int decimals = std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size))));
    std::string text = fmt::format("{:.{}f}", size, decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    for (std::size_t place = std::min(text.find('.'), text.size()); place > 3; place -= 3) {
        text.insert(place - 3, 1, ',');
    }
    return value < 0 ? '-' + text : text;
}

std::string formatBytes(std::uint64_t bytes)
{
    if (bytes < 1024) {
        return counted(bytes, "byte");
    }
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB"};
    double size = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < units.size(); ++unit) {
        size /= 1024;
    }
    return fmt::format("{} {}", formatNumber(size, 3), units[unit]);
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural)
{
    return fmt::format("{} {}{}", formatNumber(static_cast<double>(count)),
                       count == 1 || plural.empty() ? singular : plural, count != 1 && plural.empty() ? "s" : "");
}

bool naturalLess(std::string_view a, std::string_view b)
{
    const bool tieBreak = a < b;
    while (!a.empty() && !b.empty()) {
        if (isDigit(a[0]) && isDigit(b[0])) {
            const auto x = takeDigits(a);
            const auto y = takeDigits(b);
            if (x != y) {
                return x.size() != y.size() ? x.size() < y.size() : x < y;
            }
        } else if (a[0] != b[0]) {
            return static_cast<unsigned char>(a[0]) < static_cast<unsigned char>(b[0]);
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.empty() && b.empty() ? tieBreak : a.empty();
}

std::string nearestName(std::string_view name, const std::vector<std::string>& candidates)
{
    const auto nearest = std::ranges::min_element(
        candidates, {}, [&](const std::string& candidate) { return editDistance(name, candidate); });
    return nearest == candidates.end() ? std::string() : *nearest;
}

} // namespace assay
