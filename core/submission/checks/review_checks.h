// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// What reviewers look for. All of it is warnings.
namespace assay::submission {

void reviewMode(const Inspector& inspector, const RunLog& log, const Entry& file, std::string_view mode);
void reviewPerformanceRun(const Inspector& inspector, const ResultSubject& result, const Entry& file);
void reviewTestRun(const Inspector& inspector, const ResultSubject& result, std::string_view test, const RunLog& log,
                   const Entry& file);
void reviewVerifiedScore(const Inspector& inspector, const ResultSubject& result, const Entry& file,
                         std::string_view text);

/// Compares results with each other.
void reviewPeers(const Inspector& inspector, const std::vector<ResultRecord>& results);

} // namespace assay::submission
