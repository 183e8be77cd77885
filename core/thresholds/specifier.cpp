// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/specifier.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace assay::thresholds {
namespace {

bool sharesPrefix(const Version& a, const Version& b, std::size_t length)
{
    for (std::size_t i = 0; i < length; ++i) {
        if (a.part(i) != b.part(i)) {
            return false;
        }
    }
    return a.epoch == b.epoch;
}

bool isBelow(const Version& candidate, Version bound)
{
    if (!bound.isPreRelease()) {
        bound.dev = Natural();
    }
    return candidate < bound;
}

bool isAbove(Version candidate, const Version& bound)
{
    if (!bound.post && !bound.dev && candidate.post) {
        candidate.post.reset();
        candidate.dev.reset();
    }
    return candidate > bound;
}

} // namespace

Result<Specifier::Clause> Specifier::Clause::parse(std::string_view text)
{
    // In the order of Test, in which no operator is the start of a later one.
    static constexpr std::array<std::string_view, 8> signs{"===", "~=", "==", "!=", "<=", ">=", "<", ">"};
    const auto* const sign = std::ranges::find_if(signs, [&](std::string_view s) { return text.starts_with(s); });
    if (sign == signs.end()) {
        return fail("\"{}\" must start with ==, !=, <, <=, >, >=, ~= or ===.", text);
    }
    Clause clause{.test = Test(sign - signs.begin()), .literal = std::string(trimmed(text.substr(sign->size())))};
    std::string_view spelling = clause.literal;
    if (spelling.find_first_of(" \t\r\n;)") != std::string_view::npos) {
        return fail("\"{}\" is more than an operator and a version. Put commas between clauses.", text);
    }
    if (clause.test == Test::Identical) {
        clause.version = Version::parse(spelling).value_or(Version());
        return clause;
    }

    clause.wildcard = spelling.ends_with(".*");
    spelling.remove_suffix(clause.wildcard ? 2 : 0);
    const auto version = Version::parse(spelling);
    if (!version) {
        return fail(version.error());
    }
    clause.version = *version;
    if ((clause.wildcard || !version->local.empty()) && clause.test != Test::Equal && clause.test != Test::Unequal) {
        return fail("A wildcard or a local label, as in \"{}\", goes only with == and !=.", text);
    }
    if (clause.wildcard && *version != version->base()) {
        return fail("The wildcard in \"{}\" must follow plain numbers, as in ==2.4.*.", text);
    }
    if (clause.test == Test::Compatible && version->release.size() < 2) {
        return fail("\"{}\" needs at least two numbers, as in ~=2.4.", text);
    }
    return clause;
}

bool Specifier::Clause::holds(const Version& candidate) const
{
    const Version compared = version.local.empty() ? candidate.withoutLocal() : candidate;
    switch (test) {
    case Test::Identical:
        return equalsIgnoringCase(candidate.text(), literal);
    case Test::Compatible:
        return compared >= version && sharesPrefix(compared, version, version.release.size() - 1);
    case Test::Equal:
    case Test::Unequal:
        return (wildcard ? sharesPrefix(compared, version, version.release.size()) : compared == version) ==
               (test == Test::Equal);
    case Test::AtMost:
        return compared <= version;
    case Test::AtLeast:
        return compared >= version;
    case Test::Below:
        return isBelow(compared, version);
    case Test::Above:
        return isAbove(compared, version);
    }
    return false;
}

Result<Specifier> Specifier::parse(std::string_view text)
{
    Specifier specifier;
    specifier.m_text = trimmed(text);
    for (const auto piece : split(text, ',')) {
        if (trimmed(piece).empty()) {
            continue;
        }
        auto clause = Clause::parse(trimmed(piece));
        if (!clause) {
            return fail(clause.error());
        }
        specifier.m_clauses.push_back(std::move(*clause));
    }
    return specifier;
}

bool Specifier::holds(const Version& version) const
{
    return std::ranges::all_of(m_clauses, [&](const Clause& clause) { return clause.holds(version); });
}

std::vector<Version> Specifier::landmarks() const
{
    std::vector<Version> versions;
    for (const auto& clause : m_clauses) {
        if (clause.version.release.empty()) {
            continue;
        }
        versions.push_back(clause.version);
        if (clause.wildcard || clause.test == Test::Compatible) {
            Version end = clause.version.base();
            end.release.resize(end.release.size() - (clause.wildcard ? 0 : 1));
            end.release.back() = end.release.back().next();
            versions.push_back(std::move(end));
        }
    }
    return versions;
}

} // namespace assay::thresholds
