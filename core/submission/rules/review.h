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

inline const Rule reviewSummary{.id = "review.summary",
                                .scope = RuleScope::Run,
                                .kind = FaultKind::Review,
                                .description = "The summary and the detail log disagree on validity.",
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
    .description = "Offline throughput per accelerator is far from that of comparable results.",
    .advice = "See whether the run's settings and the system's accelerator count are right."};

} // namespace assay::submission::rules
