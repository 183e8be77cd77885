// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

/// A reviewer's marks and notes on findings.
namespace assay::submission {

enum class Mark { None, Raised, Dismissed };
std::string_view nameOf(Mark mark);

/// It names its finding by what stays when lines move and figures change, so it outlives a new check and an update of
/// the tree.
struct Note {
    std::string rule;
    std::string path;
    std::string file;
    std::string field;
    std::string message;
    std::string found;
    Mark mark = Mark::None;
    std::string text;

    bool operator==(const Note&) const = default;
};
using Notes = std::vector<Note>;

/// A finding, a note, or both.
struct ReviewItem {
    const Finding* finding = nullptr; ///< Null once a note's finding is no longer found.
    /// As it is stored. Without a mark or a text it is not stored, and only names the finding.
    Note note;

    /// A short name for the command line, which stays while the finding and its figures do.
    std::string id() const;
    /// Empty for a finding about the whole tree.
    std::string submitter() const;
    /// Whether the finding's figures are no longer those that the reviewer saw.
    bool changedSinceNoted() const;
};

/// All findings in the report's order, then the notes whose findings were looked for and have gone.
std::vector<ReviewItem> reviewItemsOf(const Report& report, const Notes& notes);

/// What is not given stays as it is.
struct NoteEdit {
    std::optional<Mark> mark;
    std::optional<std::string> text;
};
/// Changes the items, and `notes` to match.
void editNotes(Notes& notes, const std::vector<ReviewItem*>& items, const NoteEdit& edit);

bool liesInTree(const fs::path& path, const Submission& submission);
/// Refuses a file inside the reviewed tree, where it would become part of the submission.
Result<> checkNotesPlace(const fs::path& file, const Submission& submission);
/// A file that does not exist yet holds no notes.
Result<Notes> loadNotes(const fs::path& file);
/// Keeps other editors out between loading and saving, until it is destroyed. It waits a few seconds for its turn.
Descriptor lockNotes(const fs::path& file);
/// Edits what the file holds now, which another window or command may have added to, and returns all of it.
/// If that fails, neither the file nor the items have changed.
Result<Notes> editNotesFile(const fs::path& file, const std::vector<ReviewItem*>& items, const NoteEdit& edit);
Result<> saveNotes(const fs::path& file, const Notes& notes);

} // namespace assay::submission
