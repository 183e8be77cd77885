// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"
#include "core/submission/round/metric_pattern.h"

namespace assay::submission {

/// The readings of each of `targets` in a text, in their order.
std::vector<std::vector<MetricReading>> readMetrics(std::string_view text, const std::vector<AccuracyTarget>& targets);
/// The finding that MLCommons' checker would take something else in a file's text for one of `targets`, if it would.
std::optional<Finding> findMisreadMetric(const Entry& file, std::string_view text,
                                         const std::vector<AccuracyTarget>& targets);
/// Whether any of `targets` is given on this line.
bool givesMetric(std::string_view line, const std::vector<AccuracyTarget>& targets);

/// The line of accuracy.txt that gives the log's hash, as a part of `text`; empty if there is none.
std::string_view hashLineOf(std::string_view text);
/// The text with a hash line that has stray spaces or other case written as MLCommons' checker wants it.
std::string withPlainHashLine(const std::string& text);

/// Records a figure in the result, and returns the finding if it is outside its limits.
std::optional<Finding> holdToTarget(const Inspector& inspector, ResultRecord& record, const AccuracyTarget& target,
                                    std::span<const MetricReading> readings, const std::string& file);

/// The accuracy.coverage rule.
void checkCoverage(const Inspector& inspector, ResultSubject& result, std::optional<double> samples,
                   const std::string& file, int line);

} // namespace assay::submission
