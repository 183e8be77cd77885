// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/apply.h"
#include "ui/submission/outline.h"

namespace assay::ui::submissions {

/// What the user has asked to have checked.
struct Request {
    fs::path folder;
    submission::CheckOptions options;
    fs::path thresholdsFile;
    bool example = false;

    QString title() const;
};

/// A checked submission, with all that the window shows of it. It is built in the background and never changes.
struct Inspection {
    Request request;
    submission::Submission submission;
    Report report;
    /// Null while the user has yet to name the round, and so nothing has been checked.
    std::unique_ptr<const Outline> outline;
    std::optional<submission::UndoInfo> undo;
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
using InspectionPtr = std::shared_ptr<const Inspection>;

/// With the `cache` of an earlier inspection, files that have not changed are not read again. Throws a Failure.
InspectionPtr inspect(const Request& request, Progress& progress,
                      std::shared_ptr<submission::FileCache> cache = nullptr);

/// The outline of an inspection, which keeps the inspection alive. Null if either is.
std::shared_ptr<const Outline> outlineOf(const InspectionPtr& inspection);

/// The first file that differs from what was inspected, if any. Throws a Failure.
std::optional<std::string> findChange(const Inspection& inspection, Progress& progress);

/// A plan, with what the window shows of it.
struct Preview {
    Preview(submission::Plan made, const QString& title);

    submission::Plan plan;
    Outline outline;
    /// The plan's notes, in the form in which they are listed beside the errors that remain.
    std::vector<Finding> notes;
};
using PreviewPtr = std::shared_ptr<const Preview>;

/// Throws a Failure.
PreviewPtr previewFixes(const Inspection& inspection, const submission::FixOptions& options, Progress& progress);

} // namespace assay::ui::submissions
