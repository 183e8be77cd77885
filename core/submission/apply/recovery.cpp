// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/recovery.h"

#include "core/submission/apply/fix_folder.h"
#include "core/submission/apply/tree_lock.h"

namespace assay::submission {
namespace {

using State = FixFolder::State;

bool isHalfDone(const FixFolder& folder)
{
    return folder.state() == State::Applying || folder.state() == State::Undoing;
}

} // namespace

std::vector<std::string> recoverUnderLock(const fs::path& root, Disk& disk)
{
    std::vector<std::string> notices;
    for (FixFolder& folder : FixFolder::allOf(root, disk)) {
        if (folder.state() == State::Staging) {
            notices.emplace_back("A fix was interrupted before it had changed anything.");
        }
        if (!isHalfDone(folder)) {
            continue;
        }
        notices.emplace_back(folder.state() == State::Applying
                                 ? "A fix was interrupted and has been rolled back: the submission is as it was before."
                                 : "An undo was interrupted and has been finished: the submission is as it was before "
                                   "the fix.");
        const Journal journal = Journal::read(folder.journalFile());
        Progress unwatched;
        folder.moveBack(journal, unwatched);
        folder.retire(journal);
        if (folder.state() == State::Rescued) {
            notices.push_back(fmt::format("Files that were changed in the meantime are kept in {}.",
                                          folder.staged(0).parent_path().string()));
        }
    }
    FixFolder::tidy(root, disk);
    return notices;
}

Result<std::vector<std::string>> recoverInterruptedFix(const fs::path& root, Disk* given)
{
    Disk& disk = Disk::orReal(given);
    const auto folders = FixFolder::allOf(root, disk);
    const auto isSettled = [](const FixFolder& folder) {
        return folder.state() == State::Applied || folder.state() == State::Rescued;
    };
    if (std::ranges::all_of(folders, isSettled)) {
        return {};
    }
    auto notices = guarded([&] {
        const TreeLock lock(root, disk);
        return recoverUnderLock(root, disk);
    });
    if (notices) {
        return notices;
    }
    if (std::ranges::none_of(folders, isHalfDone)) {
        return {};
    }
    return fail("{} is in the middle of a fix or an undo. {}", root.string(), notices.error().message());
}

} // namespace assay::submission
