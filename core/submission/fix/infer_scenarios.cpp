// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/fix/result_edits.h"
#include "core/submission/fix/stages.h"

namespace assay::submission {
namespace {

bool hasFolderFor(const Workbench& bench, const ModelReport& model, Scenario scenario)
{
    return model.result(scenario) != nullptr ||
           std::ranges::count(bench.checker().options().scenariosToSkip, scenario) > 0;
}

/// Returns whether the source gives a valid result, taken or not.
bool inferFrom(Workbench& bench, const SystemReport& system, const ModelReport& model, Scenario from, Scenario wanted)
{
    const ResultRecord* source = model.result(from);
    if (source == nullptr || source->inferred() || !model.isSound(*source)) {
        return false;
    }
    const bool lower = source->scenarioFolder == lowerCase(source->scenarioFolder);
    const std::string path = joinPath(model.path, lower ? lowerCase(nameOf(wanted)) : std::string(nameOf(wanted)));
    Edit edit(bench.tree());
    if (edit.has(path)) {
        edit.block(fmt::format("{} is in the way.", path));
    }
    copyResult(edit, source->layout, source->path, path);
    Action action{.kind = "infer-scenario",
                  .path = path,
                  .title = fmt::format("Infer {} of {} from {}", nameOf(wanted), lastName(model.path), nameOf(from)),
                  .reason = fmt::format("An edge system may give its {} run as {}.", nameOf(from), nameOf(wanted)),
                  .rules = {&rules::modelScenarios}};
    if (edit.obstacle().empty()) {
        const auto after = bench.trial(edit.tree()).model(system, model.path);
        const ResultRecord* inferred = after->result(wanted);
        if (const Finding* fault =
                after->errorAt(path, {FaultKind::Run, FaultKind::Closed, FaultKind::Power, FaultKind::Packaging})) {
            bench.note(path, fmt::format("{} inferred from {} would be invalid. {}", nameOf(wanted), nameOf(from),
                                         fault->message));
            return false;
        }
        action.value = inferred->value;
        action.unit = inferred->unit;
    }
    const bool inTokens = wanted == Scenario::Offline && contains(model.benchmark->resultKey.at(wanted), "tokens");
    if (inTokens) {
        action.cautions.emplace_back("Offline is counted in tokens here, but the inferred figure counts samples. It "
                                     "would be published in the wrong unit, far too low.");
    }
    bench.propose({std::move(action),
                   std::move(edit),
                   inTokens ? Proposal::Default::Offered : Proposal::Default::Selected,
                   {{ResultChange::Kind::Inferred, "", path}}});
    return true;
}

void inferForModel(Workbench& bench, const SystemReport& system, const ModelReport& model)
{
    if (bench.options().noInferScenarios || model.scenarios == nullptr || system.facts.type == SystemType::Datacenter ||
        !system.isSound() || model.errorAt(model.path, {FaultKind::Packaging}) != nullptr) {
        return;
    }
    const auto lacks = [&](Scenario scenario) {
        return model.scenarios->allows(scenario) && !hasFolderFor(bench, model, scenario);
    };
    if (lacks(Scenario::MultiStream)) {
        inferFrom(bench, system, model, Scenario::SingleStream, Scenario::MultiStream);
    }
    if (lacks(Scenario::Offline) && !inferFrom(bench, system, model, Scenario::MultiStream, Scenario::Offline)) {
        inferFrom(bench, system, model, Scenario::SingleStream, Scenario::Offline);
    }
}

/// The inferences that complete a model without its failed results. Empty if it stays incomplete.
std::optional<std::map<std::string, Action>> completionOf(const Workbench& bench, const Tree& tree,
                                                          const SystemReport& system, const std::string& path,
                                                          bool ignoresTicks)
{
    const auto before = bench.trial(tree).model(system, path);
    Edit edit(tree);
    for (const ResultRecord& record : before->results) {
        if (failureOf(*before, record) != nullptr) {
            removeBranch(edit, record.path);
        }
    }
    Workbench trial = bench.trial(edit.tree());
    trial.ignoresTicks = ignoresTicks;
    inferForModel(trial, system, *trial.model(system, path));
    const auto after = trial.model(system, path);
    std::set<Scenario> present;
    for (const ResultRecord& record : after->results) {
        if (record.scenario && failureOf(*after, record) == nullptr) {
            present.insert(*record.scenario);
        }
    }
    const bool complete =
        after->scenarios != nullptr && missingScenarios(*after->scenarios, present, bench.checker().options()).empty();
    return complete ? std::optional(trial.actions()) : std::nullopt;
}

} // namespace

void inferScenarios(Workbench& bench)
{
    bench.forEachModel(
        [&](const SystemReport& system, const ModelReport& model) { inferForModel(bench, system, model); });
}

bool endsUpComplete(const Workbench& bench, const Tree& tree, const SystemReport& system, const std::string& path)
{
    return completionOf(bench, tree, system, path, false).has_value();
}

bool listUntickedInferences(Workbench& bench, const SystemReport& system, const std::string& path)
{
    bool any = false;
    for (const auto& [id, action] :
         completionOf(bench, bench.tree(), system, path, true).value_or(std::map<std::string, Action>())) {
        if (bench.options().skip.contains(id)) {
            bench.listUnticked(action);
            any = true;
        }
    }
    return any;
}

} // namespace assay::submission
