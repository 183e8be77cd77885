// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/submission/report.h"
#include "core/submission/tree/tree.h"

#include <functional>
#include <span>

namespace assay::submission {

class Checker;
class FileCache;
struct PackedTree;

/// A check from outside this folder. It sees each result and may add warnings; any thread may call it.
using ExtraCheck = std::function<void(const ResultRecord& result, std::vector<Finding>& warnings)>;

/// What to check. The flags mean what those of MLCommons' checker mean.
struct CheckOptions {
    std::string round;  ///< Empty to detect it.
    fs::path rulesFile; ///< A round of the user's own.
    std::string submitter;
    std::string modelMappingFile = "model_mapping.json";
    std::vector<Scenario> scenariosToSkip;
    bool submissionExceptions = false;
    bool skipCompliance = false;
    bool skipPowerSession = false;
    bool skipEmptyFields = false;
    bool skipPowerDocuments = false;
    bool skipEmptyFiles = false;
    bool skipRootFiles = false;
    bool skipSampleOutputs = false;
    bool skipUnusedSystems = false;
    bool skipCalibration = false;
    bool skipDatasetSize = false;
    std::vector<ExtraCheck> extraChecks;
    WarningPolicy warnings;
    /// No plan or second check will follow, so what was read of a folder is freed as soon as it is checked.
    bool once = false;
};

/// A yes-or-no option, as the command line and the window both offer it.
template <typename Options>
struct Switch {
    const char* flag;
    const char* label;
    bool Options::* member;
};
std::span<const Switch<CheckOptions>> checkSwitches();
/// The options that leave a check out, as flags of the command line.
std::vector<std::string> skippedBy(const CheckOptions& options);

/// The part of a tree that is checked and fixed.
struct Scope {
    std::string division;  ///< Empty for all.
    std::string submitter; ///< Empty for all.
    /// Submitters' folders outside `division` to which a fix has moved results.
    std::set<std::string> reached;
    /// Below the submitter's folder, from "results" down to a scenario; empty for all. The whole submitter is still
    /// read, but reports leave out the rest, and fixes to the rest are not selected.
    std::string part;

    bool covers(std::string_view divisionName, std::string_view submitterName) const;
    bool isWholeTree() const { return division.empty() && submitter.empty(); }
};

/// An opened submission. It is a value that is cheap to copy and safe to share between threads.
struct Submission {
    fs::path folder; ///< What the user opened. It is tree.location() or lies below it.
    Tree tree;
    Scope scope;
    CheckOptions options;
    RoundPtr round; ///< Null if there are results but their seeds match no round: ask the user, and open again.
    bool roundDetected = false;
    /// What the user must be told about opening, such as that an interrupted fix was rolled back.
    std::vector<std::string> notices;
    std::shared_ptr<const PackedTree> archive; ///< Null for a folder.
    /// About members of the archive that the tree lacks. No copy of the tree has these faults.
    std::vector<Finding> archiveFindings;
    std::shared_ptr<FileCache> cache;
    std::shared_ptr<Checker> checker;
};

/// Lists the folder and detects its round. `folder` is the root, any folder inside it, or an archive. It first rolls
/// back a fix that was interrupted. With the cache of an earlier Submission, unchanged files are not read again.
Result<Submission> openSubmission(const fs::path& folder, const CheckOptions& options, Progress& progress,
                                  std::shared_ptr<FileCache> cache = nullptr);

/// The first path at which the disk no longer equals the submission's tree, if any. It lists but reads no file, so it
/// is cheap enough to poll.
Result<std::optional<std::string>> findChange(const Submission& submission, Progress& progress);

Result<Report> check(const Submission& submission, Progress& progress);

/// Whether skipSampleOutputs is probably wanted: sample images or videos are missing for every result that needs them,
/// as in a published repository.
bool looksPublished(const Report& report);

} // namespace assay::submission
