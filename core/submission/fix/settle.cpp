// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/hidden_files.h"
#include "core/submission/fix/result_edits.h"
#include "core/submission/fix/stages.h"

namespace assay::submission {
namespace {

const Finding* packagingErrorOf(const SystemReport& system, const ModelReport& model)
{
    for (const auto* findings : {&system.findings, &model.findings}) {
        for (const Finding& finding : *findings) {
            if (finding.isError() && finding.kind == FaultKind::Packaging) {
                return &finding;
            }
        }
    }
    return nullptr;
}

/// Whether a whole model may go: with scenarios that are skipped or cannot be read, we do not know all that would go
/// with it.
bool isWhollyChecked(const Workbench& bench, const ModelReport& model)
{
    return bench.at(model.path).folders().size() == model.results.size() && !hiddenResultOf(bench.at(model.path));
}

bool failsOnlyByOwing(const ModelReport& model, const std::string& path)
{
    return onlyOwesRuns(model, path, {FaultKind::Run, FaultKind::Closed});
}

/// Whether the model could stay in its division once the runs that it owes are made.
bool awaitsRuns(const Workbench& bench, const SystemReport& system, const ModelReport& model)
{
    std::set<Scenario> present;
    std::set<Scenario> usable;
    bool owes = false;
    for (const ResultRecord& record : model.results) {
        const bool owing = failsOnlyByOwing(model, record.path);
        owes = owes || owing;
        const Scenario scenario = record.scenario.value_or(Scenario::Offline);
        present.insert(scenario);
        if (owing || failureOf(model, record) == nullptr) {
            usable.insert(scenario);
        }
    }
    if (system.facts.type != SystemType::Datacenter && usable.contains(Scenario::SingleStream) &&
        !bench.options().noInferScenarios) {
        usable.insert({Scenario::MultiStream, Scenario::Offline});
    }
    const auto lacking = [&](const std::set<Scenario>& set) {
        return missingScenarios(*model.scenarios, set, bench.checker().options()).size();
    };
    return owes && model.scenarios != nullptr && lacking(usable) <= lacking(present);
}

bool livesOnAsLowAccuracy(const Workbench& bench, const SystemReport& system, const ModelReport& model)
{
    const std::string path = lowAccuracyPath(model.path);
    const auto low = path.empty() ? nullptr : bench.model(system, path);
    return low &&
           std::ranges::all_of(model.results,
                               [&](const ResultRecord& record) {
                                   const ResultRecord* copy = low->result(*record.scenario);
                                   // X-99 may still lack a scenario that is about to be inferred.
                                   return model.errorAt(record.path, {FaultKind::Run}) != nullptr ||
                                          (copy != nullptr && low->isSound(*copy) &&
                                           copy->logFingerprint == record.logFingerprint);
                               }) &&
           packagingErrorOf(system, *low) == nullptr && endsUpComplete(bench, bench.tree(), system, path);
}

void offer(Workbench& bench, Proposal proposal, bool awaitsRun)
{
    proposal.awaitsRun = awaitsRun;
    if (proposal.byDefault == Proposal::Default::Selected) {
        proposal.byDefault = Proposal::Default::Unfixable;
    }
    bench.propose(std::move(proposal));
}

void proposeSettling(Workbench& bench, Proposal proposal, bool awaitsRun)
{
    if (bench.doubtsRound) {
        offer(bench, std::move(proposal), awaitsRun);
    } else {
        proposal.awaitsRun = awaitsRun;
        bench.propose(std::move(proposal));
    }
}

void removeFailed(Workbench& bench, const ModelReport& model, const Finding& failure)
{
    if (!bench.options().keepFailed) {
        proposeSettling(bench, proposeRemoval(bench, failure.path, failure.message, brokenRules(model, failure.path)),
                        failsOnlyByOwing(model, failure.path));
    }
}

void settleWholeModel(Workbench& bench, const SystemReport& system, const ModelReport& model, const std::string& cause)
{
    const auto hasRunError = [&](const ResultRecord& record) {
        return model.errorAt(record.path, {FaultKind::Run}) != nullptr;
    };
    const bool mayRemove = !bench.options().keepFailed;
    const bool awaits = awaitsRuns(bench, system, model);
    const auto remove = [&](const std::string& why) {
        if (mayRemove) {
            proposeSettling(bench, proposeRemoval(bench, model.path, cause + " " + why, brokenRules(model, model.path)),
                            awaits);
        }
    };
    if (std::ranges::all_of(model.results, hasRunError)) {
        remove("None of its runs is valid in any division.");
    } else if (mayRemove && livesOnAsLowAccuracy(bench, system, model)) {
        remove(fmt::format("Its runs stay in {} as {}.", leadingNames(model.path, 1),
                           lastName(lowAccuracyPath(model.path))));
    } else if (bench.options().noMoveToOpen) {
        remove("The model is incomplete without it, and you chose not to move results to open.");
    } else if (mayRemove || std::ranges::none_of(model.results, hasRunError)) {
        proposeSettling(bench,
                        moveToOpen(bench, system, model,
                                   fmt::format("{} The model cannot be complete in {}, and open does not ask for that.",
                                               cause, leadingNames(model.path, 1))),
                        awaits);
    }
}

void settleModel(Workbench& bench, const SystemReport& system, const ModelReport& model)
{
    std::vector<const Finding*> failures;
    for (const ResultRecord& record : model.results) {
        if (const Finding* failure = failureOf(model, record)) {
            failures.push_back(failure);
        }
    }
    if (failures.empty()) {
        return;
    }
    if (const Finding* packaging = packagingErrorOf(system, model)) {
        bench.note(model.path, "Its failed results stay until this is mended: " + packaging->message);
        return;
    }
    if (isWithin(model.path, "open") ||
        (!bench.options().keepFailed && endsUpComplete(bench, bench.tree(), system, model.path))) {
        for (const Finding* failure : failures) {
            removeFailed(bench, model, *failure);
        }
    } else if (bench.options().waitForOwedRuns && listUntickedInferences(bench, system, model.path)) {
        // Whoever unticks an inference means to make that run, and not to have the model moved for lack of it.
        bench.note(model.path, "Its failed result stays until you make that run again, or tick its inference.");
    } else if (!isWhollyChecked(bench, model)) {
        bench.note(model.path, "It is not moved or removed while some of its scenarios are skipped or cannot be read.");
    } else {
        settleWholeModel(bench, system, model,
                         fmt::format("{}: {}", lastName(failures[0]->path), failures[0]->message));
    }
}

void offerForModel(Workbench& bench, const SystemReport& system, const ModelReport& model)
{
    const auto offerRemoval = [&](const std::string& path, const Finding& cause) {
        offer(bench,
              proposeRemoval(bench, path, cause.message, brokenRules(model, path == cause.file ? model.path : path)),
              onlyOwesRuns(model, cause.path, {FaultKind::Run, FaultKind::Closed, FaultKind::Packaging}));
    };
    if (const Finding* fault = model.errorAt(model.path, {FaultKind::Packaging})) {
        if (isWhollyChecked(bench, model)) {
            offerRemoval(model.path, *fault);
        }
        return;
    }
    bool onlyIncomplete = true;
    for (const ResultRecord& record : model.results) {
        const Finding* fault = model.errorAt(record.path, {FaultKind::Packaging});
        for (const Finding& finding : model.findings) {
            fault = finding.is(rules::modelScenarios) && finding.file == record.path ? &finding : fault;
        }
        // Of two twins one is enough, so once the other is gone this one is no longer at fault.
        const bool twinIsGone = fault != nullptr && fault->is(rules::scenarioTwin) && !bench.at(fault->file).exists();
        if (fault != nullptr && !twinIsGone) {
            offerRemoval(record.path, *fault);
        }
        onlyIncomplete = onlyIncomplete && fault == nullptr && failureOf(model, record) == nullptr;
    }
    const Finding* incomplete = model.errorAt(model.path, {FaultKind::Closed});
    if (incomplete == nullptr || !onlyIncomplete || !isWhollyChecked(bench, model)) {
        return;
    }
    if (bench.options().noMoveToOpen) {
        offerRemoval(model.path, *incomplete);
    } else {
        offer(bench, moveToOpen(bench, system, model, incomplete->message + " Open does not ask for every scenario."),
              failsOnlyByOwing(model, model.path));
    }
}

} // namespace

void dropPower(Workbench& bench)
{
    bench.forEachModel([&](const SystemReport&, const ModelReport& model) {
        for (const ResultRecord& record : model.results) {
            const Finding* fault = model.errorAt(record.path, {FaultKind::Power});
            if (fault == nullptr || bench.options().keepFailed) {
                continue;
            }
            Edit edit(bench.tree());
            for (const std::string_view part : {"power", "ranging", "run_1/spl.txt"}) {
                edit.remove(fmt::format("{}/performance/{}", record.path, part));
            }
            proposeSettling(bench,
                            {{.kind = "drop-power",
                              .path = record.path,
                              .title = fmt::format("Drop the power of {} of {}", record.scenarioFolder, record.model),
                              .reason = fault->message + " The performance result stays.",
                              .rules = {&rules::powerFiles, &rules::powerSamples, &rules::powerSession}},
                             std::move(edit),
                             Proposal::Default::Selected,
                             {{ResultChange::Kind::LostPower, record.path, record.path}}},
                            onlyOwesRuns(model, record.path, {FaultKind::Power}));
        }
    });
}

void settleFailures(Workbench& bench)
{
    bench.forEachModel(
        [&](const SystemReport& system, const ModelReport& model) { settleModel(bench, system, model); });
}

void offerRemovals(Workbench& bench)
{
    bench.forEachModel([&](const SystemReport& system, const ModelReport& model) {
        if (model.results.empty()) {
            return;
        }
        if (const auto fault = std::ranges::find_if(system.findings, &Finding::isError);
            fault != system.findings.end()) {
            if (std::ranges::all_of(system.models, [&](const auto& each) { return isWhollyChecked(bench, *each); })) {
                offer(bench, proposeRemoval(bench, system.facts.path, fault->message, {fault->rule}), false);
            }
        } else {
            offerForModel(bench, system, model);
        }
    });
}

} // namespace assay::submission
