// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/adding/sorting.h"

#include "core/base/text.h"
#include "core/submission/checks/checker.h"
#include "core/submission/checks/tree_checks.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {
namespace {

/// Nothing in a log tells two such benchmarks apart for certain.
bool shareDataset(const Benchmark& a, const Benchmark& b)
{
    return a.performanceSamples == b.performanceSamples ||
           a.accuracySamples.at(Scenario::Offline) == b.accuracySamples.at(Scenario::Offline);
}

bool isServed(Scenario scenario)
{
    return scenario == Scenario::Server || scenario == Scenario::Interactive;
}

class RunSorter {
public:
    RunSorter(const Submission& submission, const std::string& system, const AddRequest& request, Progress* progress)
        : m_submission(submission),
          m_round(*submission.round),
          m_system(Entry(submission.tree) / system),
          m_request(request),
          m_progress(progress)
    {
        std::vector<Finding> ignored;
        const Entry submitter = Entry(submission.tree) / leadingNames(system, 2);
        m_mapping = readSubmitter(submission.checker->inspector(ignored).about(submitter.path()), submitter).mapping;
    }

    void take(const Pile& pile, std::size_t index)
    {
        SortedRun sorted{&pile, &pile.report.results[index]};
        const fs::path place = pile.source.tree.location() / sorted.run().folder;
        if (!m_seen.emplace((place / "").string(), sorted.run().mode).second) {
            return;
        }
        if (liesAmongResults(place, m_submission.tree.location())) {
            leaveOut(sorted, std::string(partOfSubmission));
        } else if (sorted.run().running) {
            leaveOut(sorted, "still being written");
        } else if (const auto model = modelOf(sorted)) {
            sorted.benchmark = benchmarkOf(lastName(*model));
            if (m_progress != nullptr && sorted.record->benchmark != sorted.benchmark->name) {
                sorted.pile = &judgedAs(pile, *sorted.benchmark);
                sorted.record = &sorted.pile->report.results[index];
            }
            placeIn(*model, sorted);
        }
    }

    Sorting sorting;

private:
    const Benchmark* benchmarkOf(std::string_view model) const
    {
        return m_round.benchmarkFor(std::string(model), m_mapping);
    }

    std::vector<std::string> allBenchmarks() const
    {
        std::vector<std::string> all;
        std::ranges::transform(m_round.benchmarks, std::back_inserter(all),
                               [](const auto& each) { return each.first; });
        return all;
    }

    void leaveOut(const SortedRun& sorted, const std::string& why) { sorting.leftOut[why].push_back(sorted.name()); }

    /// Lists the question, and returns its answer if there is one.
    std::optional<std::string> ask(AddQuestion question, const SortedRun& sorted)
    {
        const auto [known, isNew] = m_questions.try_emplace(question.id, sorting.questions.size());
        if (isNew) {
            sorting.questions.push_back(std::move(question));
        }
        sorting.questions[known->second].runs.push_back(sorted.name());
        const auto answer = m_request.answers.find(known->first);
        return answer == m_request.answers.end() ? std::nullopt : std::optional(answer->second);
    }

    /// The folder of a model that the user has named. For a benchmark's own name, it is the one that the system has.
    std::string folderOfModel(const std::string& name) const
    {
        const bool isBenchmark = m_round.benchmarks.contains(lowerCase(name)) || m_round.aliases.contains(name);
        std::string folder = childFolder(m_system, isBenchmark ? lowerCase(name) : name, "model");
        const Benchmark* benchmark = benchmarkOf(lastName(folder));
        if (benchmark == nullptr) {
            throwFailure("{} is not a benchmark of {}. The nearest name is {}.{}", name, m_round.name,
                         nearestName(name, allBenchmarks()),
                         isWithin(folder, "open")
                             ? fmt::format(" To keep this name, first map it to a benchmark in {}.",
                                           joinPath(leadingNames(folder, 2), m_submission.options.modelMappingFile))
                             : "");
        }
        if (isBenchmark && !(m_system / lastName(folder)).exists()) {
            for (const Entry& model : m_system.folders()) {
                const auto alias = m_round.aliases.find(std::string(model.name()));
                if (model.name() == benchmark->name ||
                    (alias != m_round.aliases.end() && alias->second == benchmark->name)) {
                    return model.path();
                }
            }
        }
        return folder;
    }

    /// The benchmarks that the runs of a pile allow, if all allow the same. A test's verdict has no log of its own to
    /// go by.
    const std::vector<std::string>& candidatesOf(const Pile& pile)
    {
        const auto [known, isNew] = m_shared.try_emplace(&pile);
        if (isNew) {
            std::set<std::vector<std::string>> all;
            for (const ResultRecord& record : pile.report.results) {
                if (record.run->logFolder) {
                    all.insert(record.run->candidates);
                }
            }
            known->second = all.size() == 1 ? *all.begin() : std::vector<std::string>();
        }
        return known->second;
    }

    std::optional<std::string> modelOf(const SortedRun& sorted)
    {
        if (!m_request.model.empty()) {
            const std::vector<std::string>& candidates = sorted.run().candidates;
            std::string folder = folderOfModel(m_request.model);
            const Benchmark& named = *benchmarkOf(lastName(folder));
            if (candidates.empty() || std::ranges::any_of(candidates, [&](const std::string& name) {
                    return shareDataset(named, m_round.benchmarks.at(name));
                })) {
                return folder;
            }
            leaveOut(sorted, fmt::format("of {}, and not of {}", join(candidates, " or "), m_request.model));
            return std::nullopt;
        }
        const bool goesWithPile = sorted.run().candidates.empty() && !sorted.run().logFolder;
        const std::vector<std::string>& candidates =
            goesWithPile ? candidatesOf(*sorted.pile) : sorted.run().candidates;
        // Where the system has its own models of a benchmark, as in open, the run may be of any of them.
        std::vector<std::string> choices;
        for (const std::string& name : candidates.empty() ? allBenchmarks() : candidates) {
            const std::size_t earlier = choices.size();
            for (const Entry& model : m_system.folders()) {
                if (benchmarkOf(model.name()) == &m_round.benchmarks.at(name)) {
                    choices.emplace_back(model.name());
                }
            }
            if (choices.size() == earlier) {
                choices.push_back(name);
            }
        }
        const std::string id =
            candidates.empty() ? "model of " + placeOf(sorted) : "model among " + join(candidates, ",");
        const auto chosen = choices.size() == 1 ? std::optional(choices.front())
                                                : ask({AddQuestion::Topic::Model, id, {}, choices}, sorted);
        return chosen ? std::optional(folderOfModel(*chosen)) : std::nullopt;
    }

    static std::string placeOf(const SortedRun& sorted)
    {
        return joinPath(sorted.pile->source.tree.location().string(), sorted.record->path);
    }

    std::optional<Scenario> scenarioOf(SortedRun& sorted)
    {
        const auto told = sorted.record->scenario;
        const auto named = m_request.scenario;
        if (told && named && told != named) {
            sorted.renamed = isServed(*told) && isServed(*named);
            if (!sorted.renamed) {
                leaveOut(sorted, fmt::format("of {}, and not of {}", nameOf(*told), nameOf(*named)));
                return std::nullopt;
            }
        }
        if (told || named) {
            return named ? named : told;
        }
        AddQuestion question{AddQuestion::Topic::Scenario, "scenario of " + placeOf(sorted)};
        for (const Scenario scenario : allScenarios) {
            if (std::ranges::any_of(sorted.benchmark->scenarios,
                                    [&](const auto& each) { return each.second.allows(scenario); })) {
                question.choices.emplace_back(nameOf(scenario));
            }
        }
        const auto chosen =
            question.choices.size() == 1 ? std::optional(question.choices.front()) : ask(question, sorted);
        return scenarioNamed(chosen.value_or(""));
    }

    void placeIn(const std::string& model, SortedRun sorted)
    {
        const std::string& mode = sorted.run().mode;
        if (isTestFolder(mode) && isWithin(model, "open")) {
            leaveOut(sorted, "a compliance test, which open does not need");
        } else if (isTestFolder(mode) && std::ranges::count(sorted.benchmark->compliance, mode) == 0) {
            leaveOut(sorted, fmt::format("{}, which {} does not need", mode, sorted.benchmark->name));
        } else if (const auto scenario = scenarioOf(sorted)) {
            sorted.result = childFolder(Entry(m_submission.tree) / model, std::string(nameOf(*scenario)), "scenario");
            sorting.runs.push_back(std::move(sorted));
        }
    }

    /// It has the same runs in the same order.
    const Pile& judgedAs(const Pile& pile, const Benchmark& benchmark)
    {
        const Pile*& known = m_judged[{&pile, &benchmark}];
        if (known == nullptr) {
            known = &sorting.judgedAgain.emplace_back(orThrow(
                judgePile(pile.source.tree, pile.source.options, benchmark.name, *m_progress, pile.source.cache)));
        }
        return *known;
    }

    const Submission& m_submission;
    const Round& m_round;
    Entry m_system;
    const AddRequest& m_request;
    Progress* m_progress;
    std::map<std::string, std::string> m_mapping;
    std::set<std::pair<std::string, std::string>> m_seen;
    std::map<std::string, std::size_t> m_questions;
    std::map<const Pile*, std::vector<std::string>> m_shared;
    std::map<std::pair<const Pile*, const Benchmark*>, const Pile*> m_judged;
};

} // namespace

std::string SortedRun::name() const
{
    return joinPath(pile->source.tree.location().filename().string(), run().folder);
}

std::string AddQuestion::text() const
{
    return fmt::format("Which {} {} {} of?", topic == Topic::Model ? "model" : "scenario",
                       runs.size() == 1 ? "is" : "are", fewOf(runs));
}

Sorting sortRuns(const Submission& submission, const std::string& system, const RunPiles& piles,
                 const AddRequest& request, Progress* progress)
{
    RunSorter sorter(submission, system, request, progress);
    for (const Pile& pile : piles) {
        for (std::size_t index = 0; index < pile.report.results.size(); ++index) {
            sorter.take(pile, index);
        }
    }
    return std::move(sorter.sorting);
}

Result<std::vector<AddQuestion>> questionsAbout(const Submission& submission, const RunPiles& piles,
                                                const AddRequest& request)
{
    return systemFolderFor(submission, request).and_then([&](const std::string& system) {
        return guarded(
            [&] { return sortRuns(withRoundOf(submission, piles), system, piles, request, nullptr).questions; });
    });
}

} // namespace assay::submission
