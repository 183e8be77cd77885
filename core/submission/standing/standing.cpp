// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/standing/standing.h"

#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/submission/standing/figures.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::submission {
namespace {

std::string groupKey(const Entrant& entrant, Scenario scenario)
{
    const bool divided = entrant.perAccelerator().has_value();
    return fmt::format("{}/{}/{}/{}/{}", plainName(entrant.benchmark), nameOf(scenario),
                       plainName(entrant.accelerator.empty() ? entrant.processor : entrant.accelerator), divided,
                       lowerCase(entrant.unit));
}

void rankGroup(std::vector<Entrant*>& members, std::size_t group)
{
    std::ranges::stable_sort(members, {},
                             [](const Entrant* each) { return each->lowerIsBetter() ? each->score : -each->score; });
    for (std::size_t index = 0; index < members.size(); ++index) {
        Entrant& entrant = *members[index];
        const bool tied = index > 0 && members[index - 1]->score == entrant.score;
        entrant.rank = tied ? members[index - 1]->rank : index + 1;
        entrant.group = group;
        entrant.groupSize = members.size();
    }
}

void addPublished(std::vector<Entrant>& standing, const PublishedRound& published)
{
    std::map<std::string, double> own;
    std::map<std::pair<std::string, std::optional<Scenario>>, std::string> ownUnits;
    for (const Entrant& entrant : standing) {
        own[lowerCase(entrant.path)] = entrant.value.value_or(0);
        ownUnits[{plainName(entrant.benchmark), entrant.scenario}] = entrant.unit;
    }
    for (Entrant entrant : published.entrants) {
        const double value = entrant.value.value_or(0);
        const auto unit = ownUnits.find({plainName(entrant.benchmark), entrant.scenario});
        if (const auto converted = unit == ownUnits.end() ? std::nullopt : inUnit(value, entrant.unit, unit->second)) {
            entrant.value = converted;
            entrant.unit = unit->second;
        }
        // A spreadsheet may have rounded the copy.
        constexpr double rounding = 1e-5;
        const auto twin = own.find(lowerCase(entrant.path));
        if (twin == own.end() || std::abs(twin->second - entrant.value.value_or(0)) > rounding * twin->second) {
            standing.push_back(std::move(entrant));
        }
    }
}

} // namespace

std::optional<double> Entrant::perAccelerator() const
{
    return value && scenario && !lowerIsBetter() && accelerators > 0
               ? std::optional(*value / static_cast<double>(accelerators))
               : std::nullopt;
}

std::optional<double> Entrant::perWatt() const
{
    return value && scenario && !lowerIsBetter() && power && power->value > 0 ? std::optional(*value / power->value)
                                                                              : std::nullopt;
}

Entrant entrantOf(const ResultRecord& record)
{
    const SystemDescription& system = *record.description;
    return {.path = record.path,
            .division = record.division,
            .submitter = record.submitter,
            .system = record.system,
            .model = record.model,
            .benchmark = record.benchmark,
            .scenario = record.scenario,
            .accelerator = acceleratorOf(system),
            .accelerators = system.acceleratorCount().value_or(0),
            .processor = system.field("host_processor_model_name"),
            .availability = system.field("status"),
            .value = record.value,
            .unit = record.unit,
            .power = record.power,
            .state = record.state};
}

std::vector<Entrant> standingOf(const Report& report, const PublishedRound* published)
{
    std::vector<Entrant> standing;
    for (const ResultRecord& record : report.results) {
        standing.emplace_back(entrantOf(record)).own = true;
    }
    if (published != nullptr) {
        addPublished(standing, *published);
    }
    std::map<std::string, std::vector<Entrant*>> groups;
    for (Entrant& entrant : standing) {
        if (entrant.value && std::isfinite(*entrant.value) && entrant.scenario && !entrant.benchmark.empty() &&
            entrant.state != ResultState::Failed) {
            entrant.score = entrant.perAccelerator().value_or(*entrant.value);
            groups[groupKey(entrant, *entrant.scenario)].push_back(&entrant);
        }
    }
    std::size_t group = 0;
    for (auto& [key, members] : groups) {
        rankGroup(members, ++group);
    }
    return standing;
}

std::vector<const Entrant*> groupOf(const std::vector<Entrant>& standing, std::size_t group)
{
    std::vector<const Entrant*> members;
    for (const Entrant& entrant : standing) {
        if (group != 0 && entrant.group == group) {
            members.push_back(&entrant);
        }
    }
    std::ranges::stable_sort(members, {}, &Entrant::rank);
    return members;
}

std::vector<const Entrant*> contestedOf(const std::vector<Entrant>& standing)
{
    std::set<std::size_t> groups;
    std::vector<const Entrant*> contested;
    for (const Entrant& entrant : standing) {
        if (entrant.own) {
            groups.insert(entrant.group);
        }
        if (entrant.own || (entrant.group != 0 && groups.contains(entrant.group))) {
            contested.push_back(&entrant);
        }
    }
    std::ranges::stable_sort(contested, {},
                             [](const Entrant* each) { return std::tuple(each->group == 0, each->group, each->rank); });
    return contested;
}

std::string groupTitle(const Entrant& entrant)
{
    const std::string& hardware = entrant.accelerator.empty() ? entrant.processor : entrant.accelerator;
    return fmt::format("{} {}{}", entrant.benchmark, entrant.scenario ? nameOf(*entrant.scenario) : "",
                       hardware.empty() ? "" : " on " + hardware);
}

std::string scoreUnit(const Entrant& entrant)
{
    return entrant.unit + (entrant.perAccelerator() ? " per accelerator" : "");
}

std::string rankText(const Entrant& entrant)
{
    return entrant.rank == 0 ? "" : fmt::format("{} of {}", entrant.rank, entrant.groupSize);
}

Json standingAsJson(const std::vector<const Entrant*>& entrants)
{
    const auto countOrNull = [](std::size_t count) { return count == 0 ? Json() : Json(count); };
    Json results = Json::array();
    for (const Entrant* each : entrants) {
        results.push_back({{"path", each->path},
                           {"own", each->own},
                           {"state", nameOf(each->state)},
                           {"benchmark", each->benchmark},
                           {"scenario", each->scenario ? Json(nameOf(*each->scenario)) : Json()},
                           {"accelerator", each->accelerator},
                           {"accelerators", each->accelerators},
                           {"processor", each->processor},
                           {"availability", each->availability},
                           {"value", jsonNumber(each->value)},
                           {"unit", each->unit},
                           {"per_accelerator", jsonNumber(each->perAccelerator())},
                           {"per_watt", jsonNumber(each->perWatt())},
                           {"group", countOrNull(each->group)},
                           {"rank", countOrNull(each->rank)},
                           {"of", countOrNull(each->groupSize)}});
    }
    return {{"results", std::move(results)}};
}

std::string standingAsCsv(const std::vector<const Entrant*>& entrants)
{
    using Row = const Entrant*;
    const auto countCell = [](auto count) { return count == 0 ? "" : std::to_string(count); };
    const std::vector<CsvColumn<Row>> columns{
        {"division", &Entrant::division},
        {"submitter", &Entrant::submitter},
        {"system", &Entrant::system},
        {"model", &Entrant::model},
        {"benchmark", &Entrant::benchmark},
        {"scenario", [](Row row) { return std::string(row->scenario ? nameOf(*row->scenario) : ""); }},
        {"own", [](Row row) { return row->own ? "true" : "false"; }},
        {"state", [](Row row) { return std::string(nameOf(row->state)); }},
        {"value", [](Row row) { return csvNumber(row->value); }},
        {"unit", &Entrant::unit},
        {"accelerator", &Entrant::accelerator},
        {"accelerators", [&](Row row) { return countCell(row->accelerators); }},
        {"processor", &Entrant::processor},
        {"availability", &Entrant::availability},
        {"per_accelerator", [](Row row) { return csvNumber(row->perAccelerator()); }},
        {"per_watt", [](Row row) { return csvNumber(row->perWatt()); }},
        {"rank", [&](Row row) { return countCell(row->rank); }},
        {"of", [&](Row row) { return countCell(row->groupSize); }}};
    return csvText(columns, entrants);
}

} // namespace assay::submission
