// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/plan.h"
#include "core/submission/runs/pile.h"

/// Copies loose runs to their places in a submission.
namespace assay::submission {

/// Where runs are to go. All are names of folders.
struct AddRequest {
    std::string division;  ///< Empty for the one that was opened, or else closed.
    std::string submitter; ///< May be empty if the tree leaves no doubt.
    std::string system;
    /// Both are for the runs that do not tell. Runs that tell another are left out.
    std::string model;
    std::optional<Scenario> scenario;
    /// Takes the place of a run that is there already, which is otherwise only offered.
    bool replace = false;
    /// One of a question's choices, by its id.
    std::map<std::string, std::string> answers;
};

/// What neither the files of some runs nor the request tell. Until it is answered, those runs are left out.
struct AddQuestion {
    enum class Topic { Model, Scenario };

    Topic topic = Topic::Model;
    std::string id;
    std::vector<std::string> runs; ///< Their folders, from the one that was given.
    std::vector<std::string> choices;

    /// "Which model is 07 a run of?"
    std::string text() const;
};

using RunPiles = std::vector<Pile>;

/// Whether a path may hold runs to add, and is not a submission, a part of one or an archive.
bool mayHoldLooseRuns(const fs::path& path);

/// Finds the runs in these folders, and judges all by the submission's round, or by their own if it has none yet. Fails
/// if a folder has no run.
Result<RunPiles> openPilesFor(const Submission& submission, const std::vector<fs::path>& folders, Progress& progress);

/// The system's folder under results/ that a request names. Fails if a name is absent or will not do for a folder.
Result<std::string> systemFolderFor(const Submission& submission, const AddRequest& request);

/// With those that the request has answers to. It reads no log.
Result<std::vector<AddQuestion>> questionsAbout(const Submission& submission, const RunPiles& piles,
                                                const AddRequest& request);

/// Touches nothing on disk. Its notes name each run that is left out. Fails if open questions leave no run to add.
Result<Plan> planAdd(const Submission& submission, const RunPiles& piles, const AddRequest& request,
                     const FixOptions& options, Progress& progress);

} // namespace assay::submission
