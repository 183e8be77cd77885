// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"
#include "core/submission/logs/run_log.h"

/// Runs that lie in any folder, outside a submission.
namespace assay::submission {

/// The parts of a result beside its compliance tests, which go by their own names.
namespace parts {
inline constexpr std::string_view performance = "performance";
inline constexpr std::string_view accuracy = "accuracy";
inline constexpr std::string_view power = "power";
inline constexpr std::string_view documents = "documents";
} // namespace parts

/// What is known of a loose run beyond its ResultRecord. Paths are those of the pile's tree.
struct LooseRun {
    std::string mode; ///< parts::performance, parts::accuracy, or a test's name.
    /// Holds the run's files. For a verified test, it is the one with the verify_*.txt.
    std::string folder;
    /// Holds LoadGen's logs, or the endpoints benchmark's output. A test may have none.
    std::optional<std::string> logFolder;
    /// Holds run_1/, ranging/ and power/, if the run was made in a power session.
    std::optional<std::string> powerFolder;
    std::string configFile; ///< Of an endpoints run, if it is there.
    /// Null if there is none that can be read. Of a run in progress, it is what has been written so far.
    std::shared_ptr<const RunLog> log;

    /// The benchmarks that the log allows, whatever the user has named. Several are usually twins such as X-99 and
    ///
    std::vector<std::string> candidates;
    /// Whose limits it was held to: its benchmark's, or those that all candidates share. Null if there are none.
    const Benchmark* judgedAs = nullptr;
    std::vector<const Rule*> notChecked;
    std::string whyNotChecked;

    /// It is still being written, and so was not judged: it has no findings, and its state is Incomplete.
    bool running = false;
    /// No valid performance run of the same benchmark and scenario is better.
    bool best = false;
};

/// The runs below one folder, in the shape of a checked submission so that the same pages and reports serve. Each of
/// the report's results is one run: its `run` is set, its `path` is relative to the folder (empty for the folder
/// itself), and the findings at exactly that path are its own. `benchmark` and `scenario` are empty where they cannot
/// be told.
struct Pile {
    Submission source; ///< Its tree is that of the folder, and its round is never null.
    Report report;
};

/// Finds every run below `folder`, and judges each alone by the rules of scope Run. Of `options`, those about the round
/// and about runs count. `benchmark` is that of all runs, or empty to tell it from each log. It changes nothing on
/// disk.
Result<Pile> openPile(const fs::path& folder, const CheckOptions& options, const std::string& benchmark,
                      Progress& progress, std::shared_ptr<FileCache> cache = nullptr);
/// The same, for a folder that is already listed.
Result<Pile> judgePile(Tree tree, const CheckOptions& options, const std::string& benchmark, Progress& progress,
                       std::shared_ptr<FileCache> cache = nullptr);

/// Whether what openSubmission() made of `folder` is no submission, so that it is worth a search for runs.
bool mayBePile(const fs::path& folder, const Result<Submission>& opened);

/// The first path at which the disk no longer equals the tree of a pile's source, if any.
Result<std::optional<std::string>> findChangeInPile(const Submission& source, Progress& progress);

/// The same for performance runs that compete: those of one benchmark and scenario or, where the benchmark is not
/// known, of datasets of one size. Empty for any other run.
std::string contestOf(const ResultRecord& record, const LooseRun& run);
/// Whether a run has an error. One that is still running has none.
bool isBad(const ResultRecord& run);
/// "resnet", "bert-99 or bert-99.9", or nothing.
std::string benchmarkText(const ResultRecord& run);
/// "accuracy.metric, accuracy.target. There is no accuracy.txt..."; empty if every check was made.
std::string notCheckedText(const LooseRun& run);
/// "12 runs: 9 valid, 2 failed, 1 running."
std::string verdictOfPile(const Report& report);

} // namespace assay::submission
