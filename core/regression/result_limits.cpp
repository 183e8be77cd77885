// SPDX-License-Identifier: GPL-3.0-only
#include "core/regression/result_limits.h"

#include "core/base/text.h"
#include "core/thresholds/frameworks.h"

#include "core/thresholds/quantity.h"
#include <algorithm>

namespace assay::regression {
namespace {

using submission::ResultRecord;
using submission::Scenario;

constexpr const char* anySystem = "*";

std::optional<std::size_t> keyPosition(const thresholds::Table& table, std::string_view name)
{
    const auto found = std::ranges::find(table.keyNames, name, lowerCase);
    return found == table.keyNames.end() ? std::nullopt : std::optional<std::size_t>(found - table.keyNames.begin());
}

} // namespace

std::optional<double> valueIn(const std::string& unit, const ResultRecord& result)
{
    return unit == result.summaryUnit ? result.value : thresholds::converted(*result.value, result.unit, unit);
}

std::array<std::string, 2> benchmarkNames(const ResultRecord& result)
{
    if (result.division == "open" || result.benchmark.empty()) {
        return {result.model, result.benchmark};
    }
    return {result.benchmark, result.model};
}

bool ResultLimits::suits(const thresholds::Table& table)
{
    return keyPosition(table, "benchmark") && keyPosition(table, "scenario") &&
           table.keyNames.size() == (keyPosition(table, "system") ? 3 : 2);
}

Result<ResultLimits> ResultLimits::of(thresholds::Table table)
{
    const auto benchmarkAt = keyPosition(table, "benchmark").value();
    const auto scenarioAt = keyPosition(table, "scenario").value();
    const auto systemAt = keyPosition(table, "system");
    ResultLimits limits;
    for (const auto& range : table.ranges) {
        auto& positions = limits.m_entries.emplace_back();
        for (std::size_t i = 0; i < range.entries.size(); ++i) {
            const auto& key = range.entries[i].key;
            const auto scenario = submission::scenarioNamed(key[scenarioAt]);
            if (!scenario) {
                return fail("table {}, key {}: the scenario must be SingleStream, MultiStream, Offline, Server or "
                            "Interactive.",
                            table.name, thresholds::keyText(key));
            }
            if (const bool latency = isLatency(*scenario); latency == higherIsBetter(range.entries[i].passesIf)) {
                return fail(R"(table {}, key {}: in this scenario {} is better. Give the entry "passes_if": "{}".)",
                            table.name, thresholds::keyText(key), latency ? "lower" : "higher", latency ? "<=" : ">=");
            }
            const auto system = systemAt && !key[*systemAt].empty() ? lowerCase(key[*systemAt]) : anySystem;
            positions.emplace(Subject{lowerCase(key[benchmarkAt]), *scenario, system}, i);
        }
    }
    limits.m_table = std::move(table);
    return limits;
}

std::optional<std::size_t> ResultLimits::entryFor(const ResultRecord& result, std::size_t range,
                                                  const std::string& system) const
{
    for (const auto& name : benchmarkNames(result)) {
        const auto found = m_entries[range].find({lowerCase(name), *result.scenario, lowerCase(system)});
        if (found != m_entries[range].end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

bool ResultLimits::hasEntryFor(const ResultRecord& result, const std::string& system) const
{
    for (std::size_t range = 0; range < m_entries.size(); ++range) {
        if (entryFor(result, range, system)) {
            return true;
        }
    }
    return false;
}

Result<std::size_t> ResultLimits::rangeFor(const std::string& frameworks) const
{
    if (m_table.ranges.front().specifier.holdsEverything()) {
        return 0;
    }
    if (m_table.framework.empty()) {
        return fail("The table has ranges of versions, but names no \"framework\".");
    }
    const auto version = thresholds::versionIn(frameworks, m_table.framework);
    if (!version) {
        return fail("The system's framework, \"{}\", gives no version of {}.", frameworks, m_table.framework);
    }
    const auto* range = m_table.rangeFor(*version);
    if (range == nullptr) {
        return fail("{}", m_table.noRangeMessage(*version));
    }
    return range - m_table.ranges.data();
}

Result<std::optional<ResultLimits::Place>> ResultLimits::find(const ResultRecord& result) const
{
    if (!result.scenario) {
        return std::nullopt;
    }
    const auto& frameworks = result.description->field("framework");
    const bool ownSystem = hasEntryFor(result, result.system);
    if (!m_table.framework.empty() && !thresholds::namesFramework(frameworks, m_table.framework)) {
        if (ownSystem) {
            return fail("The system's framework, \"{}\", does not name {}.", frameworks, m_table.framework);
        }
        return std::nullopt;
    }
    if (!ownSystem && !hasEntryFor(result, anySystem)) {
        return std::nullopt;
    }
    const auto range = rangeFor(frameworks);
    if (!range) {
        return fail(range.error());
    }
    for (const std::string& system : {result.system, std::string(anySystem)}) {
        if (const auto entry = entryFor(result, *range, system)) {
            return Place{*range, *entry};
        }
    }
    return fail("It has a limit for other versions, but none in the range \"{}\".", m_table.ranges[*range].title());
}

} // namespace assay::regression
