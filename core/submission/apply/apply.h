// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/plan.h"

namespace assay::submission {

class Disk;

/// What to open to see a fix's outcome. Results may have left the folder that was opened.
struct FixedLocation {
    fs::path folder;
    CheckOptions options;
};

/// Writes the planned tree to a new folder. A failure or Stop leaves nothing there.
Result<FixedLocation> saveCopy(const Plan& plan, const fs::path& output, Progress& progress, Disk* disk = nullptr);

/// The planned tree as saveCopy() writes it: only what is in scope.
Submission copyOf(const Submission& submission);

/// Makes the disk equal the planned tree, keeping all that it replaces. A failure or Stop rolls back.
Result<FixedLocation> applyInPlace(const Plan& plan, Progress& progress, Disk* disk = nullptr);

/// The last fix that was applied in place and can be undone.
struct UndoInfo {
    std::string appliedAt; ///< ISO 8601, UTC.
    std::size_t actionCount = 0;
    std::size_t fixCount = 0;    ///< How many fixes can be undone, one after the other.
    fs::path originals;          ///< Holds what was replaced or removed, at its old path.
    std::size_t wholeLogs = 0;   ///< Accuracy logs whose only whole copy is in the undo data, over all fixes.
    std::uint64_t keptBytes = 0; ///< Over all fixes.
    /// Empty unless a run that it added has gone since. Then it says where undoing leaves the copies.
    std::string rescueNotice;
};

/// In all three, `folder` is anything that openSubmission() takes. A division or a submitter's folder has only its
/// own fixes.
Result<std::optional<UndoInfo>> undoInfo(const fs::path& folder);
Result<> undo(const fs::path& folder, Progress& progress, Disk* disk = nullptr);
/// Deletes the originals of all fixes, for good.
Result<> discardUndoData(const fs::path& folder);

/// Tells the user where the originals are, why to keep them, and that they must not be uploaded.
std::string originalsNotice(const UndoInfo& info);

/// Checks the submission and writes the .tar.gz to upload, without the undo data. Refuses one with errors, unless
/// `despiteErrors`.
Result<> exportArchive(const Submission& submission, const fs::path& archive, Progress& progress,
                       bool despiteErrors = false);

} // namespace assay::submission
