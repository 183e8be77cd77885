// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/version.h"

#include "core/base/text.h"

#include <algorithm>
#include <tuple>

namespace assay::thresholds {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

bool isNumeric(std::string_view segment)
{
    return segment.find_first_not_of(decimalDigits) == std::string_view::npos;
}

/// Takes the parts of a version, in lower case, off the front of a text. A part that is not there takes nothing.
class VersionScanner {
public:
    explicit VersionScanner(std::string_view text) : m_rest(text) {}

    bool atEnd() const { return m_rest.empty(); }

    bool take(std::string_view word)
    {
        const bool found = m_rest.starts_with(word);
        m_rest.remove_prefix(found ? word.size() : 0);
        return found;
    }

    bool takeSeparator() { return take(".") || take("-") || take("_"); }

    std::string_view takeRun(std::string_view characters)
    {
        const auto run = m_rest.substr(0, m_rest.find_first_not_of(characters));
        m_rest.remove_prefix(run.size());
        return run;
    }

    std::optional<Natural> takeNumber(std::string_view before, std::string_view after = {})
    {
        const auto start = m_rest;
        if (take(before)) {
            if (const auto digits = takeRun(decimalDigits); !digits.empty() && take(after)) {
                return Natural(digits);
            }
        }
        m_rest = start;
        return std::nullopt;
    }

    /// One of `words` and its number, each perhaps after a separator.
    std::optional<Natural> takeTagged(std::initializer_list<std::string_view> words)
    {
        const auto start = m_rest;
        takeSeparator();
        for (const auto word : words) {
            if (take(word)) {
                takeSeparator();
                return Natural(takeRun(decimalDigits));
            }
        }
        m_rest = start;
        return std::nullopt;
    }

private:
    std::string_view m_rest;
};

std::optional<Version::PreRelease> takePreRelease(VersionScanner& scanner)
{
    if (const auto number = scanner.takeTagged({"alpha", "a"})) {
        return {{"a", *number}};
    }
    if (const auto number = scanner.takeTagged({"beta", "b"})) {
        return {{"b", *number}};
    }
    if (const auto number = scanner.takeTagged({"preview", "pre", "rc", "c"})) {
        return {{"rc", *number}};
    }
    return std::nullopt;
}

bool takeLocal(VersionScanner& scanner, std::vector<std::string>& segments)
{
    do {
        const auto segment = scanner.takeRun("0123456789abcdefghijklmnopqrstuvwxyz");
        if (segment.empty()) {
            return false;
        }
        segments.push_back(isNumeric(segment) ? Natural(segment).text() : std::string(segment));
    } while (scanner.takeSeparator());
    return true;
}

/// Orders the versions of one release, local labels aside.
auto suffixKey(const Version& version)
{
    const int stage = version.pre ? 1 : (version.dev && !version.post ? 0 : 2);
    const auto pre = version.pre.value_or(Version::PreRelease());
    return std::tuple(stage, pre.phase, pre.number, version.post, !version.dev, version.dev);
}

std::strong_ordering compareSegments(const std::string& a, const std::string& b)
{
    if (isNumeric(a) != isNumeric(b)) {
        return isNumeric(a) <=> isNumeric(b);
    }
    return isNumeric(a) ? Natural(a) <=> Natural(b) : a <=> b;
}

} // namespace

Natural::Natural(std::string_view digits)
{
    if (const auto first = digits.find_first_not_of('0'); first != std::string_view::npos) {
        m_digits = digits.substr(first);
    }
}

Natural Natural::next() const
{
    std::string digits = '0' + m_digits;
    const auto last = digits.find_last_not_of('9');
    ++digits[last];
    std::fill(digits.begin() + std::ptrdiff_t(last) + 1, digits.end(), '0');
    return Natural(digits);
}

std::strong_ordering Natural::operator<=>(const Natural& other) const
{
    const auto byLength = m_digits.size() <=> other.m_digits.size();
    return std::is_neq(byLength) ? byLength : m_digits <=> other.m_digits;
}

Result<Version> Version::parse(std::string_view text)
{
    const std::string lower = lowerCase(trimmed(text));
    VersionScanner scanner(lower);
    Version version;
    scanner.take("v");
    version.epoch = scanner.takeNumber("", "!").value_or(Natural());
    for (auto number = scanner.takeNumber(""); number; number = scanner.takeNumber(".")) {
        version.release.push_back(*number);
    }
    version.pre = takePreRelease(scanner);
    version.post = scanner.takeNumber("-");
    if (!version.post) {
        version.post = scanner.takeTagged({"post", "rev", "r"});
    }
    version.dev = scanner.takeTagged({"dev"});
    if (version.release.empty() || (scanner.take("+") && !takeLocal(scanner, version.local)) || !scanner.atEnd()) {
        return fail("\"{}\" is not a version. Write it like 2.4, 2.4.0rc1 or 2.1.0+cu118.", text);
    }
    return version;
}

std::string Version::text() const
{
    std::string spelling = epoch == Natural() ? "" : epoch.text() + '!';
    for (const auto& number : release) {
        spelling += (&number == release.data() ? "" : ".") + number.text();
    }
    spelling += pre ? pre->phase + pre->number.text() : "";
    spelling += post ? ".post" + post->text() : "";
    spelling += dev ? ".dev" + dev->text() : "";
    return local.empty() ? spelling : spelling + '+' + join(local, ".");
}

Natural Version::part(std::size_t position) const
{
    return position < release.size() ? release[position] : Natural();
}

std::weak_ordering Version::operator<=>(const Version& other) const
{
    if (epoch != other.epoch) {
        return epoch <=> other.epoch;
    }
    for (std::size_t i = 0; i < std::max(release.size(), other.release.size()); ++i) {
        if (const auto order = part(i) <=> other.part(i); std::is_neq(order)) {
            return order;
        }
    }
    if (const auto order = suffixKey(*this) <=> suffixKey(other); std::is_neq(order)) {
        return order;
    }
    return std::lexicographical_compare_three_way(local.begin(), local.end(), other.local.begin(), other.local.end(),
                                                  compareSegments);
}

} // namespace assay::thresholds
