// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/changes.h"
#include "core/submission/apply/draft.h"
#include "core/submission/apply/tree_writer.h"
#include "core/submission/layout.h"
#include "core/submission/packed_tree.h"
#include "core/submission/tree/scan.h"

namespace assay::submission {
namespace {

/// The scan of a submission does not enter the other folders of its root, but a copy has them.
Tree withOtherFolders(const Submission& submission, Progress& progress)
{
    const Tree& tree = submission.tree;
    Tree whole = tree;
    for (const auto& [name, node] : tree.root()->children) {
        if (node->kind == Node::Kind::Unlisted) {
            whole =
                whole.with(name, submission.archive ? submission.archive->whole->child(name)
                                                    : orThrow(scanTree(tree.location() / name, {}, progress)).root());
        }
    }
    return whole;
}

/// The copy of a part of a tree lacks what its links into other parts lead to.
void requireLinksKept(const Tree& planned, const Tree& copy)
{
    walk(copy.root(), "", [&](const std::string& path, const NodePtr& node) {
        using Outcome = Resolution::Outcome;
        if (node->isLink() && planned.resolve(path).outcome == Outcome::Found &&
            copy.resolve(path).outcome != Outcome::Found) {
            throwFailure("The link {} leads to {}, which a copy of this part would lack. Open the whole submission, or "
                         "replace the link with a copy.",
                         path, planned.resolve(path).path);
        }
        return node->hasLinks;
    });
}

} // namespace

Submission copyOf(const Submission& submission)
{
    const Scope& scope = submission.scope;
    Tree tree(submission.tree.location(), Node::folder());
    for (const auto& [name, node] : submission.tree.root()->children) {
        if (scope.isWholeTree()) {
            const bool hiddenFolder = name.starts_with('.') && node->kind == Node::Kind::Unlisted;
            tree = hiddenFolder ? tree : tree.with(name, node);
            continue;
        }
        for (const auto& child : node->children) {
            if (scope.covers(name, child.name)) {
                tree = tree.with(joinPath(name, child.name), child.node);
            }
        }
    }
    Submission copy = submission;
    copy.tree = std::move(tree);
    copy.scope = {};
    copy.archiveFindings.clear();
    return copy;
}

Result<FixedLocation> saveCopy(const Plan& plan, const fs::path& output, Progress& progress, Disk* given)
{
    return guarded([&]() -> Result<FixedLocation> {
        Disk& disk = Disk::orReal(given);
        const fs::path target = placeOutside(plan.original, output);
        if (isPresent(target)) {
            return fail("{} exists already. Choose a new name: Assay overwrites nothing.", output.string());
        }
        requireUnchanged(plan.original, {}, progress);
        const Tree tree = withOtherFolders(copyOf(plan.fixed), progress);
        requireLinksKept(plan.fixed.tree, tree);
        const Draft draft(target);
        progress.begin("Writing the copy", FinalBytes::workOf({tree.root()}));
        FinalBytes bytes(progress);
        disk.makeFolders(target.parent_path());
        writeNode(disk, bytes, tree.root(), draft.path());
        disk.sync(draft.path());
        progress.stopIfCancelled();
        disk.rename(draft.path(), target);
        return FixedLocation{target, optionsAfter(plan)};
    });
}

} // namespace assay::submission
