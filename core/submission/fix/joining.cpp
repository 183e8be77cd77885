// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/joining.h"
#include "core/submission/part.h"

namespace assay::submission {

namespace {

std::ptrdiff_t stageOf(const Action& action)
{
    constexpr std::array<std::string_view, 15> kinds{
        "add-run",      "replace-run",    "write-paperwork", "convert-layout", "truncate-log",
        "repair-file",  "remove-clutter", "drop-power",      "infer-accuracy", "remove-result",
        "remove-model", "remove-system",  "move-to-open",    "infer-scenario", "remove-empty-dirs"};
    return std::ranges::find(kinds, action.kind) - kinds.begin();
}

Tree joinTrees(const Workbench& root, const std::vector<Workbench>& benches)
{
    const Tree& original = root.context().submission.tree;
    Tree tree = root.tree();
    for (const std::string_view division : divisions) {
        std::map<std::string, NodePtr> changed;
        for (const Workbench& bench : benches) {
            const std::string folder = joinPath(division, bench.submitter());
            if (NodePtr node = bench.tree().find(folder); node != original.find(folder)) {
                changed.emplace(bench.submitter(), std::move(node));
            }
        }
        const NodePtr old = tree.find(division);
        if (changed.empty() && old == original.find(division)) {
            continue;
        }
        for (const Node::Child& child : old ? std::span(old->children) : std::span<const Node::Child>()) {
            changed.try_emplace(child.name, child.node);
        }
        std::vector<Node::Child> children;
        for (const auto& [name, node] : changed) {
            if (node) {
                children.push_back({name, node});
            }
        }
        tree = tree.with(division, children.empty() ? nullptr : Node::folder(std::move(children)));
    }
    return tree;
}

} // namespace

Plan joinPlans(const Report& before, const Workbench& root, const std::vector<Workbench>& benches)
{
    const PlanContext& context = root.context();
    Plan plan{context.submission, context.submission};
    plan.fixed.tree = joinTrees(root, benches);
    const auto take = [&](const Workbench& bench) {
        for (const auto& [id, action] : bench.actions()) {
            if (action.selected || bearsOnPart(bench.scope(), action.path)) {
                plan.actions.push_back(action);
            }
        }
        std::ranges::copy(bench.changes(), std::back_inserter(plan.changes));
        std::ranges::copy_if(bench.notes(), std::back_inserter(plan.notes), [&](const PlanNote& note) {
            return note.path == leadingNames(note.path, 2) || bearsOnPart(bench.scope(), note.path);
        });
        plan.fixed.scope.reached.insert(bench.scope().reached.begin(), bench.scope().reached.end());
    };
    take(root);
    std::ranges::for_each(benches, take);
    plan.original.scope = plan.fixed.scope;
    std::ranges::sort(plan.actions, {},
                      [](const Action& action) { return std::pair(stageOf(action), std::string_view(action.path)); });
    plan.before = plan.original.scope.reached.empty() ? before : orThrow(check(plan.original, context.progress));
    plan.fixed.archiveFindings.clear();
    plan.after = plan.changesAnything() || !plan.original.archiveFindings.empty()
                     ? orThrow(check(plan.fixed, context.progress))
                     : plan.before;
    return plan;
}

Plan planWith(const Submission& submission, const FixOptions& options, const std::string& submitter, Progress& progress,
              const std::function<void(Workbench&)>& propose)
{
    // What the user has spelt out is done also outside an opened part, as to the description of its system.
    Submission whole = submission;
    whole.scope.part.clear();
    const Report before = orThrow(check(whole, progress));
    const PlanContext context{whole, options, progress, LinkIndex(whole, progress)};
    std::vector<Workbench> benches{Workbench(context, submitter)};
    propose(benches.front());
    return joinPlans(before, Workbench(context, ""), benches);
}

} // namespace assay::submission
