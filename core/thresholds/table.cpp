// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/table.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace assay::thresholds {
namespace {

constexpr std::array<std::string_view, 4> comparisonSigns{">", ">=", "<", "<="};

} // namespace

std::string_view signOf(Comparison comparison)
{
    return comparisonSigns.at(std::size_t(comparison));
}

std::optional<Comparison> comparisonOf(std::string_view sign)
{
    const auto* const found = std::ranges::find(comparisonSigns, trimmed(sign));
    return found == comparisonSigns.end() ? std::nullopt : std::optional(Comparison(found - comparisonSigns.begin()));
}

bool higherIsBetter(Comparison comparison)
{
    return comparison == Comparison::Above || comparison == Comparison::AtLeast;
}

bool passes(double measured, Comparison comparison, double threshold)
{
    if (measured == threshold) {
        return comparison == Comparison::AtLeast || comparison == Comparison::AtMost;
    }
    return higherIsBetter(comparison) ? measured > threshold : measured < threshold;
}

std::string keyText(const Key& key)
{
    return join(key, "/");
}

std::string Entry::limitText() const
{
    return std::string(trimmed(fmt::format("{} {} {}", signOf(passesIf), formatNumber(threshold, 9), unit)));
}

std::string Range::title() const
{
    return specifier.holdsEverything() ? "any version" : specifier.text();
}

Result<Version> Table::versionOf(std::string_view typed) const
{
    return trimmed(typed).empty() && !needsVersion() ? Version() : Version::parse(typed);
}

const Range* Table::rangeFor(const Version& version) const
{
    const auto found = std::ranges::find_if(ranges, [&](const Range& range) { return range.specifier.holds(version); });
    return found == ranges.end() ? nullptr : &*found;
}

std::string Table::rangeTitles() const
{
    std::vector<std::string> titles;
    titles.reserve(ranges.size());
    for (const auto& range : ranges) {
        titles.push_back('"' + range.title() + '"');
    }
    return join(titles, ", ");
}

std::string Table::selection(const Version& version, const Range& range) const
{
    if (version.release.empty()) {
        return "limits for any version";
    }
    return fmt::format("{} {}, {}{}", framework.empty() ? "version" : framework, version.text(),
                       range.specifier.holdsEverything() ? "limits for " : "range ", range.title());
}

std::string Table::labelOf(const Entry& entry) const
{
    if (!entry.key.empty()) {
        return keyText(entry.key);
    }
    return metric.empty() ? "measurement" : metric;
}

std::string Table::noRangeMessage(const Version& version) const
{
    const bool releaseFits = version.isPreRelease() && rangeFor(version.base()) != nullptr;
    return fmt::format(
        "No range of {} holds version {}. Its ranges are {}.{}", name, version.text(), rangeTitles(),
        releaseFits ? fmt::format(" This is a pre-release: {} itself has a range.", version.base().text()) : "");
}

std::string Table::rules() const
{
    const bool mixed = std::ranges::any_of(ranges, [&](const Range& range) {
        return std::ranges::any_of(range.entries, [&](const Entry& entry) { return entry.passesIf != passesIf; });
    });
    std::string text = metric.empty() ? "Measurement" : metric;
    text[0] = text[0] >= 'a' && text[0] <= 'z' && !text.starts_with("p9") ? char(text[0] - 'a' + 'A') : text[0];
    text += unit.empty() ? "" : " in " + unit;
    text += mixed ? "; each limit has its own direction."
                  : (higherIsBetter(passesIf) ? "; higher is better." : "; lower is better.");
    if (nodes > 1) {
        text += fmt::format(" The measured total is divided by {} nodes.", nodes);
    }
    if (toleratedFailures > 0) {
        text += fmt::format(" Up to {} may fail.", counted(toleratedFailures, "measurement"));
    }
    if (sanityMinimum) {
        text += fmt::format(" Under {} is implausible and fails.", formatNumber(*sanityMinimum));
    }
    return text;
}

Result<Table> findTable(const std::vector<Table>& tables, std::string_view name)
{
    std::vector<std::string> names;
    std::vector<const Table*> own;
    for (const auto& table : tables) {
        if (equalsIgnoringCase(table.name, trimmed(name))) {
            return table;
        }
        names.push_back(table.name);
        if (!table.builtIn) {
            own.push_back(&table);
        }
    }
    if (!name.empty()) {
        return fail("There is no table \"{}\". The nearest name is {}.", name, nearestName(name, names));
    }
    if (own.size() != 1) {
        return fail("Name a table with --table. \"assay-cli thresholds list\" shows them.");
    }
    return *own.front();
}

} // namespace assay::thresholds
