// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/diff/diff.h"

namespace assay::submission {

/// "3 results changed (2 better, 1 worse), 1 removed, 37 the same. 2 findings came, 1 went."
std::string summaryOf(const TreeDiff& diff);
/// "From old (v5.1) to new (v6.0)"
std::string titleOf(const TreeDiff& diff);
/// "+12.5%"; empty for none.
std::string signedPercent(std::optional<double> percent);
/// "31,204.5 Tokens/s"; empty without a value.
std::string valueText(const ResultRecord& record);
/// Whether it is a pair that a reader could not take for granted, or one whose description changed.
bool isWorthShowing(const TreeDiff& diff, const SystemDiff& system);
/// "re-run", "now failed", "added" and the like.
std::string changeText(const ResultDiff& result);
/// "by accelerator and count", or "added" or "removed".
std::string pairingText(const SystemDiff& system);
/// Its state, power, accuracy and settings, where they differ.
std::vector<FieldChange> detailsOf(const ResultDiff& result);
/// "target_qps: 100 → 120"
std::string changeText(const FieldChange& field);
/// Those that are not the same: the changed ones from the greatest loss to the greatest gain, then the others.
std::vector<const ResultDiff*> changesByGain(const TreeDiff& diff);

/// `maxRegression` adds which results pass that limit.
Json diffAsJson(const TreeDiff& diff, std::optional<double> maxRegression);
std::string diffAsCsv(const TreeDiff& diff);
std::string diffAsHtml(const TreeDiff& diff);
std::string diffAsMarkdown(const TreeDiff& diff);

} // namespace assay::submission
