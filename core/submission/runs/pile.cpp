// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/runs/pile.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/submission/checks/checker.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/packed_tree.h"
#include "core/submission/part.h"
#include "core/submission/round_detection.h"
#include "core/submission/runs/judge_run.h"
#include "core/submission/runs/recognise.h"
#include "core/submission/tree/archive_reader.h"
#include "core/submission/tree/scan.h"

namespace assay::submission {
namespace {

bool isFileOfRun(const fs::path& path)
{
    std::error_code error;
    const std::string name = path.filename().string();
    return (name.starts_with("mlperf_log_") || name == names::endpointsSummary) && fs::is_regular_file(path, error);
}

void chooseRound(Submission& source, const std::vector<FoundRun>& runs)
{
    std::vector<RoundPtr> votes;
    votes.reserve(runs.size());
    for (const FoundRun& found : runs) {
        votes.push_back(found.run.log ? roundOfSeeds(*found.run.log, builtInRounds()) : nullptr);
    }
    source.round = roundWithMostVotes(votes);
    source.roundDetected = source.round != nullptr;
    if (!source.round) {
        source.round = builtInRounds().back();
        if (std::ranges::any_of(runs, [](const FoundRun& found) { return found.run.log && !found.run.running; })) {
            source.notices.push_back(fmt::format(
                "No log has the seeds of a round that Assay knows, so the runs were judged by the newest, {}.",
                source.round->name));
        }
    }
}

const Benchmark* benchmarkNamedByUser(const Round& round, const std::string& name)
{
    const Benchmark* named = name.empty() ? nullptr : round.benchmarkFor(lowerCase(name), {});
    if (named == nullptr && !name.empty()) {
        std::vector<std::string> known;
        std::ranges::transform(round.benchmarks, std::back_inserter(known),
                               [](const auto& each) { return each.first; });
        throwFailure("{} is not a benchmark of {}. The nearest name is {}.", name, round.name,
                     nearestName(name, known));
    }
    return named;
}

void markBestRuns(std::vector<FoundRun>& runs)
{
    std::map<std::string, FoundRun*> best;
    for (FoundRun& found : runs) {
        const ResultRecord& record = found.record;
        if (const std::string contest = contestOf(record, found.run);
            record.valid && record.value && !contest.empty()) {
            FoundRun*& holder = best[contest];
            if (holder == nullptr || (isLatency(*record.scenario) ? record.value < holder->record.value
                                                                  : record.value > holder->record.value)) {
                holder = &found;
            }
        }
    }
    for (const auto& [key, found] : best) {
        found->run.best = true;
    }
}

Pile makePile(Submission source, const std::string& benchmark, Progress& progress)
{
    source.round = roundAskedFor(source.options);
    std::vector<FoundRun> runs = findRuns(source.tree);
    const auto forEachRun = [&](std::string stage, const auto& work) {
        progress.begin(std::move(stage), runs.size());
        parallelFor(runs.size(), [&](std::size_t index) {
            progress.stopIfCancelled();
            work(index);
            progress.advance();
        });
    };
    forEachRun("Reading logs", [&](std::size_t index) { readRun(source.tree, *source.cache, runs[index]); });
    if (!source.round) {
        chooseRound(source, runs);
    }
    const Benchmark* named = runs.empty() ? nullptr : benchmarkNamedByUser(*source.round, benchmark);
    std::vector<std::vector<Finding>> findings(runs.size());
    forEachRun("Judging runs", [&](std::size_t index) {
        recogniseRun(source, named, runs[index]);
        findings[index] = judgeRun(source, runs[index]);
    });
    markBestRuns(runs);

    Report report{.round = source.round->name, .skipped = skippedBy(source.options)};
    report.results.reserve(runs.size());
    for (std::size_t index = 0; index < runs.size(); ++index) {
        runs[index].record.run = std::make_shared<LooseRun>(std::move(runs[index].run));
        report.results.push_back(std::move(runs[index].record));
        std::ranges::move(findings[index], std::back_inserter(report.findings));
    }
    return {std::move(source), std::move(report)};
}

} // namespace

Result<Pile> judgePile(Tree tree, const CheckOptions& options, const std::string& benchmark, Progress& progress,
                       std::shared_ptr<FileCache> cache)
{
    Submission source{.folder = tree.location(),
                      .tree = std::move(tree),
                      .options = options,
                      .cache = cache ? std::move(cache) : std::make_shared<FileCache>()};
    return guarded([&] { return makePile(std::move(source), benchmark, progress); });
}

Result<Pile> openPile(const fs::path& folder, const CheckOptions& options, const std::string& benchmark,
                      Progress& progress, std::shared_ptr<FileCache> cache)
{
    std::error_code error;
    fs::path location = fs::canonical(folder, error);
    if (error) {
        return fail("Cannot open the folder {}: {}.", folder.string(), error.message());
    }
    if (isFileOfRun(location)) {
        location = location.parent_path();
    }
    if (isArchive(location)) {
        return guarded([&] {
            const auto archive = std::make_shared<PackedTree>(orThrow(openPackedTree(location, progress)));
            Pile pile =
                orThrow(judgePile(Tree(location, archive->whole), options, benchmark, progress, std::move(cache)));
            pile.source.archive = archive;
            pile.source.notices.insert(pile.source.notices.end(), archive->notices.begin(), archive->notices.end());
            for (const Finding& refused : archive->refused) {
                pile.source.notices.push_back(fmt::format("{} It is {}.", refused.message, refused.found));
            }
            return pile;
        });
    }
    progress.begin("Listing files");
    return scanTree(location, {}, progress).and_then([&](Tree tree) {
        return judgePile(std::move(tree), options, benchmark, progress, std::move(cache));
    });
}

bool mayBePile(const fs::path& folder, const Result<Submission>& opened)
{
    if (!opened) {
        return isFileOfRun(folder);
    }
    if (liesBesideResults(*opened)) {
        return true;
    }
    // A harness may well sort its logs into a folder named closed.
    return std::ranges::none_of(submittersOf(opened->tree, opened->scope), [](const Entry& submitter) {
        return (submitter / "results").isFolder() || (submitter / "systems").isFolder();
    });
}

Result<std::optional<std::string>> findChangeInPile(const Submission& source, Progress& progress)
{
    if (source.archive) {
        return findChange(source, progress);
    }
    return scanTree(source.tree.location(), {}, progress).map([&](const Tree& now) {
        return firstDifference(source.tree.root(), now.root(), "");
    });
}

std::string contestOf(const ResultRecord& record, const LooseRun& run)
{
    if (run.mode != parts::performance || !record.scenario) {
        return {};
    }
    const std::uint64_t samples = run.log ? run.log->whole("qsl_reported_total_count").value_or(0) : 0;
    return fmt::format("{}/{}", run.judgedAs != nullptr ? run.judgedAs->name : std::to_string(samples),
                       nameOf(*record.scenario));
}

bool isBad(const ResultRecord& run)
{
    return !run.valid && !run.run->running;
}

std::string benchmarkText(const ResultRecord& run)
{
    return run.benchmark.empty() ? join(run.run->candidates, " or ") : run.benchmark;
}

std::string notCheckedText(const LooseRun& run)
{
    std::vector<std::string> ids;
    std::ranges::transform(run.notChecked, std::back_inserter(ids),
                           [](const Rule* rule) { return std::string(rule->id); });
    return ids.empty() ? "" : fmt::format("{}. {}", join(ids, ", "), run.whyNotChecked);
}

std::string verdictOfPile(const Report& report)
{
    Tally tally;
    for (const ResultRecord& record : report.results) {
        if (!record.run->running) {
            tally.add(record);
        }
    }
    const std::size_t running = report.results.size() - tally.valid - tally.invalid;
    std::vector<std::string> counts{counted(tally.valid, "valid", "valid"), invalidCountsOf(tally),
                                    running > 0 ? counted(running, "running", "running") : ""};
    std::erase(counts, "");
    return fmt::format("{}: {}.", counted(report.results.size(), "run"), join(counts, ", "));
}

} // namespace assay::submission
