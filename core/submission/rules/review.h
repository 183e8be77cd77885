// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/rules/rule.h"

/// What a reviewer would ask about. These are always warnings.
namespace assay::submission::rules {

inline const Rule reviewMode{.id = "review.mode",
                             .scope = RuleScope::Result,
                             .kind = FaultKind::Review,
                             .description = "A log was made in another test mode than its folder suggests.",
                             .advice = "See whether the logs of two runs were swapped."};

inline const Rule reviewAuditSettings{
    .id = "review.audit-settings",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "A compliance run lacks its audit settings, or the performance run has them.",
    .advice = "See whether audit.config was in the working folder for the test, and only then."};

inline const Rule reviewVerifyScore{
    .id = "review.verify-score",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "verify_performance.txt cites another score than the performance log gives.",
    .advice = "If the performance run was repeated, run the test's verification again."};

inline const Rule reviewForeignRun{.id = "review.foreign-run",
                                   .scope = RuleScope::Result,
                                   .kind = FaultKind::Review,
                                   .description = "A compliance log has the dataset size of something else.",
                                   .advice = "See whether it is the log of another benchmark."};

inline const Rule reviewSummary{
    .id = "review.summary",
    .scope = RuleScope::Run,
    .kind = FaultKind::Review,
    .description = "The summary and the detail log disagree on validity, scenario, mode or the result.",
    .advice = "See whether the two files come from one run."};

inline const Rule reviewSharedLog{.id = "review.shared-log",
                                  .scope = RuleScope::Tree,
                                  .kind = FaultKind::Review,
                                  .description = "Two systems have the same performance log.",
                                  .advice = "See whether the run was copied to the wrong system."};

inline const Rule reviewOutlier{
    .id = "review.outlier",
    .scope = RuleScope::Tree,
    .kind = FaultKind::Review,
    .description = "Offline throughput per accelerator is far from that of other results on the same accelerator.",
    .advice = "See whether the run's settings and the system's accelerator count are right."};

inline const Rule reviewCount{
    .id = "review.count",
    .scope = RuleScope::System,
    .kind = FaultKind::Review,
    .description = "A system's name gives another count of nodes, processors or accelerators than its description.",
    .advice = "See which of the two is right. The published table gives the description's count."};

inline const Rule reviewPlaceholder{.id = "review.placeholder",
                                    .scope = RuleScope::Result,
                                    .kind = FaultKind::Review,
                                    .description =
                                        "A description or a measurement file holds a placeholder such as TODO or TBD.",
                                    .advice = "See whether the real value was meant to go there."};

inline const Rule reviewRetraining{
    .id = "review.retraining",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "The measurement file of a closed or network result says that the model was retrained.",
    .advice = "See whether it was. Calibration for quantisation is no retraining; anything more belongs in open."};

inline const Rule reviewSettings{
    .id = "review.settings",
    .scope = RuleScope::Run,
    .kind = FaultKind::Review,
    .description =
        "A setting that the rules fix has another value, such as a scenario's percentile or samples per query.",
    .advice = "See whether user.conf or the harness overrides mlperf.conf."};

inline const Rule reviewLoadgen{.id = "review.loadgen",
                                .scope = RuleScope::Run,
                                .kind = FaultKind::Review,
                                .description = "The performance run was made with a LoadGen older than the round.",
                                .advice =
                                    "See whether the round's LoadGen was built and installed where the run was made."};

inline const Rule reviewTokenLatency{
    .id = "review.token-latency",
    .scope = RuleScope::Run,
    .kind = FaultKind::Review,
    .description = "A token latency is zero.",
    .advice = "See whether the harness reports the first token when it comes, and counts the tokens."};

inline const Rule reviewTokens{
    .id = "review.tokens",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "The performance run counts more or fewer tokens a sample than the accuracy run.",
    .advice = "See whether both runs had the same generation settings, and count tokens alike."};

inline const Rule reviewAccuracyRun{
    .id = "review.accuracy-run",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "The accuracy run is of another scenario or round than the performance run.",
    .advice = "See whether it was copied from another result. Each result needs its own accuracy run."};

inline const Rule reviewScored{
    .id = "review.scored",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "accuracy.txt says that it scored fewer samples than the dataset has.",
    .advice = "See whether the accuracy script was given the whole log of the accuracy run, before it was truncated."};

inline const Rule reviewHash{
    .id = "review.hash",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "accuracy.txt gives two hashes, or the hash that another result gives for a different log.",
    .advice = "See whether accuracy.txt was written from this result's accuracy log."};

inline const Rule reviewTestFigure{
    .id = "review.test-figure",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description = "A compliance test says that it passed, and its own log or figures say otherwise.",
    .advice = "See whether the verdict is that of this run, and run the test's verification again."};

inline const Rule reviewMeter{
    .id = "review.meter",
    .scope = RuleScope::Result,
    .kind = FaultKind::Review,
    .description =
        "The power meter was too uncertain near the start or the end of a run, where MLCommons' checker does not look.",
    .advice = "See whether the meter's current range suits the load."};

} // namespace assay::submission::rules
