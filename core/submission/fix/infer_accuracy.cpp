// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/result_edits.h"
#include "core/submission/fix/stages.h"

namespace assay::submission {
namespace {

constexpr std::string_view inferAccuracyKind = "infer-accuracy";

/// One result of that could serve X-99.
struct Candidate {
    const ResultRecord* source = nullptr;
    const ResultRecord* replaced = nullptr;
    std::string path;
    std::optional<double> value;
};

void copyCandidate(Edit& edit, const Candidate& candidate)
{
    const ResultRecord& source = *candidate.source;
    const std::string high(parentPath(source.path));
    const std::string low(parentPath(candidate.path));
    if (candidate.replaced != nullptr) {
        removeBranch(edit, candidate.replaced->path);
    }
    copyResult(edit, source.layout, source.path, candidate.path);
    const auto copyIfAbsent = [&](const std::string& from, const std::string& to) {
        if (!edit.has(to)) {
            edit.copy(from, to);
        }
    };
    for (const std::string_view code : {"code", "src"}) {
        const std::string folder = joinPath(leadingNames(high, 2), code);
        if (const std::string to = joinPath(folder, lastName(low)); edit.tree().canWrite(to)) {
            copyIfAbsent(joinPath(folder, lastName(high)), to);
        }
    }
    const Tree before = edit.tree();
    const std::string_view area = source.layout == Layout::Split ? "measurements" : "results";
    for (const Entry& document : powerDocumentsAbove(Entry(before) / inArea(high, area), 0)) {
        copyIfAbsent(document.path(), joinPath(inArea(low, area), document.name()));
    }
}

std::vector<Candidate> findCandidates(const Workbench& bench, const SystemReport& system, const ModelReport& high,
                                      const ModelReport& low)
{
    std::vector<Candidate> candidates;
    for (const ResultRecord& source : high.results) {
        const ResultRecord* existing = source.scenario ? low.result(*source.scenario) : nullptr;
        const bool replaceable = existing != nullptr && !bench.options().keepFailed &&
                                 failureOf(low, *existing) != nullptr &&
                                 low.errorAt(existing->path, {FaultKind::Packaging}) == nullptr;
        if (!source.scenario || (existing != nullptr && !replaceable) ||
            (source.division != "open" && !low.scenarios->allows(*source.scenario)) ||
            high.errorAt(source.path, {FaultKind::Packaging}) != nullptr) {
            continue;
        }
        Candidate candidate{&source, existing, joinPath(low.path, source.scenarioFolder)};
        Edit edit(bench.tree());
        copyCandidate(edit, candidate);
        const auto after = bench.trial(edit.tree()).model(system, low.path);
        const ResultRecord* copy = after->result(*source.scenario);
        if (edit.obstacle().empty() && copy != nullptr && after->isSound(*copy) &&
            after->errorAt(low.path, {FaultKind::Packaging}) == nullptr) {
            candidate.value = copy->value;
            candidates.push_back(std::move(candidate));
        }
    }
    return candidates;
}

void proposeCandidate(Workbench& bench, const ModelReport& low, const Candidate& candidate)
{
    const ResultRecord& source = *candidate.source;
    Proposal proposal{
        {.kind = std::string(inferAccuracyKind),
         .path = candidate.path,
         .title = fmt::format("Infer {} of {} from {}", source.scenarioFolder, lastName(low.path), source.model),
         .reason = fmt::format("The run of {} also meets the rules of {}.", source.model, lastName(low.path)),
         .value = candidate.value,
         .unit = low.benchmark->unit.at(*source.scenario),
         .rules = {&rules::modelScenarios}},
        Edit(bench.tree())};
    if (candidate.replaced != nullptr) {
        proposal.action.reason += " It replaces a failed result: " + failureOf(low, *candidate.replaced)->message;
        proposal.action.rules.merge(brokenRules(low, candidate.replaced->path));
        proposal.awaitsRun = onlyOwesRuns(low, candidate.replaced->path, {FaultKind::Run, FaultKind::Closed});
        proposal.changes.push_back({ResultChange::Kind::Replaced, candidate.replaced->path, candidate.path});
    } else {
        proposal.changes.push_back({ResultChange::Kind::Inferred, "", candidate.path});
    }
    copyCandidate(proposal.edit, candidate);
    bench.propose(std::move(proposal));
}

void inferLowModel(Workbench& bench, const SystemReport& system, const ModelReport& high)
{
    const std::string path = lowAccuracyPath(high.path);
    const auto low = path.empty() || !system.isSound() ? nullptr : bench.model(system, path);
    if (!low || low->scenarios == nullptr) {
        return;
    }
    const std::vector<Candidate> candidates = findCandidates(bench, system, high, *low);
    Edit all(bench.tree());
    for (const Candidate& candidate : candidates) {
        if (!bench.isSkipped(inferAccuracyKind, candidate.path)) {
            copyCandidate(all, candidate);
        }
    }
    const bool worthIt =
        candidates.empty() || isWithin(path, "open") || endsUpComplete(bench, all.tree(), system, path);
    for (const Candidate& candidate : candidates) {
        if (worthIt || bench.isSkipped(inferAccuracyKind, candidate.path)) {
            proposeCandidate(bench, *low, candidate);
        }
    }
}

} // namespace

void inferAccuracy(Workbench& bench)
{
    if (!bench.options().noInferAccuracy) {
        bench.forEachModel(
            [&](const SystemReport& system, const ModelReport& model) { inferLowModel(bench, system, model); });
    }
}

} // namespace assay::submission
