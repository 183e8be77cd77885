// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/recovery.h"
#include "core/submission/checks/checker.h"
#include "core/submission/location.h"
#include "core/submission/packed_tree.h"
#include "core/submission/part.h"
#include "core/submission/round_detection.h"
#include "core/submission/tree/scan.h"
#include "core/submission/warning_policy.h"

namespace assay::submission {

Result<Submission> openSubmission(const fs::path& folder, const CheckOptions& options, Progress& progress,
                                  std::shared_ptr<FileCache> cache)
{
    return guarded([&] {
        const Location location = orThrow(locate(folder));
        Submission submission{.folder = location.folder, .scope = location.scope, .options = options};
        Scope& scope = submission.scope;
        if (!options.submitter.empty()) {
            if (!scope.submitter.empty() && scope.submitter != options.submitter) {
                throwFailure("{} is the folder of {}, not of {}.", folder.string(), scope.submitter, options.submitter);
            }
            scope.submitter = options.submitter;
        }
        submission.round = roundAskedFor(options);
        requireSoundPolicy(options, submission.round.get());
        if (location.packed) {
            submission.archive = std::make_shared<PackedTree>(orThrow(openPackedTree(location.root, progress)));
            submission.tree = submission.archive->tree;
            submission.archiveFindings = submission.archive->refused;
            submission.notices = submission.archive->notices;
        } else {
            submission.notices = orThrow(recoverInterruptedFix(location.root));
            submission.tree = orThrow(scanScope(location.root, scope, progress));
        }
        if (liesBesideResults(submission)) {
            submission.notices.push_back(fmt::format("{} belongs to no single result, so all of {}/{} was opened.",
                                                     location.folder.filename().string(), scope.division,
                                                     scope.submitter));
        }
        submission.cache = cache ? std::move(cache) : std::make_shared<FileCache>();
        if (!submission.round) {
            std::vector<Entry> results;
            for (const Entry& submitter : submittersOf(submission.tree, scope)) {
                std::ranges::move(scenarioFolders(submitter), std::back_inserter(results));
            }
            submission.round = detectRound(results, *submission.cache, progress);
            submission.roundDetected = submission.round != nullptr;
        }
        if (submission.round) {
            submission.checker = std::make_shared<Checker>(submission.round, options, submission.cache);
        }
        return submission;
    });
}

Result<std::optional<std::string>> findChange(const Submission& submission, Progress& progress)
{
    if (submission.archive) {
        return submission.archive->changed() ? std::optional(submission.folder.filename().string()) : std::nullopt;
    }
    return scanScope(submission.tree.location(), submission.scope, progress).map([&](const Tree& now) {
        // The journal comes and goes, and above an opened division lie files that are none of our business.
        const auto relevant = [&](const Tree& tree) {
            std::vector<Node::Child> children = tree.root()->children;
            std::erase_if(children, [&](const Node::Child& child) {
                return child.name == journalFolderName ||
                       (!submission.scope.division.empty() && !isDivision(child.name));
            });
            return Node::folder(std::move(children));
        };
        return firstDifference(relevant(submission.tree), relevant(now), "");
    });
}

} // namespace assay::submission
