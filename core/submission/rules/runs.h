// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/rules/rule.h"

/// The performance, accuracy, compliance and power runs of a result.
namespace assay::submission::rules {

inline const Rule perfValidity{.id = "perf.validity",
                               .scope = RuleScope::Run,
                               .kind = FaultKind::Run,
                               .state = ResultState::Failed,
                               .description = "LoadGen did not call the run VALID, or the log gives no result above 0.",
                               .advice = "Follow the recommendation in mlperf_log_summary.txt and run again.",
                               .stricter = "The v6 checker passes INVALID runs."};

inline const Rule perfLoadgenError{.id = "perf.loadgen-error",
                                   .scope = RuleScope::Run,
                                   .kind = FaultKind::Run,
                                   .state = ResultState::Failed,
                                   .description = "The performance log has an error line.",
                                   .advice = "Remove the cause and run again.",
                                   .stricter =
                                       "The v6 checker ignores errors unless --submission-exceptions is given."};

inline const Rule perfSeeds{.id = "perf.seeds",
                            .scope = RuleScope::Run,
                            .kind = FaultKind::Run,
                            .state = ResultState::Failed,
                            .description = "A random seed is not the round's.",
                            .advice = "Run again with the LoadGen of this round."};

inline const Rule perfSampleCount{.id = "perf.sample-count",
                                  .scope = RuleScope::Run,
                                  .kind = FaultKind::Run,
                                  .state = ResultState::Failed,
                                  .description = "Too few samples were loaded for the performance run.",
                                  .advice =
                                      "Raise the performance sample count of your query sample library and run again."};

inline const Rule perfDuration{.id = "perf.duration",
                               .scope = RuleScope::Run,
                               .kind = FaultKind::Run,
                               .state = ResultState::Failed,
                               .description = "The run was set to be too short.",
                               .advice = "Remove min_duration from user.conf and run again."};

inline const Rule perfQueryCount{
    .id = "perf.query-count",
    .scope = RuleScope::Run,
    .kind = FaultKind::Run,
    .state = ResultState::Failed,
    .description = "An Offline run has too few queries or samples. From v6.0, samples bind only in closed.",
    .advice = "Raise target_qps or min_query_count in user.conf and run again."};

inline const Rule perfEarlyStopping{.id = "perf.early-stopping",
                                    .scope = RuleScope::Run,
                                    .kind = FaultKind::Run,
                                    .state = ResultState::Failed,
                                    .description = "The run had too few queries to estimate its latency.",
                                    .advice = "Run for longer, or in Server lower the target QPS."};

inline const Rule perfLatency{.id = "perf.latency",
                              .scope = RuleScope::Run,
                              .kind = FaultKind::Run,
                              .state = ResultState::Failed,
                              .description = "A Server run was held to a looser latency than the benchmark's.",
                              .advice = "Remove target_latency from user.conf and run again."};

inline const Rule perfTokenLatency{.id = "perf.token-latency",
                                   .scope = RuleScope::Run,
                                   .kind = FaultKind::Run,
                                   .state = ResultState::Failed,
                                   .description =
                                       "Token latencies were not measured, or are not below the scenario's limits.",
                                   .advice = "Lower the target QPS and run again.",
                                   .stricter = "The v6 checker holds Interactive runs to the Server limits."};

inline const Rule perfEqualIssue{.id = "perf.equal-issue",
                                 .scope = RuleScope::Run,
                                 .kind = FaultKind::Run,
                                 .state = ResultState::Failed,
                                 .description = "Equal issue mode was off. From v6.0 it binds only in closed.",
                                 .advice = "Set sample_concatenate_permutation = 1 and run again.",
                                 .stricter = "The v6 checker never asks for it."};

inline const Rule perfScenario{.id = "perf.scenario",
                               .scope = RuleScope::Result,
                               .kind = FaultKind::Run,
                               .state = ResultState::Failed,
                               .description = "The log is of another scenario, from which this one cannot be inferred.",
                               .advice =
                                   "Run this scenario, or move the logs to the folder of the scenario that was run.",
                               .stricter = "The v5 checker passes a log of nearly any scenario."};

inline const Rule perfNetwork{.id = "perf.network",
                              .scope = RuleScope::Result,
                              .kind = FaultKind::Run,
                              .state = ResultState::Failed,
                              .description = "A network system's log does not name a network SUT.",
                              .advice = "Put \"Network SUT\" in the name that the system reports, and run again."};

inline const Rule accuracyMetric{.id = "accuracy.metric",
                                 .scope = RuleScope::Run,
                                 .kind = FaultKind::Packaging,
                                 .description = "A metric cannot be read from accuracy.txt.",
                                 .advice = "Write accuracy.txt with the benchmark's own accuracy script, unchanged.",
                                 .stricter = "In open, the v6 checker passes a result without any accuracy."};

inline const Rule accuracyTarget{.id = "accuracy.target",
                                 .scope = RuleScope::Run,
                                 .kind = FaultKind::Closed,
                                 .state = ResultState::Failed,
                                 .description = "A metric is outside the benchmark's limits.",
                                 .advice =
                                     "Improve the model's accuracy and run again, or submit in the open division.",
                                 .stricter = "The v6 checker compares the score of only one endpoints benchmark."};

inline const Rule accuracyTruncation{
    .id = "accuracy.truncation",
    .scope = RuleScope::Result,
    .kind = FaultKind::Packaging,
    .description = "The accuracy log is not truncated, or accuracy.txt lacks its hash.",
    .advice = "Apply the fix that hashes and truncates the log, and keep the whole log for audits."};

inline const Rule accuracyCoverage{.id = "accuracy.coverage",
                                   .scope = RuleScope::Run,
                                   .kind = FaultKind::Run,
                                   .state = ResultState::Failed,
                                   .description = "The accuracy run did not cover the whole dataset.",
                                   .advice = "Run the accuracy test on the whole dataset.",
                                   .stricter = "The v5 checker does not look."};

inline const Rule accuracyLoadgenError{.id = "accuracy.loadgen-error",
                                       .scope = RuleScope::Run,
                                       .kind = FaultKind::Run,
                                       .state = ResultState::Failed,
                                       .description = "The accuracy log has an error line.",
                                       .advice = "Remove the cause and run the accuracy test again."};

inline const Rule accuracySamples{.id = "accuracy.samples",
                                  .scope = RuleScope::Result,
                                  .kind = FaultKind::Packaging,
                                  .description = "A required sample image or video is absent.",
                                  .advice = "Copy the samples that the accuracy script wrote. Published repositories "
                                            "omit them: check those with --skip-extra-accuracy-files-check."};

inline const Rule complianceMissing{.id = "compliance.missing",
                                    .scope = RuleScope::Result,
                                    .kind = FaultKind::Closed,
                                    .state = ResultState::Incomplete,
                                    .description = "A compliance test, or one of its files, is absent.",
                                    .advice =
                                        "Run the test and its run_verification.py, or submit in the open division."};

inline const Rule complianceFailed{.id = "compliance.failed",
                                   .scope = RuleScope::Run,
                                   .kind = FaultKind::Closed,
                                   .state = ResultState::Failed,
                                   .description = "A compliance test did not pass.",
                                   .advice =
                                       "Find out why the test fails and run it again, or submit in the open division."};

inline const Rule complianceRun{.id = "compliance.run",
                                .scope = RuleScope::Result,
                                .kind = FaultKind::Closed,
                                .state = ResultState::Failed,
                                .description = "The performance run of TEST01 or TEST04 breaks a perf rule.",
                                .advice = "Run the test again with the settings of the performance run.",
                                .stricter = "The v6 checker passes INVALID runs."};

inline const Rule powerFiles{.id = "power.files",
                             .scope = RuleScope::Result,
                             .kind = FaultKind::Power,
                             .description = "A file of the power measurement is absent, or one too many.",
                             .advice =
                                 "Copy the whole output of the power session, or submit the result without power."};

inline const Rule powerSamples{
    .id = "power.samples",
    .scope = RuleScope::Result,
    .kind = FaultKind::Power,
    .state = ResultState::Failed,
    .description = "No power sample falls in the run's window.",
    .advice = "Set both machines' clocks to UTC and measure again, or submit the result without power."};

inline const Rule powerSession{
    .id = "power.session",
    .scope = RuleScope::Result,
    .kind = FaultKind::Power,
    .state = ResultState::Failed,
    .description =
        "The power session fails a check of its sources, meter, identifiers, timing, messages, checksums or meter log.",
    .advice = "Measure again with MLCommons' unchanged power tools, or submit the result without power."};

} // namespace assay::submission::rules
