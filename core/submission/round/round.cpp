// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/round/round.h"

#include "core/base/text.h"

namespace assay::submission {

std::string_view nameOf(Scenario scenario)
{
    constexpr std::array names{"SingleStream", "MultiStream", "Offline", "Server", "Interactive"};
    return names.at(static_cast<std::size_t>(scenario));
}

std::optional<Scenario> scenarioNamed(std::string_view name)
{
    for (const Scenario scenario : allScenarios) {
        if (equalsIgnoringCase(name, nameOf(scenario))) {
            return scenario;
        }
    }
    return std::nullopt;
}

std::string_view nameOf(SystemType type)
{
    constexpr std::array names{"datacenter", "edge", "datacenter-edge"};
    return names.at(static_cast<std::size_t>(type));
}

std::string_view nameOf(Layout layout)
{
    return layout == Layout::Split ? "split" : "merged";
}

const ScenarioSet* Benchmark::scenariosFor(SystemType type) const
{
    const auto found = scenarios.find(type);
    return found == scenarios.end() ? nullptr : &found->second;
}

const Benchmark* Round::benchmarkFor(const std::string& model, const std::map<std::string, std::string>& mapping) const
{
    const auto named = [&](const std::string& wanted) -> const Benchmark* {
        const auto alias = aliases.find(wanted);
        const auto found =
            benchmarks.find(benchmarks.contains(wanted) || alias == aliases.end() ? wanted : alias->second);
        return found == benchmarks.end() ? nullptr : &found->second;
    };
    if (benchmarks.contains(model) || aliases.contains(model)) {
        return named(model);
    }
    if (const auto mapped = mapping.find(model); mapped != mapping.end()) {
        return named(mapped->second);
    }
    for (const auto& [part, benchmark] : nameContains) {
        if (contains(model, part)) {
            return named(benchmark);
        }
    }
    return nullptr;
}

} // namespace assay::submission
