// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/verdict.h"

#include "core/base/text.h"
#include "core/thresholds/quantity.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

namespace assay::thresholds {
namespace {

/// Makes the spellings of one key equal: letter case, spaces around the parts, and commas for slashes.
std::string comparable(std::string_view key)
{
    std::string text = lowerCase(key);
    std::ranges::replace(text, ',', '/');
    Key parts;
    for (const auto part : split(text, '/')) {
        if (!trimmed(part).empty()) {
            parts.emplace_back(trimmed(part));
        }
    }
    return keyText(parts);
}

/// Finds limits by their key, or by its first parts.
class KeyIndex {
public:
    explicit KeyIndex(const std::vector<Entry>& entries)
    {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Key& key = entries[i].key;
            for (auto length = std::ssize(key); length >= 0; --length) {
                auto& positions = m_positions[comparable(keyText(Key(key.begin(), key.begin() + length)))];
                // An empty part makes two lengths spell the same.
                if (positions.empty() || positions.back() != i) {
                    positions.push_back(i);
                }
            }
        }
    }

    std::vector<std::size_t> find(std::string_view key) const
    {
        const auto found = m_positions.find(comparable(key));
        return found == m_positions.end() ? std::vector<std::size_t>() : found->second;
    }

private:
    std::map<std::string, std::vector<std::size_t>> m_positions;
};

std::vector<std::string> keyTexts(const Range& range)
{
    std::vector<std::string> texts;
    texts.reserve(range.entries.size());
    for (const auto& entry : range.entries) {
        texts.push_back(keyText(entry.key));
    }
    return texts;
}

std::string placeOf(const Measurement& measurement)
{
    return (measurement.key.empty() ? "The measurement" : '"' + measurement.key + '"') +
           (measurement.line > 0 ? fmt::format(" on line {}", measurement.line) : "");
}

bool isNamedAsMetric(const Measurement& measurement, const Table& table)
{
    return equalsIgnoringCase(measurement.key, table.metric) || equalsIgnoringCase(measurement.key, table.name);
}

/// A table without keys takes a lone measurement whatever it is called, and of several the one named as its metric.
bool isTheMetric(const Measurement& measurement, const Table& table, bool alone)
{
    return table.keyNames.empty() && ((alone && !measurement.oneOfSeveral) || isNamedAsMetric(measurement, table));
}

bool isTime(const Entry& limit)
{
    return !limit.unit.empty() && converted(1, limit.unit, "s");
}

void record(Outcome& outcome, const Measurement& measurement, const Table& table, double scale)
{
    const auto value = converted(measurement.value, measurement.unit, outcome.limit.unit);
    if (!value) {
        throwFailure("{} is in {}, but its limit is in {}. Convert it.", placeOf(measurement), measurement.unit,
                     outcome.limit.unit);
    }
    if (measurement.value == 0 && isTime(outcome.limit)) {
        throwFailure(
            "{} is a time of 0, which no run takes. Is there a decimal comma in it, as in 0,161? Then write a point, "
            "or part the columns with semicolons.",
            placeOf(measurement));
    }
    const auto exponent = int(std::lround(std::log10(scale)));
    const double scaled = shifted(1, exponent) == scale ? shifted(*value, exponent) : *value * scale;
    const double given = measurement.unit.empty() ? scaled : *value;
    if (outcome.value && *outcome.value != given) {
        throwFailure("{} is {}, but was given before as {}. Keep one of them.", placeOf(measurement), given,
                     *outcome.value);
    }
    outcome = judge(table, outcome.limit, given);
    outcome.line = measurement.line;
}

void addNotes(Verdict& verdict, const Table& table, const Range& range)
{
    constexpr std::size_t mostNamed = 20;
    const auto keys = keyTexts(range);
    for (std::size_t i = 0; i < std::min(verdict.unmatched.size(), mostNamed); ++i) {
        const auto nearest = nearestName(verdict.unmatched[i].key, keys);
        verdict.notes.push_back(placeOf(verdict.unmatched[i]) + " has no limit here." +
                                (nearest.empty() ? "" : " The nearest key is " + nearest + '.'));
    }
    if (verdict.unmatched.size() > mostNamed) {
        verdict.notes.push_back(fmt::format("{} more have no limit.", verdict.unmatched.size() - mostNamed));
    }
    if (table.keyNames.empty() && !verdict.unmatched.empty() && verdict.measured() == 0) {
        verdict.notes.push_back(
            fmt::format("Of several measurements, this table takes the one named \"{}\".", table.metric));
    }
    const auto farOver = std::ranges::count_if(verdict.outcomes, [](const Outcome& outcome) {
        return outcome.limit.unit == "s" && outcome.measured > 100 * outcome.limit.threshold;
    });
    if (farOver > 0 && farOver == verdict.measured()) {
        verdict.notes.emplace_back("Every measurement is over 100 times its limit, which is in seconds. If they are "
                                   "milliseconds, scale them by 0.001.");
    }
}

std::vector<std::size_t> selectedLimits(const KeyIndex& index, const Range& range, const std::string& key)
{
    auto selected = index.find(key);
    if (selected.empty()) {
        const auto nearest = nearestName(key, keyTexts(range));
        throwFailure("The range {} has no key \"{}\". {}", range.title(), key,
                     nearest.empty() ? "This table has no keys." : "The nearest is " + nearest + '.');
    }
    return selected;
}

/// Matches measurements with the selected limits of a range.
class Scorecard {
public:
    Scorecard(const Range& range, const std::string& key) : m_range(range), m_index(range.entries)
    {
        for (const auto position : selectedLimits(m_index, range, key)) {
            m_outcomes[position] = {range.entries[position]};
        }
    }

    bool knows(std::string_view key) const { return !m_index.find(key).empty(); }

    /// Null if the key fits none of the selected limits.
    Outcome* outcomeFor(std::string_view key, const Measurement& measurement)
    {
        auto fits = m_index.find(key);
        std::erase_if(fits, [&](std::size_t position) { return !m_outcomes.contains(position); });
        if (fits.size() > 1) {
            throwFailure("{} fits {} limits. Give its key, or choose one key to check, such as {}.",
                         placeOf(measurement), fits.size(), keyText(m_range.entries[fits[0]].key));
        }
        return fits.empty() ? nullptr : &m_outcomes[fits[0]];
    }

    std::vector<Outcome> outcomes() const
    {
        const auto values = std::views::values(m_outcomes);
        return {values.begin(), values.end()};
    }

private:
    const Range& m_range;
    KeyIndex m_index;
    std::map<std::size_t, Outcome> m_outcomes;
};

} // namespace

std::string_view statusName(Standing status)
{
    return std::array{"pass", "fail", "implausible", "missing"}.at(std::size_t(status));
}

std::optional<double> Outcome::marginPercent() const
{
    if (!measured || !std::isfinite(*measured) || limit.threshold == 0) {
        return std::nullopt;
    }
    const double room = higherIsBetter(limit.passesIf) ? *measured - limit.threshold : limit.threshold - *measured;
    return 100 * room / std::abs(limit.threshold);
}

std::optional<double> Outcome::percentOfLimit() const
{
    const auto margin = marginPercent();
    return margin ? std::optional(higherIsBetter(limit.passesIf) ? 100 + *margin : 100 - *margin) : std::nullopt;
}

std::string Outcome::measuredText() const
{
    if (!measured) {
        return {};
    }
    const auto brief = formatNumber(*measured);
    return parseNumber(fmt::format("{:.6g}", *measured)) == limit.threshold ? formatNumber(*measured, 15) : brief;
}

std::string Outcome::marginText() const
{
    const auto margin = marginPercent();
    return margin ? (*margin > 0 ? "+" : "") + formatNumber(*margin, 3) + '%' : "";
}

Outcome judge(const Table& table, const Entry& limit, double value)
{
    const double measured = value / table.nodes;
    // Every run takes time, and scripts print -1 for one that broke.
    const bool noTime = measured <= 0 && isTime(limit);
    if (!std::isfinite(measured) || noTime || (table.sanityMinimum && measured < *table.sanityMinimum)) {
        return {limit, Standing::Implausible, value, measured};
    }
    return {limit, passes(measured, limit.passesIf, limit.threshold) ? Standing::Pass : Standing::Fail, value,
            measured};
}

int Verdict::count(Standing status) const
{
    return int(std::ranges::count(outcomes, status, &Outcome::status));
}

bool Verdict::passed() const
{
    return measured() > 0 && failures() <= toleratedFailures && (!requireAll || count(Standing::Missing) == 0);
}

std::string Verdict::reason() const
{
    if (measured() == 0) {
        return "nothing was measured";
    }
    const int shown = failures() > 0 ? failures() : measured();
    std::string text = fmt::format("{} of {} {} {}", shown, counted(measured(), "measurement"),
                                   shown == 1 ? "is" : "are", failures() > 0 ? "out of bounds" : "within bounds");
    if (failures() > 0 && toleratedFailures > 0) {
        text += fmt::format(", and the table tolerates {}", toleratedFailures);
    }
    if (const int missing = count(Standing::Missing); missing > 0) {
        text += fmt::format("; {} more {} missing", missing, missing == 1 ? "is" : "are");
    }
    return text;
}

Result<Verdict> judge(const Table& table, const Range& range, const Measurements& measurements,
                      const JudgeOptions& options)
{
    if (!(options.scale > 0) || !std::isfinite(options.scale)) {
        return fail("The scale must be a number above 0.");
    }
    return guarded([&] {
        Verdict verdict{.toleratedFailures = table.toleratedFailures, .requireAll = options.requireAll};
        Scorecard card(range, options.key);
        for (const auto& measurement : measurements) {
            const auto key = isTheMetric(measurement, table, measurements.size() == 1) ? "" : measurement.key;
            if (Outcome* outcome = card.outcomeFor(key, measurement)) {
                record(*outcome, measurement, table, options.scale);
                if (key != measurement.key && !isNamedAsMetric(measurement, table)) {
                    verdict.notes.push_back(fmt::format("{} is taken as the {}.", placeOf(measurement), table.metric));
                }
            } else if (!card.knows(key)) {
                verdict.unmatched.push_back(measurement);
            }
        }
        for (const auto& correction : options.corrections) {
            if (Outcome* outcome = card.outcomeFor(correction.key, correction)) {
                outcome->value.reset();
                record(*outcome, correction, table, 1);
            }
        }
        verdict.outcomes = card.outcomes();
        addNotes(verdict, table, range);
        return verdict;
    });
}

} // namespace assay::thresholds
