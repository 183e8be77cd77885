// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/changes.h"
#include "core/submission/apply/fix_folder.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/apply/tree_lock.h"
#include "core/submission/layout.h"
#include "core/submission/packed_tree.h"

#include <QDateTime>

namespace assay::submission {
namespace {

std::size_t countWholeLogs(const Plan& plan, const std::vector<Change>& changes)
{
    std::size_t count = 0;
    for (const Change& change : changes) {
        walk(change.before, change.path, [&](const std::string& path, const NodePtr& node) {
            const bool isLog = node->isFile() && lastName(path) == names::accuracyLog;
            count += isLog && node->content->size() > plan.original.round->maxAccuracyLogBytes ? 1 : 0;
            return true;
        });
    }
    return count;
}

/// Writes all new files and the journal. The tree itself is not touched.
Journal stage(const Plan& plan, const std::vector<Change>& changes, const FixFolder& folder, Disk& disk,
              Progress& progress)
{
    Journal journal{QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
                    static_cast<std::size_t>(std::ranges::count_if(plan.actions, &Action::selected)),
                    countWholeLogs(plan, changes)};
    std::vector<NodePtr> read;
    std::ranges::transform(changes, std::back_inserter(read), &Change::before);
    std::ranges::transform(changes, std::back_inserter(read), &Change::after);
    progress.begin("Writing the new files", FinalBytes::workOf(read));
    FinalBytes bytes(progress);
    Progress unwatched;
    for (const Action& action : plan.actions) {
        for (const FileOperation& operation : action.operations) {
            if (action.selected && operation.brought) {
                journal.addSource(*operation.brought);
            }
        }
    }
    for (const Change& change : changes) {
        Step step{change.path, change.before != nullptr};
        if (change.before) {
            const fs::path original = plan.original.tree.location() / change.path;
            step.replacedBytes = bytesBelow(original);
            step.kept = readableSignatureOf(original, bytes);
            disk.makeFolders((folder.originals() / change.path).parent_path());
        }
        if (change.after) {
            writeNode(disk, bytes, change.after, folder.staged(journal.steps.size()));
            step.placed = signatureOf(folder.staged(journal.steps.size()), unwatched);
        }
        journal.steps.push_back(std::move(step));
    }
    disk.writeWhole(folder.journalFile(), journal.text());
    return journal;
}

void applyChanges(const Plan& plan, const std::vector<Change>& changes, Disk& disk, Progress& progress)
{
    FixFolder folder = FixFolder::create(plan.original.tree.location(), disk);
    const Journal journal = stage(plan, changes, folder, disk, progress);
    requireUnchanged(plan.original, changes, progress); // Hashing may have taken minutes.
    folder.become(FixFolder::State::Applying);
    progress.begin("Putting the files in place", changes.size());
    folder.moveForward(journal, progress);
    folder.become(FixFolder::State::Applied);
}

FixedLocation locationAfter(const Plan& plan)
{
    FixedLocation location{plan.original.folder, optionsAfter(plan)};
    if (!plan.fixed.scope.reached.empty() || !isPresent(location.folder)) {
        location.folder = plan.original.tree.location();
        location.options.submitter = plan.original.scope.submitter;
    }
    return location;
}

} // namespace

Result<FixedLocation> applyInPlace(const Plan& plan, Progress& progress, Disk* given)
{
    return guarded([&]() -> Result<FixedLocation> {
        Disk& disk = Disk::orReal(given);
        const fs::path& root = plan.original.tree.location();
        requireFolder(root, "Save the changes as a copy, with --output.");
        const TreeLock lock(root, disk);
        recoverUnderLock(root, disk);
        const std::vector<Change> changes = changesOf(plan);
        requireUnchanged(plan.original, changes, progress);
        auto applied = changes.empty() ? Result<>() : guarded([&] { applyChanges(plan, changes, disk, progress); });
        if (applied) {
            return locationAfter(plan);
        }
        Error error = applied.error();
        error.cause += guarded([&] { recoverUnderLock(root, disk); })
                           ? " The submission is as it was."
                           : " The fix is half done; it will be rolled back when the submission is next opened.";
        return fail(error);
    });
}

} // namespace assay::submission
