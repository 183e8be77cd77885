// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/example/submission_builder.h"
#include "tests/support/scratch.h"
#include "tests/ui/support/drive.h"
#include "ui/submission/submission_workspace.h"

namespace assay::test {

inline const std::string edgeModel = "closed/Acme/results/box/resnet50";
inline const std::string llamaModel = "closed/Acme/results/rack/llama2-70b-99";
inline const std::string whisperResult = "closed/Acme/results/rack/whisper/Offline";
inline const std::string performanceLog = "/performance/run_1/mlperf_log_detail.txt";

/// A tree that passes: resnet50 on an edge system; llama2-70b-99, with power, and whisper in a datacenter.
example::SubmissionBuilder soundSubmission();
/// The same, with an invalid Offline run of resnet50, which can be inferred, and whisper without TEST01, which can
/// move.
example::SubmissionBuilder faultySubmission();

/// Each file below a folder with its bytes, and each folder.
std::map<std::string, std::string> contentsOf(const fs::path& folder);

/// A window with the Submission workspace. Every model in it is checked as it changes.
class SubmissionWindow : public TestWindow {
public:
    /// Opens `folder` by a drop, unless it is empty.
    explicit SubmissionWindow(const fs::path& folder = {});

    ui::submission::SubmissionWorkspace& workspace() const;
    QAbstractItemView& view(std::string_view name) const { return test::find<QAbstractItemView>(*this, name); }
    std::string rows(std::string_view viewName) const { return modelText(*view(viewName).model()); }
    /// The text of the card with this name.
    std::string card(std::string_view name) const;
    std::string text() const { return visibleText(*this); }
    bool isEnabled(std::string_view button) const;

    void filter(std::string_view name, std::string_view words) const;
    /// Clicks the checkbox of a fix.
    void toggleFix(std::string_view title) const;
    /// Lets the window look at the disk, and waits for what follows.
    void noticeChanges() const;
};

/// A submission on disk, in a folder whose name is awkward.
class SubmissionOnDisk : public Scratch {
public:
    explicit SubmissionOnDisk(const example::SubmissionBuilder& builder) { orThrow(builder.writeTo(root())); }

    fs::path root() const { return path() / "mön dossier 提出"; }
};

} // namespace assay::test
