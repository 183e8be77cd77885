// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/changes.h"

#include "core/submission/layout.h"
#include "core/submission/location.h"
#include "core/submission/packed_tree.h"
#include "core/submission/tree/scan.h"

namespace assay::submission {
namespace {

void collectChanges(const NodePtr& before, const NodePtr& after, const std::string& path, std::vector<Change>& changes)
{
    if (before == after) {
        return;
    }
    if (!before || !after || !before->isFolder() || !after->isFolder()) {
        changes.push_back({path, before, after});
        return;
    }
    // What goes comes first, so that a name can change its case on a file system that ignores case.
    for (const auto& child : before->children) {
        collectChanges(child.node, after->child(child.name), joinPath(path, child.name), changes);
    }
    for (const auto& child : after->children) {
        if (!before->child(child.name)) {
            changes.push_back({joinPath(path, child.name), nullptr, child.node});
        }
    }
}

} // namespace

std::vector<Change> changesOf(const Plan& plan)
{
    std::vector<Change> changes;
    collectChanges(plan.original.tree.root(), plan.fixed.tree.root(), "", changes);
    return changes;
}

void requireUnchanged(const Submission& original, const std::vector<Change>& changes, Progress& progress)
{
    if (original.archive) {
        if (original.archive->changed()) {
            throwFailure("{} has changed since it was read, so nothing was done. Load it again.",
                         original.folder.string());
        }
        return;
    }
    const Tree now = orThrow(scanScope(original.tree.location(), original.scope, progress));
    std::vector<std::string> watched(divisions.begin(), divisions.end());
    for (const Change& change : changes) {
        if (!isDivision(leadingNames(change.path, 1))) {
            watched.push_back(change.path);
        }
    }
    for (const std::string& path : watched) {
        if (const auto changed = firstDifference(original.tree.find(path), now.find(path), path)) {
            throwFailure("{} has changed since the submission was read, so nothing was done. Load it again.", *changed);
        }
    }
}

fs::path placeOutside(const Submission& submission, const fs::path& output)
{
    std::error_code error;
    fs::path place = fs::absolute(output, error);
    place = place.has_filename() ? place : place.parent_path();
    place = (fs::weakly_canonical(place.parent_path(), error) / place.filename()).lexically_normal();
    if (error) {
        throwFailure("Cannot write to {}: {}.", output.string(), error.message());
    }
    const auto isIn = [&](const fs::path& folder) { return isWithin(place.string(), folder.string()); };
    if (isIn(submission.folder) || std::ranges::any_of(divisions, [&](std::string_view name) {
            return isIn(submission.tree.location() / name);
        })) {
        throwFailure("{} lies inside the submission. Choose a place outside it.", output.string());
    }
    return place;
}

CheckOptions optionsAfter(const Plan& plan)
{
    CheckOptions options = plan.original.options;
    if (plan.after.results.empty() && options.rulesFile.empty()) {
        options.round = plan.after.round;
    }
    return options;
}

} // namespace assay::submission
