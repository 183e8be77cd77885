// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/adding/sorting.h"
#include "core/submission/checks/checker.h"
#include "core/submission/checks/wording.h"
#include "core/submission/location.h"

namespace assay::submission {
namespace {

std::string divisionFor(const Submission& submission, const AddRequest& request)
{
    const std::string& opened = submission.scope.division;
    if (request.division.empty()) {
        return opened.empty() ? "closed" : opened;
    }
    std::string division = lowerCase(request.division);
    if (!isDivision(division)) {
        throwFailure("{} is not a division. They are closed, network and open.", request.division);
    }
    if (!opened.empty() && opened != division) {
        throwFailure("Only {} is open. To add runs to {}, open the folder that holds it.", opened, division);
    }
    return division;
}

std::string submitterFor(const Submission& submission, const AddRequest& request)
{
    const std::string& opened = submission.scope.submitter;
    if (!opened.empty() && !request.submitter.empty() && opened != request.submitter) {
        throwFailure("Only the folders of {} are open, and not those of {}.", opened, request.submitter);
    }
    if (!opened.empty() || !request.submitter.empty()) {
        return opened.empty() ? request.submitter : opened;
    }
    std::set<std::string> all;
    std::set<std::string> owners;
    for (const Entry& submitter : submittersOf(submission.tree, {})) {
        all.emplace(submitter.name());
        if (!request.system.empty() && (submitter / "results" / request.system).isFolder()) {
            owners.emplace(submitter.name());
        }
    }
    if (owners.size() == 1 || all.size() == 1) {
        return *(owners.size() == 1 ? owners : all).begin();
    }
    throwFailure("Name the submitter: {}.",
                 all.empty() ? "the tree has none yet" : "the tree has " + fewOf({all.begin(), all.end()}));
}

/// The mistake of naming the runs where the submission belongs would put a submission among them.
void refuseRunsAsTree(const Submission& submission, const Pile& pile)
{
    const Entry root(submission.tree);
    const bool isNew = std::ranges::none_of(divisions, [&](std::string_view name) { return (root / name).exists(); });
    if (isNew && (pile.source.tree.location() == submission.tree.location() || (root / names::detailLog).exists())) {
        throwFailure("{} holds runs, and no submission. Choose another folder for the submission.",
                     submission.tree.location().string());
    }
}

} // namespace

bool liesAmongResults(const fs::path& folder, const fs::path& root)
{
    const std::string path = folder.lexically_relative(root).string();
    return isDivision(leadingNames(path, 1)) && std::ranges::count(areas, lastName(leadingNames(path, 3))) > 0;
}

bool mayHoldLooseRuns(const fs::path& path)
{
    std::error_code error;
    const auto location = locate(path);
    if (!location || location->packed) {
        return path.filename().string().starts_with("mlperf_log_");
    }
    const auto isThere = [&](std::string_view name) { return fs::is_directory(location->root / name, error); };
    const std::string inTree = location->folder.lexically_relative(location->root).string();
    return std::ranges::none_of(divisions, isThere) ||
           (leadingNames(inTree, 2) != inTree && !liesAmongResults(location->folder, location->root));
}

std::string childFolder(const Entry& parent, const std::string& name, std::string_view what)
{
    if (name.empty()) {
        throwFailure("Name the {}.", what);
    }
    const std::vector<Entry> folders = parent.folders();
    auto known = std::ranges::find(folders, name, &Entry::name);
    if (known == folders.end()) {
        known = std::ranges::find_if(folders, [&](const Entry& each) { return equalsIgnoringCase(each.name(), name); });
    }
    if (known != folders.end()) {
        return known->path();
    }
    constexpr std::size_t longestName = 200; // Leaves room for the endings of the files that are named after it.
    const auto isUnfit = [](unsigned char letter) { return letter <= ' ' || letter == '/' || letter == '\\'; };
    if (name.starts_with('.') || name.size() > longestName || std::ranges::any_of(name, isUnfit)) {
        throwFailure("\"{}\" will not do for a {}. It names a folder, so it may have no space or slash, no dot at its "
                     "start, and at most {} letters.",
                     excerpt(name, 60), what, longestName);
    }
    return joinPath(parent.path(), name);
}

Result<std::string> systemFolderFor(const Submission& submission, const AddRequest& request)
{
    return guarded([&] {
        const Entry root(submission.tree);
        const std::string name = submitterFor(submission, request);
        const std::string submitter = childFolder(root / divisionFor(submission, request), name, "submitter");
        if (!submission.scope.submitter.empty() && lastName(submitter) != name) {
            throwFailure("The tree spells that submitter {}.", lastName(submitter));
        }
        return childFolder(root / submitter / "results", request.system, "system");
    });
}

Result<RunPiles> openPilesFor(const Submission& submission, const std::vector<fs::path>& folders, Progress& progress)
{
    return guarded([&] {
        CheckOptions options = submission.options;
        options.scenariosToSkip.clear();
        if (submission.round && options.rulesFile.empty()) {
            options.round = submission.round->name;
        }
        RunPiles piles;
        for (const fs::path& folder : folders) {
            const Pile& pile = piles.emplace_back(orThrow(openPile(folder, options, "", progress, submission.cache)));
            if (pile.report.results.empty()) {
                throwFailure("There is no run in {}. A run is a folder with LoadGen's {}, or with the endpoints "
                             "benchmark's {}.",
                             folder.string(), names::detailLog, names::endpointsSummary);
            }
            refuseRunsAsTree(submission, pile);
        }
        if (submission.round) {
            return piles;
        }
        const auto told = std::ranges::find_if(piles, [](const Pile& pile) { return pile.source.roundDetected; });
        if (told == piles.end()) {
            throwFailure("Neither the tree nor the runs have the seeds of a round that Assay knows. Name the round.");
        }
        options.round = told->source.round->name;
        for (Pile& pile : piles) {
            pile = orThrow(judgePile(pile.source.tree, options, "", progress, submission.cache));
        }
        return piles;
    });
}

Submission withRoundOf(Submission submission, const RunPiles& piles)
{
    if (piles.empty()) {
        throwFailure("Name a folder of runs.");
    }
    if (!submission.round) {
        submission.round = piles.front().source.round;
        submission.options.round = submission.round->name;
        submission.checker = std::make_shared<Checker>(submission.round, submission.options, submission.cache);
    }
    return submission;
}

} // namespace assay::submission
