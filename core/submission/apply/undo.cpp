// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/apply/fix_folder.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/apply/tree_lock.h"
#include "core/submission/layout.h"
#include "core/submission/location.h"
#include "core/submission/packed_tree.h"
#include "core/submission/tree/archive_reader.h"

namespace assay::submission {
namespace {

/// A fix may have moved all results out of the folder that was opened.
Location locationOf(const fs::path& folder)
{
    fs::path given = fs::absolute(folder).lexically_normal();
    given = given.has_filename() ? given : given.parent_path();
    for (fs::path above = given; above.has_relative_path() && !isPresent(folder); above = above.parent_path()) {
        if (isDivision(above.filename().string()) && isPresent(above.parent_path() / journalFolderName)) {
            const std::string submitter = above == given ? "" : given.lexically_relative(above).begin()->string();
            return {given, fs::canonical(above.parent_path()), {above.filename().string(), submitter}};
        }
    }
    const Location location = orThrow(locate(folder));
    requireFolder(location.root, "No fix was made in it, so there is nothing to take back.");
    return location;
}

/// The submitters' folders that a fix changed, as "closed/Acme".
std::set<std::string> foldersChangedBy(const FixFolder& fix)
{
    std::set<std::string> folders;
    const auto add = [&](const std::string& path) {
        if (isDivision(parentPath(leadingNames(path, 2)))) {
            folders.emplace(leadingNames(path, 2));
        }
    };
    for (const Step& step : Journal::read(fix.journalFile()).steps) {
        add(step.path);
        if (!isDivision(step.path)) {
            continue;
        }
        for (const auto& [below, content] : step.placed) {
            add(joinPath(step.path, below));
        }
        std::error_code error;
        for (const auto& original : fs::directory_iterator(fix.originals() / step.path, error)) {
            add(joinPath(step.path, original.path().filename().string()));
        }
    }
    return folders;
}

/// Whoever opened one part of a tree must not undo or discard the fixes of another.
bool belongsTo(const FixFolder& fix, const Scope& scope)
{
    if (scope.isWholeTree()) {
        return true;
    }
    const std::set<std::string> folders = foldersChangedBy(fix);
    const auto inDivision = [&](const std::string& folder) { return parentPath(folder) == scope.division; };
    const auto ofSubmitter = [&](const std::string& folder) { return lastName(folder) == scope.submitter; };
    return std::ranges::any_of(folders, inDivision) &&
           (scope.submitter.empty() || std::ranges::all_of(folders, ofSubmitter));
}

std::vector<FixFolder> appliedFixes(const Location& location, Disk& disk)
{
    std::vector<FixFolder> fixes = FixFolder::allOf(location.root, disk);
    std::erase_if(fixes, [&](const FixFolder& fix) {
        return fix.state() != FixFolder::State::Applied || !belongsTo(fix, location.scope);
    });
    return fixes;
}

/// Where letter case is ignored, a name that a fix changed only in case still answers to its old spelling.
bool answersOnlyByCase(const fs::path& root, const Journal& journal, const Step& step, Disk& disk)
{
    const auto takesItsName = [&](const Step& other) {
        return !other.placed.empty() && equalsIgnoringCase(other.path, step.path);
    };
    return step.placed.empty() && isPresent(root / step.path) && std::ranges::any_of(journal.steps, takesItsName) &&
           std::ranges::count(disk.namesIn(root / parentPath(step.path)), lastName(step.path)) == 0;
}

void requireAsPlaced(const fs::path& root, const FixFolder& fix, const Step& step, Progress& progress)
{
    const Signature now = signatureOf(root / step.path, progress);
    if (now != step.placed) {
        const auto [ours, theirs] = std::ranges::mismatch(step.placed, now);
        const bool gone = theirs == now.end() || (ours != step.placed.end() && ours->first < theirs->first);
        throwFailure("{} has been {} since the fix, and undoing would lose that. Nothing was undone; what the fix "
                     "replaced is in {}.",
                     joinPath(step.path, gone ? ours->first : theirs->first), gone ? "removed" : "changed or added",
                     fix.originals().string());
    }
    if (!isPresent((root / step.path).parent_path())) {
        throwFailure("{} has been removed or renamed since the fix, so nothing was undone.", parentPath(step.path));
    }
}

void requireOriginal(const FixFolder& fix, const Step& step, Progress& progress)
{
    const fs::path original = fix.originals() / step.path;
    const auto refuse = [&](std::string_view below) {
        throwFailure("{} is no longer as the fix left it, so nothing was undone. Put back what was there.",
                     joinPath(original.string(), below));
    };
    if (!isPresent(original) || bytesBelow(original) != step.replacedBytes) {
        refuse("");
    }
    FinalBytes bytes(progress);
    const Signature now = step.kept.empty() ? Signature() : readableSignatureOf(original, bytes);
    for (const auto& [path, mark] : step.kept) {
        if (const auto found = now.find(path); found == now.end() || found->second != mark) {
            refuse(path);
        }
    }
}

void undoLast(const Location& location, Disk& disk, Progress& progress)
{
    const fs::path& root = location.root;
    std::vector<FixFolder> fixes = appliedFixes(location, disk);
    if (fixes.empty() && !appliedFixes({root, root}, disk).empty()) {
        throwFailure("There is no fix of {} alone to undo. To undo those of other parts, give {}.",
                     location.folder.string(), root.string());
    }
    if (fixes.empty()) {
        throwFailure("There is no fix to undo in {}.", root.string());
    }
    FixFolder& fix = fixes.back();
    const Journal journal = Journal::read(fix.journalFile());
    progress.begin("Looking for later changes");
    for (const Step& step : journal.steps) {
        FixFolder::requirePlainWay(root, step.path);
        if (!answersOnlyByCase(root, journal, step, disk)) {
            requireAsPlaced(root, fix, step, progress);
        }
        if (step.replaces) {
            requireOriginal(fix, step, progress);
        }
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
        error.cause += restored ? " Nothing was undone."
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
        if (isArchive(folder)) {
            return info;
        }
        for (const FixFolder& fix : appliedFixes(locationOf(folder), Disk::orReal(nullptr))) {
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
            if (const Source* lost = journal.lostSource()) {
                info->rescueNotice =
                    fmt::format("{} is no longer as it was added, so the added files are kept in {}.rescued.",
                                lost->path, fix.path().string());
            }
        }
        return info;
    });
}

Result<> undo(const fs::path& folder, Progress& progress, Disk* given)
{
    return guarded([&] {
        Disk& disk = Disk::orReal(given);
        const Location location = locationOf(folder);
        const fs::path& root = location.root;
        const TreeLock lock(root, disk);
        // Whoever undoes after a crash means the interrupted fix, not the one before it.
        const bool interrupted = std::ranges::any_of(FixFolder::allOf(root, disk), [](const FixFolder& fix) {
            return fix.state() != FixFolder::State::Applied && fix.state() != FixFolder::State::Trash &&
                   fix.state() != FixFolder::State::Rescued;
        });
        recoverUnderLock(root, disk);
        if (!interrupted) {
            undoLast(location, disk, progress);
        }
    });
}

Result<> discardUndoData(const fs::path& folder)
{
    return guarded([&] {
        Disk& disk = Disk::orReal(nullptr);
        const Location location = locationOf(folder);
        const fs::path& root = location.root;
        const TreeLock lock(root, disk);
        recoverUnderLock(root, disk);
        for (FixFolder& fix : appliedFixes(location, disk)) {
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
