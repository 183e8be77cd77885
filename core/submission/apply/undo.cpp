// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/apply/fix_folder.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/layout.h"
#include "core/submission/location.h"

namespace assay::submission {
namespace {

/// A fix may have moved all results out of the division or the submitter's folder that was opened.
fs::path rootOf(const fs::path& folder)
{
    fs::path above = fs::absolute(folder).lexically_normal();
    above = above.has_filename() ? above : above.parent_path();
    for (int level = 0; level < 2 && !isPresent(folder); ++level, above = above.parent_path()) {
        if (isDivision(above.filename().string()) && isPresent(above.parent_path() / journalFolderName)) {
            return fs::canonical(above.parent_path());
        }
    }
    return orThrow(locate(folder)).root;
}

std::vector<FixFolder> appliedFixes(const fs::path& root, Disk& disk)
{
    std::vector<FixFolder> fixes = FixFolder::allOf(root, disk);
    std::erase_if(fixes, [](const FixFolder& fix) { return fix.state() != FixFolder::State::Applied; });
    return fixes;
}

void requireUndoable(const fs::path& root, const FixFolder& fix, const Step& step, Progress& progress)
{
    FixFolder::requirePlainWay(root, step.path);
    const Signature now = signatureOf(root / step.path, progress);
    if (now != step.placed) {
        const auto [ours, theirs] = std::ranges::mismatch(step.placed, now);
        const bool gone = theirs == now.end() || (ours != step.placed.end() && ours->first < theirs->first);
        throwFailure("{} has been {} since the fix, and undoing would lose that. Nothing was undone; what the fix "
                     "replaced is in {}.",
                     joinPath(step.path, gone ? ours->first : theirs->first), gone ? "removed" : "changed or added",
                     fix.originals().string());
    }
    const fs::path original = fix.originals() / step.path;
    if (step.replaces && (!isPresent(original) || bytesBelow(original) != step.replacedBytes)) {
        throwFailure("{} is no longer as the fix left it, so nothing was undone. Put back what was taken from there.",
                     original.string());
    }
    if (!isPresent((root / step.path).parent_path())) {
        throwFailure("{} has been removed or renamed since the fix, so nothing was undone.", parentPath(step.path));
    }
}

void undoLast(const fs::path& root, Disk& disk, Progress& progress)
{
    std::vector<FixFolder> fixes = appliedFixes(root, disk);
    if (fixes.empty()) {
        throwFailure("There is no fix to undo in {}.", root.string());
    }
    FixFolder& fix = fixes.back();
    const Journal journal = Journal::read(fix.journalFile());
    progress.begin("Looking for later changes");
    for (const Step& step : journal.steps) {
        requireUndoable(root, fix, step, progress);
    }
    const auto undone = guarded([&] {
        fix.become(FixFolder::State::Undoing);
        progress.begin("Putting the originals back", journal.steps.size());
        fix.moveBack(journal, progress);
        fix.retire(journal);
    });
    if (!undone) {
        const auto restored = guarded([&] {
            if (Progress unwatched; fix.state() != FixFolder::State::Applied) {
                fix.moveForward(journal, unwatched);
                fix.become(FixFolder::State::Applied);
            }
        });
        Error error = undone.error();
        error.message += restored ? " Nothing was undone."
                                  : " The undo is half done; it will be finished when the submission is next opened.";
        throw Failure(error);
    }
    FixFolder::tidy(root, disk);
}

} // namespace

Result<std::optional<UndoInfo>> undoInfo(const fs::path& folder)
{
    return guarded([&]() -> std::optional<UndoInfo> {
        std::optional<UndoInfo> info;
        for (const FixFolder& fix : appliedFixes(rootOf(folder), Disk::orReal(nullptr))) {
            const Journal journal = Journal::read(fix.journalFile());
            const UndoInfo earlier = info.value_or(UndoInfo());
            info = {journal.appliedAt,
                    journal.actionCount,
                    earlier.fixCount + 1,
                    fix.originals(),
                    earlier.wholeLogs + journal.wholeLogs,
                    earlier.keptBytes};
            for (const Step& step : journal.steps) {
                info->keptBytes += step.replacedBytes;
            }
        }
        return info;
    });
}

Result<> undo(const fs::path& folder, Progress& progress, Disk* given)
{
    return guarded([&] {
        Disk& disk = Disk::orReal(given);
        const fs::path root = rootOf(folder);
        const TreeLock lock(root);
        // Whoever undoes after a crash means the interrupted fix, not the one before it.
        const bool interrupted = std::ranges::any_of(FixFolder::allOf(root, disk), [](const FixFolder& fix) {
            return fix.state() != FixFolder::State::Applied && fix.state() != FixFolder::State::Trash &&
                   fix.state() != FixFolder::State::Rescued;
        });
        recoverUnderLock(root, disk);
        if (!interrupted) {
            undoLast(root, disk, progress);
        }
    });
}

Result<> discardUndoData(const fs::path& folder)
{
    return guarded([&] {
        Disk& disk = Disk::orReal(nullptr);
        const fs::path root = rootOf(folder);
        const TreeLock lock(root);
        recoverUnderLock(root, disk);
        for (FixFolder& fix : appliedFixes(root, disk)) {
            fix.become(FixFolder::State::Trash);
            disk.remove(fix.path());
        }
        FixFolder::tidy(root, disk);
    });
}

std::string originalsNotice(const UndoInfo& info)
{
    const fs::path home = info.originals.parent_path().parent_path();
    std::string notice;
    if (info.keptBytes > 0) {
        notice = fmt::format("What was replaced or removed ({}) is kept in {}. ", formatBytes(info.keptBytes),
                             (info.fixCount > 1 ? home : info.originals).string());
    }
    if (info.wholeLogs > 0) {
        notice +=
            fmt::format("That includes {}, which MLCommons may ask for: copy {} before you discard the undo data. ",
                        counted(info.wholeLogs, "whole accuracy log"), info.wholeLogs == 1 ? "it" : "them");
    }
    return notice +
           fmt::format("Do not upload the folder {}; git and the exported archive leave it out.", journalFolderName);
}

} // namespace assay::submission
