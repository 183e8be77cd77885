// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// What reviewers look for. All of it is warnings. The files in review/ follow the order below.
namespace assay::submission {

/// A finding at the line of a key of the log.
Finding remarkOn(const RunLog& log, const Entry& file, std::string_view key, std::string message, std::string expected);
/// The result's own run: its mode, settings, LoadGen, token latencies and summary.
void reviewPerformanceRun(const Inspector& inspector, const ResultSubject& result, const Entry& file);
void reviewMode(const Inspector& inspector, const RunLog& log, const Entry& file, std::string_view mode);

/// Both hold the accuracy run against the performance run, and come after the metrics were recorded.
void reviewAccuracyRun(const Inspector& inspector, const ResultSubject& result, const RunLog& log, const Entry& file);
void reviewAccuracyText(const Inspector& inspector, ResultSubject& result, const Entry& file, std::string_view text);

void reviewTestRun(const Inspector& inspector, const ResultSubject& result, std::string_view test, const RunLog& log,
                   const Entry& file);
/// `file` is a verdict of a compliance script that says that the test passed.
void reviewVerdict(const Inspector& inspector, const ResultSubject& result, std::string_view test, const Entry& file,
                   std::string_view text);

void reviewDescription(const Inspector& inspector, const SystemFacts& system, const Entry& file,
                       const Document& document);
void reviewMeasurementFile(const Inspector& inspector, const Entry& file, const Document& document);
/// The counts of nodes, processors and accelerators in a system's names.
void reviewCounts(const Inspector& inspector, const SystemFacts& system, const Document& document);

/// Compares results with each other.
void reviewPeers(const Inspector& inspector, const Tree& tree, const std::vector<ResultRecord>& results);
void reviewOutliers(const Inspector& inspector, const std::vector<ResultRecord>& results);
/// The log that a finding about a result's figure points at.
std::string performanceLogOf(const ResultRecord& record);
/// Where one template or one build of LoadGen gave many results of a submitter the same warning, keeps the first and
/// adds their count to it.
void foldRepeatedWarnings(std::vector<Finding>& findings);

} // namespace assay::submission
