// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/diff/pair_systems.h"

#include "core/base/text.h"
#include "core/submission/diff/pair_up.h"
#include "core/submission/layout.h"
#include "core/submission/standing/figures.h"

namespace assay::submission {
namespace {

using PairedBy = SystemDiff::PairedBy;

/// Each system is weighed against so many others with its hardware, which keeps the time linear.
constexpr std::size_t mostRivals = 50;

struct HeldSystem {
    std::string path;
    std::string owner; ///< The division, and the submitter unless that is to be ignored.
    std::vector<const ResultRecord*> results;

    const ResultRecord& any() const { return *results.front(); }
};
using HeldSystems = std::vector<const HeldSystem*>;

bool hasOneSubmitter(const Report& report)
{
    return std::ranges::all_of(report.results, [&](const ResultRecord& record) {
        return record.submitter == report.results.front().submitter;
    });
}

std::vector<HeldSystem> systemsOf(const Report& report, bool ignoreSubmitter)
{
    std::vector<HeldSystem> systems;
    for (const ResultRecord& record : report.results) {
        if (const std::string_view path = leadingNames(record.path, 4);
            systems.empty() || systems.back().path != path) {
            const std::string plain = plainName(record.submitter);
            const std::string& submitter = plain.empty() ? record.submitter : plain;
            systems.push_back({std::string(path), record.division + "/" + (ignoreSubmitter ? "" : submitter) + "/"});
        }
        systems.back().results.push_back(&record);
    }
    return systems;
}

HeldSystems addressesOf(const std::vector<HeldSystem>& systems)
{
    HeldSystems addresses;
    for (const HeldSystem& system : systems) {
        addresses.push_back(&system);
    }
    return addresses;
}

std::string contestOf(const ResultRecord& record)
{
    return record.benchmark.empty() ? "" : plainName(record.benchmark) + "/" + lowerCase(record.scenarioFolder);
}

std::vector<ResultPair> pairResults(std::vector<const ResultRecord*> before, std::vector<const ResultRecord*> after)
{
    std::vector<ResultPair> pairs;
    const auto pairBy = [&](const auto& keyOf) {
        pairUp(
            before, after, [&](const ResultRecord& record, bool) { return keyOf(record); },
            [&](const ResultRecord& a, const ResultRecord& b) { pairs.emplace_back(&a, &b); });
    };
    pairBy([](const ResultRecord& record) { return record.model + "/" + record.scenarioFolder; });
    pairBy([](const ResultRecord& record) { return lowerCase(record.model + "/" + record.scenarioFolder); });
    // A model's folder may be spelled otherwise. In open, several models stand for one benchmark and are not the same.
    pairBy([](const ResultRecord& record) {
        return record.division != "open" || plainName(record.model) == plainName(record.benchmark) ? contestOf(record)
                                                                                                   : "";
    });
    for (const ResultRecord* record : before) {
        pairs.emplace_back(record, nullptr);
    }
    for (const ResultRecord* record : after) {
        pairs.emplace_back(nullptr, record);
    }
    std::ranges::sort(pairs, {}, [](const ResultPair& pair) {
        const ResultRecord& record = pair.second != nullptr ? *pair.second : *pair.first;
        return std::tie(record.model, record.scenarioFolder);
    });
    return pairs;
}

std::string hardwareOf(const HeldSystem& system)
{
    const SystemDescription& description = *system.any().description;
    if (const std::string name = acceleratorOf(description); !name.empty()) {
        const auto count = description.acceleratorCount();
        return count > 0 ? fmt::format("{}{} x{}", system.owner, plainName(name), *count) : "";
    }
    const std::string processor = plainName(description.field("host_processor_model_name"));
    return processor.empty() ? ""
                             : fmt::format("{}{} {}x{}", system.owner, processor, description.field("number_of_nodes"),
                                           description.field("host_processors_per_node"));
}

/// The runs of three letters in a system's name and framework.
std::set<std::string> piecesOf(const HeldSystem& system)
{
    constexpr std::size_t length = 3;
    constexpr std::size_t mostLetters = 200;
    const std::string text =
        plainName(system.any().system + system.any().description->field("framework").substr(0, mostLetters));
    std::set<std::string> pieces;
    for (std::size_t start = 0; start + length <= text.size(); ++start) {
        pieces.insert(text.substr(start, length));
    }
    return pieces;
}

/// Greater for systems that are more likely one and the same.
auto likenessOf(const HeldSystem& a, const HeldSystem& b)
{
    const auto measuresPower = [](const HeldSystem& system) {
        return std::ranges::any_of(system.results,
                                   [](const ResultRecord* record) { return record->power.has_value(); });
    };
    const auto shared = std::ranges::count_if(pairResults(a.results, b.results), [](const ResultPair& pair) {
        return pair.first != nullptr && pair.second != nullptr;
    });
    const std::set<std::string> first = piecesOf(a);
    const std::set<std::string> second = piecesOf(b);
    const auto common = std::ranges::count_if(first, [&](const std::string& piece) { return second.contains(piece); });
    const double alike = static_cast<double>(common) / static_cast<double>(first.size() + second.size() + 1);
    return std::tuple(shared > 0, measuresPower(a) == measuresPower(b), alike, shared);
}

class SystemPairer {
public:
    SystemPairer(HeldSystems before, HeldSystems after) : m_before(std::move(before)), m_after(std::move(after)) {}

    template <typename KeyOf>
    void pairBy(PairedBy pairedBy, const KeyOf& keyOf)
    {
        pairUp(
            m_before, m_after, [&](const HeldSystem& system, bool) { return keyOf(system); },
            [&](const HeldSystem& a, const HeldSystem& b) { add(a, b, pairedBy); });
    }

    void pairByRuns()
    {
        std::map<std::pair<std::string, std::size_t>, const HeldSystem*> holders;
        for (const HeldSystem* system : m_before) {
            for (const ResultRecord* record : system->results) {
                holders.try_emplace({system->owner, record->logFingerprint}, system);
            }
        }
        for (const HeldSystem* system : m_after) {
            for (const ResultRecord* record : system->results) {
                const auto holder = holders.find({system->owner, record->logFingerprint});
                if (record->logFingerprint != 0 && holder != holders.end()) {
                    addIfFree(*holder->second, *system, PairedBy::Runs);
                }
            }
        }
        dropTaken();
    }

    void pairByHardware()
    {
        std::map<std::string, std::pair<HeldSystems, HeldSystems>> groups;
        for (const HeldSystem* system : m_before) {
            groups[hardwareOf(*system)].first.push_back(system);
        }
        for (const HeldSystem* system : m_after) {
            groups[hardwareOf(*system)].second.push_back(system);
        }
        groups.erase("");
        for (const auto& [hardware, group] : groups) {
            pairLikeliest(group.first, group.second);
        }
        dropTaken();
    }

    std::vector<PairedSystem> finish()
    {
        for (const HeldSystem* system : m_before) {
            add(*system, {}, PairedBy::Nothing);
        }
        for (const HeldSystem* system : m_after) {
            add({}, *system, PairedBy::Nothing);
        }
        std::ranges::stable_sort(m_pairs, {}, [](const PairedSystem& pair) { return pair.system.path(); });
        return std::move(m_pairs);
    }

private:
    void pairLikeliest(const HeldSystems& before, const HeldSystems& after)
    {
        struct Option {
            decltype(likenessOf({}, {})) likeness;
            const HeldSystem* before;
            const HeldSystem* after;
        };
        std::vector<Option> options;
        for (std::size_t a = 0; a < before.size(); ++a) {
            for (std::size_t b = a - std::min(a, mostRivals); b < std::min(after.size(), a + mostRivals); ++b) {
                options.push_back({likenessOf(*before[a], *after[b]), before[a], after[b]});
            }
        }
        std::ranges::stable_sort(options, std::greater(), &Option::likeness);
        for (const Option& option : options) {
            const bool accelerated = !acceleratorOf(*option.after->any().description).empty();
            addIfFree(*option.before, *option.after, accelerated ? PairedBy::Accelerator : PairedBy::Processor);
        }
    }

    void add(const HeldSystem& before, const HeldSystem& after, PairedBy pairedBy)
    {
        m_pairs.push_back({{before.path, after.path, pairedBy}, pairResults(before.results, after.results)});
    }

    void addIfFree(const HeldSystem& before, const HeldSystem& after, PairedBy pairedBy)
    {
        if (!m_taken.contains(&before) && !m_taken.contains(&after)) {
            m_taken.insert({&before, &after});
            add(before, after, pairedBy);
        }
    }

    void dropTaken()
    {
        for (HeldSystems* side : {&m_before, &m_after}) {
            std::erase_if(*side, [&](const HeldSystem* system) { return m_taken.contains(system); });
        }
    }

    HeldSystems m_before;
    HeldSystems m_after;
    std::set<const HeldSystem*> m_taken;
    std::vector<PairedSystem> m_pairs;
};

} // namespace

std::vector<PairedSystem> pairSystems(const Report& before, const Report& after)
{
    const bool twoSubmitters = !before.results.empty() && !after.results.empty() && hasOneSubmitter(before) &&
                               hasOneSubmitter(after) && before.results[0].submitter != after.results[0].submitter;
    const std::vector<HeldSystem> first = systemsOf(before, twoSubmitters);
    const std::vector<HeldSystem> second = systemsOf(after, twoSubmitters);
    SystemPairer pairer(addressesOf(first), addressesOf(second));
    pairer.pairBy(PairedBy::Name, [](const HeldSystem& system) { return system.path; });
    pairer.pairBy(PairedBy::Name,
                  [](const HeldSystem& system) { return system.owner + lowerCase(system.any().system); });
    pairer.pairByRuns();
    if (before.round != after.round || twoSubmitters) {
        pairer.pairByHardware();
    }
    return pairer.finish();
}

} // namespace assay::submission
