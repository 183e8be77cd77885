// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/quantity.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace assay::thresholds {
namespace {

/// A unit as a multiple of a base unit: a power of ten times a factor.
struct Scale {
    std::string base;
    int exponent = 0;
    double factor = 1;
};

std::optional<Scale> knownScale(const std::string& unit)
{
    static const std::map<std::string, Scale> scales{{"s", {"s", 0}},
                                                     {"sec", {"s", 0}},
                                                     {"seconds", {"s", 0}},
                                                     {"s/epoch", {"s", 0}},
                                                     {"ms", {"s", -3}},
                                                     {"msec", {"s", -3}},
                                                     {"milliseconds", {"s", -3}},
                                                     {"us", {"s", -6}},
                                                     {"µs", {"s", -6}},
                                                     {"μs", {"s", -6}},
                                                     {"usec", {"s", -6}},
                                                     {"ns", {"s", -9}},
                                                     {"min", {"s", 0, 60}},
                                                     {"minutes", {"s", 0, 60}},
                                                     {"h", {"s", 0, 3600}},
                                                     {"hours", {"s", 0, 3600}},
                                                     {"%", {"1", -2}},
                                                     {"percent", {"1", -2}},
                                                     {"fraction", {"1", 0}},
                                                     {"samples/s", {"images/s", 0}},
                                                     {"samples/sec", {"images/s", 0}},
                                                     {"img/s", {"images/s", 0}},
                                                     {"img/sec", {"images/s", 0}},
                                                     {"images/sec", {"images/s", 0}}};
    const auto found = scales.find(unit);
    return found == scales.end() ? std::nullopt : std::optional(found->second);
}

Scale scaleOf(std::string_view unit)
{
    const auto lower = lowerCase(trimmed(unit));
    const auto inner = unitOfHeading(lower);
    return knownScale(inner.empty() ? lower : inner).value_or(Scale{lower, 0});
}

/// Spreadsheets and word processors put in spaces, minus signs and brackets from outside ASCII.
std::string plainText(std::string_view text)
{
    std::string plain(text);
    for (const auto& [fancy, simple] :
         std::initializer_list<std::pair<std::string_view, std::string_view>>{{"\u00a0", " "},
                                                                              {"\u202f", " "},
                                                                              {"\u2009", " "},
                                                                              {"\u2212", "-"},
                                                                              {"\u2019", "'"},
                                                                              {"\uff08", "("},
                                                                              {"\uff09", ")"}}) {
        for (auto at = plain.find(fancy); at != std::string::npos; at = plain.find(fancy, at)) {
            plain.replace(at, fancy.size(), simple);
        }
    }
    return std::string(trimmed(plain));
}

/// The digits and marks at the start, after any sign.
std::string_view mantissaOf(std::string_view text)
{
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    return trimmed(text.substr(0, text.find_first_not_of("0123456789.,' ")));
}

/// Whether it is like "12,345,678", with any of `marks` between the groups.
bool isGrouped(std::string_view whole, std::string_view marks)
{
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const bool markDue = (whole.size() - i) % 4 == 0;
        if (markDue ? i == 0 || !contains(marks, whole.substr(i, 1)) : whole[i] < '0' || whole[i] > '9') {
            return false;
        }
    }
    return whole.size() > 4 && whole[0] != '0';
}

/// The mantissa without groups and with a decimal point; empty if it is malformed.
std::string plainMantissa(std::string_view mantissa, DecimalMark mark)
{
    const bool comma = mark == DecimalMark::Comma;
    const auto point = std::min(mantissa.find(comma ? ',' : '.'), mantissa.size());
    std::string whole(mantissa.substr(0, point));
    if (isGrouped(whole, comma ? ".' " : ",' ")) {
        std::erase_if(whole, [](char c) { return c < '0' || c > '9'; });
    } else if (whole.find_first_not_of("0123456789") != std::string::npos) {
        return {};
    }
    return point == mantissa.size() ? whole : whole + '.' + std::string(mantissa.substr(point + 1));
}

std::string_view exponentOf(std::string_view text)
{
    if (!text.starts_with('e') && !text.starts_with('E')) {
        return {};
    }
    const std::size_t start = text.size() > 1 && (text[1] == '-' || text[1] == '+') ? 2 : 1;
    const auto end = std::min(text.find_first_not_of("0123456789", start), text.size());
    return text.substr(0, end > start ? end : 0);
}

} // namespace

DecimalMark decimalMarkOf(std::string_view text)
{
    const auto plain = plainText(text);
    const auto mantissa = mantissaOf(plain);
    const auto last = mantissa.find_last_of(".,");
    if (last == std::string_view::npos) {
        return DecimalMark::Unknown;
    }
    const char sign = mantissa[last];
    const bool repeated = mantissa.find(sign) != last;
    if (!repeated && isGrouped(mantissa, mantissa.substr(last, 1))) {
        return DecimalMark::Unknown;
    }
    return (sign == '.') != repeated ? DecimalMark::Point : DecimalMark::Comma;
}

Result<Measurement> parseQuantity(std::string_view text, DecimalMark mark)
{
    const auto plain = plainText(text);
    if (const auto number = parseNumber(plain); number && !std::isfinite(*number)) {
        return Measurement{.value = *number};
    }
    const auto mantissa = mantissaOf(plain);
    if (const auto own = decimalMarkOf(plain); own != DecimalMark::Unknown) {
        mark = own;
    } else if ((contains(mantissa, ",") && (mark == DecimalMark::Unknown || mark == DecimalMark::Either)) ||
               (contains(mantissa, ".") && (mark == DecimalMark::Comma || mark == DecimalMark::Either))) {
        return fail("\"{}\" could be a decimal or have a mark between thousands. Leave out marks between thousands, "
                    "and use a decimal point throughout.",
                    text);
    }
    const auto rest = std::string_view(plain).substr(plain.find(mantissa) + mantissa.size());
    const auto exponent = exponentOf(rest);
    const auto unit = trimmed(rest.substr(exponent.size()));
    const auto number = parseNumber(plainMantissa(mantissa, mark) + std::string(exponent));
    if (mantissa.empty() || !number || unit.find_first_of("0123456789") != std::string_view::npos) {
        return fail("\"{}\" is not a number. Write it like 7000, 0.08 or 80 ms.", text);
    }
    return Measurement{.value = plain.starts_with('-') ? -*number : *number, .unit = std::string(unit)};
}

double shifted(double value, int exponent)
{
    if (exponent == 0 || !std::isfinite(value)) {
        return value;
    }
    const auto shortest = fmt::format("{}", value);
    const auto parts = split(shortest, 'e');
    const auto own = parts.size() > 1 ? parseInteger(parts[1]).value_or(0) : 0;
    return parseNumber(fmt::format("{}e{}", parts[0], own + exponent)).value_or(value * std::pow(10.0, exponent));
}

std::optional<double> converted(double value, std::string_view from, std::string_view to)
{
    if (from.empty() || to.empty()) {
        return value;
    }
    const auto source = scaleOf(from);
    const auto target = scaleOf(to);
    if (source.base != target.base) {
        return std::nullopt;
    }
    const double moved = shifted(value, source.exponent - target.exponent);
    return source.factor == target.factor ? moved : moved * source.factor / target.factor;
}

std::string unitOfHeading(std::string_view heading)
{
    auto lower = lowerCase(plainText(heading));
    lower.resize(lower.find_last_not_of(")] ") + 1);
    const auto start = lower.find_last_of("([_ ");
    const auto unit = start == std::string::npos ? "" : lower.substr(start + 1);
    const auto before = std::string_view(lower).substr(0, start);
    const bool rate = before.ends_with("per") || before.ends_with('/');
    const auto bracket = lower.find_last_of("([");
    if (const auto inside = bracket == std::string::npos ? "" : lower.substr(bracket + 1);
        (contains(inside, "/") && !inside.ends_with("n/a")) || contains(inside, " per ")) {
        return inside;
    }
    // "latency_min" is more likely the least latency than minutes.
    const bool doubtful = (unit == "min" || unit == "h") && start != bracket;
    return knownScale(unit) && !rate && !doubtful ? unit : "";
}

} // namespace assay::thresholds
