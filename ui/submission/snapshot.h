// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/apply.h"
#include "core/submission/owed.h"
#include "ui/submission/outline.h"

namespace assay::ui::submission {

/// What the user has asked to have checked.
struct Request {
    fs::path folder;
    CheckOptions options;
    fs::path thresholdsFile;
    bool example = false;
    std::string benchmark; ///< Of all runs of a pile; empty to have each log tell.

    QString title() const;
};

/// A checked submission, with all that the window shows of it. It is built in the background and never changes.
struct Snapshot {
    Request request;
    Submission submission;
    Report report;
    /// The folder holds loose runs and no submission. The two members above are then those of a Pile.
    bool isPile = false;
    /// Set for a folder that is no submission and holds no run yet, so that its first run is noticed.
    std::optional<Submission> emptyPile;
    Owed owed;
    /// Null for a pile, and while the user has yet to name the round, and so nothing has been checked.
    std::unique_ptr<const Outline> outline;
    std::optional<UndoInfo> undo;
    /// Those of the submission, and why its undo data cannot be read.
    std::vector<std::string> notices;
    /// Empty without a thresholds file.
    std::string thresholdsSummary;
    bool looksPublished = false;
    /// The rules and thresholds files, as they were.
    std::map<fs::path, FileStamp> settingsFiles;

    /// Where to offer to save something: beside the tree, since a file within it would be part of the submission.
    QString suggestedPath(const QString& name) const;
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// With the `cache` of an earlier snapshot, files that have not changed are not read again. Throws a Failure.
SnapshotPtr takeSnapshot(const Request& request, Progress& progress, std::shared_ptr<FileCache> cache = nullptr);

/// The outline of a snapshot, which keeps the snapshot alive. Null if either is.
std::shared_ptr<const Outline> outlineOf(const SnapshotPtr& snapshot);

/// The first file that differs from the snapshot, if any. Throws a Failure.
std::optional<std::string> findChange(const Snapshot& snapshot, Progress& progress);

/// A plan, with what the window shows of it.
struct Preview {
    Preview(Plan made, const QString& title);

    Plan plan;
    Outline outline;
    /// The plan's notes, in the form in which they are listed beside the errors that remain.
    std::vector<Finding> notes;
};
using PreviewPtr = std::shared_ptr<const Preview>;

PreviewPtr previewOf(const Snapshot& snapshot, Plan plan);

} // namespace assay::ui::submission
