// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/plan.h"

#include "core/base/parallel.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/fix/joining.h"
#include "core/submission/fix/stages.h"
#include "core/submission/part.h"
#include "core/submission/round_detection.h"

namespace assay::submission {
namespace {

/// Each pass that changes the tree leaves less to do, and real plans take two or three.
constexpr int maxPasses = 100;

/// A wrong choice of round must not cost results. Returns whether the logs are plainly those of another round.
bool weighRound(Workbench& bench)
{
    const RoundPtr chosen = bench.context().submission.round;
    std::set<RoundPtr> carried;
    for (const auto& report : bench.reports()) {
        for (const Entry& result : scenarioFolders(bench.at(report->path))) {
            if (const auto log = performanceRunOf(result, bench.checker().cache())) {
                if (roundOfSeeds(*log, {&chosen, 1})) {
                    return false;
                }
                carried.insert(roundOfSeeds(*log, builtInRounds()));
            }
        }
    }
    bench.doubtsRound = !carried.empty();
    if (carried.size() != 1 || !*carried.begin()) {
        return false;
    }
    bench.note(bench.reports()[0]->path,
               fmt::format("Nothing is changed: all its logs are of {}, not of {}. Choose that round.",
                           (*carried.begin())->name, chosen->name));
    return true;
}

bool runStages(Workbench& bench, std::initializer_list<void (*)(Workbench&)> stages)
{
    const NodePtr before = bench.tree().root();
    for (const auto stage : stages) {
        stage(bench);
    }
    return bench.tree().root() != before;
}

void planSubmitter(Workbench& bench)
{
    if (weighRound(bench)) {
        return;
    }
    // Each group runs only when those before it have nothing left to do, so that no result goes for a fault that a
    // milder repair would have mended.
    for (int pass = 0; pass < maxPasses; ++pass) {
        bench.beginPass();
        if (!runStages(bench, {renameScenarios, convertLayout, repairFiles}) &&
            !runStages(bench, {truncateLogs, removeClutter}) &&
            !runStages(bench, {dropPower, inferAccuracy, settleFailures, inferScenarios, removeEmptyFolders}) &&
            !runStages(bench, {offerRemovals})) {
            return;
        }
    }
    throw std::logic_error(fmt::format("the plan for {} does not come to an end", bench.submitter()));
}

/// A valid result that the plan loses or changes without saying so. Links between results can bring that about.
const ResultRecord* silentLoss(const Plan& plan)
{
    std::map<std::string_view, const ResultChange*> changes;
    for (const ResultChange& change : plan.changes) {
        changes[change.before] = &change;
    }
    for (const ResultRecord& record : plan.before.results) {
        const auto change = changes.find(record.path);
        const ResultRecord* after = plan.after.result(change == changes.end() ? record.path : change->second->after);
        const bool announced = change != changes.end() && change->second->kind != ResultChange::Kind::Repaired &&
                               change->second->kind != ResultChange::Kind::Moved;
        if (record.valid && !announced && (after == nullptr || !after->valid || after->value != record.value)) {
            return &record;
        }
    }
    return nullptr;
}

/// The reports on a part do not show what its fixes cost the rest. Empty unless a part was opened.
std::optional<Plan> overWholeSubmitter(const Plan& plan, Progress& progress)
{
    if (plan.original.scope.part.empty()) {
        return std::nullopt;
    }
    Plan whole = plan;
    whole.original.scope.part.clear();
    whole.fixed.scope.part.clear();
    whole.before = orThrow(check(whole.original, progress));
    whole.after = orThrow(check(whole.fixed, progress));
    return whole;
}

/// Drops the plans of the submitters that hold a lost result or what its links lead to.
void withdraw(std::vector<Workbench>& benches, const PlanContext& context, const ResultRecord& lost)
{
    std::set<std::string> suspects{lost.submitter};
    for (const auto& [link, target] : context.links.all()) {
        if (leadingNames(link, 2) == leadingNames(lost.path, 2)) {
            suspects.emplace(lastName(leadingNames(target, 2)));
        }
    }
    bool any = false;
    for (Workbench& bench : benches) {
        if (suspects.contains(bench.submitter()) && bench.tree().root() != context.submission.tree.root()) {
            bench = Workbench(context, bench.submitter());
            const bool shown = bearsOnPart(context.submission.scope, lost.path);
            bench.note(shown ? lost.path : std::string(leadingNames(lost.path, 2)),
                       fmt::format("Nothing of {} is changed, because the fixes would cost {}. "
                                   "Replace the links between results with copies, and try again.",
                                   bench.submitter(), shown ? "this valid result" : "the valid result " + lost.path));
            any = true;
        }
    }
    if (!any) {
        throw std::logic_error(fmt::format("the plan would lose {}", lost.path));
    }
}

Plan makePlan(const Submission& submission, const FixOptions& options, Progress& progress)
{
    const Report before = orThrow(check(submission, progress));
    if (!submission.round) {
        return {submission, submission, before, before};
    }
    const PlanContext context{submission, options, progress, LinkIndex(submission, progress)};
    std::set<std::string> names;
    for (const SubmitterRecord& submitter : before.submitters) {
        names.emplace(lastName(submitter.path));
    }
    std::vector<Workbench> benches;
    benches.reserve(names.size());
    for (const std::string& name : names) {
        benches.emplace_back(context, name);
    }
    progress.begin("Planning fixes", benches.size());
    parallelFor(benches.size(), [&](std::size_t index) {
        planSubmitter(benches[index]);
        progress.advance();
    });
    Workbench root(context, "");
    removeRootClutter(root);
    for (;;) {
        Plan plan = joinPlans(before, root, benches);
        const std::optional<Plan> whole = overWholeSubmitter(plan, progress);
        const ResultRecord* lost = silentLoss(whole ? *whole : plan);
        if (lost == nullptr) {
            return plan;
        }
        withdraw(benches, context, *lost);
    }
}

} // namespace

std::span<const Switch<FixOptions>> fixSwitches()
{
    static constexpr Switch<FixOptions> switches[] = {
        {"--noinfer-low-accuracy-results", "Do not infer X-99 from X-99.9", &FixOptions::noInferAccuracy},
        {"--noinfer-scenario-results", "Do not infer scenarios", &FixOptions::noInferScenarios},
        {"--nodelete-empty-dirs", "Keep empty folders", &FixOptions::keepEmptyFolders},
        {"--nomove-failed-to-open", "Remove failed models, rather than move them to open", &FixOptions::noMoveToOpen},
        {"--nodelete-failed", "Remove no failed result", &FixOptions::keepFailed},
        {"--keep-structure", "Keep the layout", &FixOptions::keepLayout},
        {"--remove-unfixable", "Remove or move what cannot be repaired", &FixOptions::removeUnfixable},
    };
    return switches;
}

const Action* Plan::actionFor(const Finding& finding) const
{
    const Action* best = nullptr;
    for (const Action& action : actions) {
        const bool besideIt = parentPath(action.path) == parentPath(finding.file) &&
                              (finding.is(rules::accuracyTruncation) || finding.is(rules::measurementFile));
        const bool fillsIt = finding.is(rules::modelScenarios) && parentPath(action.path) == finding.path;
        if (action.rules.contains(finding.rule) &&
            (isWithin(finding.path, action.path) || isWithin(finding.file, action.path) || besideIt || fillsIt) &&
            (best == nullptr || (action.selected && !best->selected))) {
            best = &action;
        }
    }
    return best;
}

Result<Plan> planFixes(const Submission& submission, const FixOptions& options, Progress& progress)
{
    return guarded([&] { return makePlan(submission, options, progress); });
}

} // namespace assay::submission
