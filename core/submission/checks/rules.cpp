// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/rules.h"

#include <algorithm>

namespace assay::submission {
namespace {

using enum FaultKind;

constexpr Rule ruleTable[] = {
    {"tree.empty", Packaging, "The tree, a system, a model or (from v6.0) a submitter has no result.",
     "Add the results, or remove the folder.", "Both checkers pass a tree without results."},
    {"tree.stray", Packaging, "A file lies in a division, or one that is not .md or .pdf in the root.",
     "Move it into your submitter's folder, or out of the tree.", "", true},
    {"tree.layout", Packaging, "A submitter uses the layout of another round.",
     "Apply the fix that converts the layout."},
    {"upload.name", Packaging, "A name starts with a dot, holds a space or is __pycache__.", "Rename or remove it.", "",
     true},
    {"upload.size", Packaging, "A file is over the round's size limit.",
     "Remove it, and say in a README where it can be had.", "", true},
    {"upload.link", Packaging, "A link is broken, loops or leaves the tree; in v5.x also a link to a file.",
     "Replace the link with a copy of what it should point at, or remove it.",
     "Both checkers follow links out of the tree, which break on upload.", true},
    {"upload.empty-dir", Packaging, "A folder is empty.", "Remove it: git cannot hold an empty folder.", "", true},
    {"submitter.calibration", Packaging, "A closed or network submitter has no calibration.md.",
     "Describe your calibration and quantisation in documentation/calibration.md.", "", true},
    {"submitter.code", Packaging, "The source code's folder is absent.", "Add the code that produced the results."},
    {"system.unused", Packaging, "A system is described, or has settings, but has no results.",
     "Remove it, or give it the name of its folder under results/.", "", true},
    {"system.missing", Packaging, "A system has results but no description.",
     "Add the description, named exactly as the system's folder under results/."},
    {"system.field", Packaging, "A field of a system's description is absent, empty or wrong.",
     "Correct the field in the system's description."},
    {"model.unknown", Packaging, "A model's folder names no benchmark of this round and system type.",
     "Rename the folder to the benchmark that was run."},
    {"model.scenarios", Closed, "A model lacks a required scenario, or has one that is not allowed.",
     "Run the missing scenario, or submit this model in the open division."},
    {"model.endpoints", Run, "An endpoints result is given for a benchmark that needs LoadGen.",
     "Run this benchmark with LoadGen."},
    {"scenario.name", Packaging, "A scenario's folder has neither the usual spelling nor lower case.",
     "Rename the folder."},
    {"scenario.twin", Packaging, "Two scenario folders differ only in letter case.",
     "Keep the measured result and remove the other.", "Both checkers report the scenario twice."},
    {"scenario.leftover", Review, "Settings or compliance tests lie there for a result that does not.",
     "Remove the folder, unless its result was left out by mistake."},
    {"file.missing", Packaging, "A required file is absent, or README.md or user.conf is empty.",
     "Copy it from the run that produced this result.", "The v6 checker does not ask for the summary logs."},
    {"file.unexpected", Packaging,
     "A folder of logs holds a file that no check asks for. With power, and where compliance tests are compared, it "
     "is an error in every round.",
     "Move it out of this folder.", "", true},
    {"file.unreadable", Packaging, "A needed file cannot be read or parsed.",
     "Copy the file again from where it was made."},
    {"file.encoding", Packaging, "A file is not plain UTF-8, so MLCommons' checker cannot read it.",
     "Save it as UTF-8 without a byte-order mark."},
    {"measurement.file", Packaging, "The measurement file is absent or has another round's name.",
     "Add the file that describes the weights and data types of this run."},
    {"measurement.field", Packaging, "A field of the measurement file is absent or empty.",
     "Fill in the field; write \"none\" where nothing applies."},
    {"perf.validity", Run, "LoadGen did not call the run VALID, or the log lacks the result.",
     "Follow the recommendation in mlperf_log_summary.txt and run again.", "The v6 checker passes INVALID runs."},
    {"perf.loadgen-error", Run, "The performance log has an error line.", "Remove the cause and run again.",
     "The v6 checker ignores errors unless --submission-exceptions is given."},
    {"perf.seeds", Run, "A random seed is not the round's.", "Run again with the LoadGen of this round."},
    {"perf.sample-count", Run, "Too few samples were loaded for the performance run.",
     "Raise the performance sample count of your query sample library and run again."},
    {"perf.duration", Run, "The run was set to be too short.", "Remove min_duration from user.conf and run again."},
    {"perf.query-count", Run, "An Offline run has too few queries or samples. From v6.0, samples bind only in closed.",
     "Raise target_qps or min_query_count in user.conf and run again."},
    {"perf.early-stopping", Run, "The run had too few queries to estimate its latency.",
     "Run for longer, or in Server lower the target QPS."},
    {"perf.latency", Run, "A Server run was held to a looser latency than the benchmark's.",
     "Remove target_latency from user.conf and run again."},
    {"perf.token-latency", Run, "Token latencies were not measured, or are not below the scenario's limits.",
     "Lower the target QPS and run again.", "The v6 checker holds Interactive runs to the Server limits."},
    {"perf.equal-issue", Run, "Equal issue mode was off. From v6.0 it binds only in closed.",
     "Set sample_concatenate_permutation = 1 and run again.", "The v6 checker never asks for it."},
    {"perf.scenario", Run, "The log is of another scenario, from which this one cannot be inferred.",
     "Run this scenario, or move the logs to the folder of the scenario that was run."},
    {"perf.network", Run, "A network system's log does not name a network SUT.",
     "Put \"Network SUT\" in the name that the system reports, and run again."},
    {"accuracy.metric", Packaging, "A metric cannot be read from accuracy.txt.",
     "Write accuracy.txt with the benchmark's own accuracy script, unchanged.",
     "In open, the v6 checker passes a result without any accuracy."},
    {"accuracy.target", Closed, "A metric is outside the benchmark's limits.",
     "Improve the model's accuracy and run again, or submit in the open division.",
     "The v6 checker compares the score of only one endpoints benchmark."},
    {"accuracy.truncation", Packaging, "The accuracy log is not truncated, or accuracy.txt lacks its hash.",
     "Apply the fix that hashes and truncates the log, and keep the whole log for audits."},
    {"accuracy.coverage", Run, "The accuracy run did not cover the whole dataset.",
     "Run the accuracy test on the whole dataset.", "The v5 checker does not look."},
    {"accuracy.loadgen-error", Run, "The accuracy log has an error line.",
     "Remove the cause and run the accuracy test again."},
    {"accuracy.samples", Packaging, "A required sample image or video is absent.",
     "Copy the samples that the accuracy script wrote. Published repositories omit them: check those with "
     "--skip-extra-accuracy-files-check."},
    {"compliance.missing", Closed, "A compliance test, or one of its files, is absent.",
     "Run the test and its run_verification.py, or submit in the open division."},
    {"compliance.failed", Closed, "A compliance test did not pass.",
     "Find out why the test fails and run it again, or submit in the open division."},
    {"compliance.run", Closed, "The performance run of TEST01 or TEST04 breaks a perf rule.",
     "Run the test again with the settings of the performance run.", "The v6 checker passes INVALID runs."},
    {"power.files", Power, "A file of the power measurement is absent, or one too many.",
     "Copy the whole output of the power session, or submit the result without power."},
    {"power.samples", Power, "No power sample falls in the run's window.",
     "Set both machines' clocks to UTC and measure again, or submit the result without power."},
    {"power.session", Power,
     "The power session fails a check of its sources, meter, identifiers, timing, messages, checksums or meter log.",
     "Measure again with MLCommons' unchanged power tools, or submit the result without power."},
    {"review.mode", Review, "A log was made in another test mode than its folder suggests.",
     "See whether the logs of two runs were swapped."},
    {"review.audit-settings", Review, "A compliance run lacks its audit settings, or the performance run has them.",
     "See whether audit.config was in the working folder for the test, and only then."},
    {"review.verify-score", Review, "verify_performance.txt cites another score than the performance log gives.",
     "If the performance run was repeated, run the test's verification again."},
    {"review.foreign-run", Review, "A compliance log has the dataset size of something else.",
     "See whether it is the log of another benchmark."},
    {"review.summary", Review, "The summary and the detail log disagree on validity.",
     "See whether the two files come from one run."},
    {"review.shared-log", Review, "Two systems have the same performance log.",
     "See whether the run was copied to the wrong system."},
    {"review.outlier", Review, "Offline throughput per accelerator is far from that of comparable results.",
     "See whether the run's settings and the system's accelerator count are right."},
};

} // namespace

std::span<const Rule> allRules()
{
    return ruleTable;
}

const Rule& ruleNamed(std::string_view id)
{
    const auto* found = std::ranges::find(ruleTable, id, &Rule::id);
    if (found == std::end(ruleTable)) {
        throw std::logic_error(fmt::format("there is no rule {}", id));
    }
    return *found;
}

std::string_view nameOf(FaultKind kind)
{
    constexpr std::array kindNames{"run", "closed", "power", "packaging", "warning"};
    return kindNames.at(static_cast<std::size_t>(kind));
}

} // namespace assay::submission
