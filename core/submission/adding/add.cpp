// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/adding/add.h"

#include "core/base/text.h"
#include "core/submission/adding/contest.h"
#include "core/submission/adding/run_files.h"
#include "core/submission/checks/wording.h"
#include "core/submission/fix/joining.h"
#include "core/submission/fix/stages.h"
#include "core/submission/paperwork/fields.h"

namespace assay::submission {
namespace {

bool holdsAnyFile(const Tree& tree, const std::string& path)
{
    bool any = false;
    const NodePtr top = tree.find(path);
    if (const NodePtr node = top ? top : tree.resolve(path).node) {
        walk(node, path, [&](const std::string&, const NodePtr& each) {
            any = any || !each->isFolder();
            return !any;
        });
    }
    return any;
}

/// Puts sorted runs into one system.
class RunAdder {
public:
    RunAdder(Workbench& bench, std::string system, bool replace)
        : m_bench(bench),
          m_system(std::move(system)),
          m_replace(replace),
          m_before(bench.report(bench.tree(), std::string(leadingNames(m_system, 2)))),
          m_layout(bench.layoutIn(m_before->path).value_or(bench.round().layout))
    {
    }

    void add(const Contest& contest)
    {
        const SortedRun& sorted = *contest.winner;
        const Tree tree = m_bench.tree();
        const ResultPlaces places = placesOf(Entry(tree) / sorted.result, m_layout);
        const RunFiles run = filesOf(sorted, places);
        const std::string& mode = sorted.run().mode;
        const bool replaces =
            std::ranges::any_of(run.places, [&](const std::string& path) { return holdsAnyFile(tree, path); });
        if (replaces && holdsAlready(tree, run)) {
            m_bench.note(sorted.result, fmt::format("{} is in the submission already.", sorted.name()));
            return;
        }
        Proposal proposal{{.kind = replaces ? "replace-run" : "add-run",
                           .path = run.places.front(),
                           .title = fmt::format("{} {} of {} {}", replaces ? "Replace" : "Add",
                                                isTestFolder(mode) ? mode : fmt::format("the {} run", mode),
                                                lastName(parentPath(sorted.result)), lastName(sorted.result)),
                           .reason = contest.reason,
                           .cautions = contest.cautions},
                          Edit(tree)};
        if (mode == parts::performance) {
            proposal.action.value = sorted.record->value;
            proposal.action.unit = sorted.record->unit;
        }
        if (!fitsSystem(sorted, proposal.action) || !contest.fit || (replaces && !m_replace)) {
            proposal.byDefault = Proposal::Default::Offered;
        }
        copyIn(sorted, run, places, proposal);
        describeChange(sorted, replaces, proposal);
        if (m_bench.propose(std::move(proposal)) && m_bench.at(sorted.result).isFolder()) {
            m_results.insert(sorted.result);
        }
    }

    void writeSkeletons()
    {
        if (m_results.empty()) {
            return;
        }
        const Round& round = m_bench.round();
        writeSkeleton(descriptionPath(m_system), "the description of " + std::string(lastName(m_system)),
                      systemFields(round, m_system, isWithin(m_system, "network")));
        const bool mergedNames = usesMergedNames(round, m_layout);
        for (const std::string& result : m_results) {
            const Entry settings = placesOf(m_bench.at(result), m_layout).settings;
            if (!measurementFile(settings, !mergedNames).exists()) {
                writeSkeleton(
                    measurementFile(settings, mergedNames).path(),
                    fmt::format("the measurement file of {} {}", lastName(parentPath(result)), lastName(result)),
                    measurementFields(round));
            }
        }
    }

private:
    const SystemReport* system() const
    {
        const auto found =
            std::ranges::find(m_before->systems, m_system, [](const SystemReport& each) { return each.facts.path; });
        return found == m_before->systems.end() ? nullptr : &*found;
    }

    const ResultRecord* recordBefore(const std::string& result) const
    {
        if (const SystemReport* report = system()) {
            for (const auto& model : report->models) {
                if (const auto found = std::ranges::find(model->results, result, &ResultRecord::path);
                    found != model->results.end()) {
                    return &*found;
                }
            }
        }
        return nullptr;
    }

    bool hasFailedRun(const std::string& result) const
    {
        const auto blamesRun = [&](const Finding& finding) {
            return finding.state == ResultState::Failed && isWithin(finding.file, result + "/performance");
        };
        return std::ranges::any_of(system()->models,
                                   [&](const auto& model) { return std::ranges::any_of(model->findings, blamesRun); });
    }

    /// A scenario that the system may not enter would spoil the other results of its model.
    bool fitsSystem(const SortedRun& sorted, Action& action) const
    {
        const Scenario scenario = *scenarioNamed(lastName(sorted.result));
        const SystemReport* report = system();
        const auto type = report != nullptr ? report->facts.type : std::nullopt;
        const ScenarioSet* allowed = type ? sorted.benchmark->scenariosFor(*type) : nullptr;
        const bool ofAnySuite = !type || isWithin(m_system, "open");
        const auto allows = [&](const auto& suite) { return suite.second.allows(scenario); };
        const bool fits = allowed != nullptr ? allowed->allows(scenario)
                                             : ofAnySuite && std::ranges::any_of(sorted.benchmark->scenarios, allows);
        if (!fits) {
            action.cautions.push_back(fmt::format("{} has no scenario {} for this type of system.",
                                                  sorted.benchmark->name, nameOf(scenario)));
        }
        return fits;
    }

    void copyIn(const SortedRun& sorted, const RunFiles& run, const ResultPlaces& places, Proposal& proposal) const
    {
        const auto bring = [&](const Entry& file, const std::string& to) {
            proposal.edit.bring(file.content(),
                                joinPath(sorted.pile->source.tree.location().filename().string(), file.path()), to);
        };
        for (const std::string& path : run.places) {
            proposal.edit.remove(path);
        }
        for (const auto& [path, file] : run.files) {
            bring(file, path);
        }
        const Entry settings = sorted.at(sorted.run().folder) / "user.conf";
        const Entry settingsPlace = places.settings / "user.conf";
        if (sorted.run().mode == parts::performance && settings.isFile() && !proposal.edit.has(settingsPlace.path())) {
            bring(settings, settingsPlace.path());
        }
        if (run.accuracyFolder.empty() || !proposal.edit.obstacle().empty()) {
            return;
        }
        const Cut cut = hashAndCut(m_bench, proposal.edit, run.accuracyFolder, sorted.run().mode == parts::accuracy);
        if (cut.cuts) {
            proposal.action.reason +=
                " Its accuracy log is hashed and cut. Keep the whole log, which MLCommons may ask for.";
        }
        if (!cut.caution.empty()) {
            proposal.action.cautions.push_back(cut.caution);
        }
    }

    void describeChange(const SortedRun& sorted, bool replaces, Proposal& proposal) const
    {
        using Kind = ResultChange::Kind;
        const std::string& result = sorted.result;
        if (!m_bench.at(result).exists()) {
            if (isWithin(proposal.action.path, result)) {
                proposal.changes.push_back({Kind::Added, "", result});
            }
            return;
        }
        Kind kind = replaces ? Kind::Replaced : Kind::GainedRun;
        std::vector<std::string>& cautions = proposal.action.cautions;
        const ResultRecord* old = recordBefore(result);
        if (replaces && old != nullptr && sorted.run().mode == parts::performance) {
            if (hasFailedRun(result)) {
                proposal.action.reason += " The run that it replaces is not valid.";
            } else if (old->value) {
                const auto& value = sorted.record->value;
                const bool worse = value && isBetter(*old->value, *value, *old->scenario);
                const std::string figure = fmt::format("{} {}", formatNumber(*old->value), old->unit);
                if (worse) {
                    cautions.push_back(fmt::format("The run that it replaces is better, with {}.", figure));
                } else {
                    proposal.action.reason += fmt::format(" The run that it replaces has {}.", figure);
                }
            }
            if (old->power && !sorted.run().powerFolder) {
                kind = Kind::LostPower;
                cautions.emplace_back("The run that it replaces has a power figure, and this one has none.");
            }
            cautions.emplace_back("user.conf and the compliance tests stay as they are. See that they fit this run.");
        }
        if (replaces && !m_replace) {
            proposal.action.reason += " The submission has such a run already, so this is only offered.";
        }
        proposal.changes.push_back({kind, result, result});
    }

    void writeSkeleton(const std::string& path, const std::string& what, const std::vector<FormField>& fields)
    {
        Edit edit(m_bench.tree());
        if (!edit.has(path)) {
            edit.write(path, Content::inMemory(skeletonOf(fields)));
            m_bench.propose({{.kind = "write-paperwork",
                              .path = path,
                              .title = "Start " + what,
                              .reason = "Its fields are empty, for you to fill in. Until then it does not pass."},
                             std::move(edit)});
        }
    }

    Workbench& m_bench;
    std::string m_system;
    bool m_replace;
    std::shared_ptr<const SubmitterReport> m_before;
    Layout m_layout;
    std::set<std::string> m_results;
};

std::vector<std::string> openQuestions(const Sorting& sorting, const AddRequest& request)
{
    std::vector<std::string> texts;
    for (const AddQuestion& question : sorting.questions) {
        if (!request.answers.contains(question.id)) {
            const bool ofModel = question.topic == AddQuestion::Topic::Model;
            constexpr std::size_t mostListed = 5;
            texts.push_back(
                fmt::format("{} The files do not tell. Name the {}{}.", question.text(), ofModel ? "model" : "scenario",
                            question.choices.size() > mostListed ? "" : ": " + join(question.choices, " or ")));
        }
    }
    return texts;
}

void requireARun(const Sorting& sorting, const AddRequest& request)
{
    if (!sorting.runs.empty()) {
        return;
    }
    if (const auto questions = openQuestions(sorting, request); !questions.empty()) {
        throwFailure("{}", questions.front());
    }
    for (const auto& [why, runs] : sorting.leftOut) {
        if (why != partOfSubmission) {
            throwFailure("Nothing can be added. Left out as {}: {}.", why, fewOf(runs));
        }
    }
}

void addSortedRuns(Workbench& bench, const std::string& system, const Sorting& sorting, const AddRequest& request)
{
    // In the order in which a result is made, since a test alone makes none in the split layout.
    std::map<std::tuple<std::string, bool, std::string>, std::vector<const SortedRun*>> rivals;
    for (const SortedRun& sorted : sorting.runs) {
        rivals[{sorted.result, isTestFolder(sorted.run().mode), sorted.run().mode}].push_back(&sorted);
    }
    RunAdder adder(bench, system, request.replace);
    for (const auto& [place, runs] : rivals) {
        bench.context().progress.stopIfCancelled();
        adder.add(decide(runs));
    }
    adder.writeSkeletons();
    for (const auto& [why, runs] : sorting.leftOut) {
        bench.note(system, fmt::format("Left out as {}: {}.", why, fewOf(runs)));
    }
    for (const std::string& question : openQuestions(sorting, request)) {
        bench.note(system, "Left out for now. " + question);
    }
}

} // namespace

Result<Plan> planAdd(const Submission& submission, const RunPiles& piles, const AddRequest& request,
                     const FixOptions& options, Progress& progress)
{
    return guarded([&] {
        const Submission target = withRoundOf(submission, piles);
        const std::string system = orThrow(systemFolderFor(target, request));
        const Sorting sorting = sortRuns(target, system, piles, request, &progress);
        requireARun(sorting, request);
        return planWith(target, options, std::string(lastName(leadingNames(system, 2))), progress,
                        [&](Workbench& bench) { addSortedRuns(bench, system, sorting, request); });
    });
}

} // namespace assay::submission
