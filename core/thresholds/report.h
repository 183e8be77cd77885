// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/thresholds/verdict.h"

/// Tables and verdicts as JSON and CSV for other programs.
namespace assay::thresholds {

/// The tables, each with its credit and the notes on its ranges.
Json listReport(const std::vector<Table>& tables);

/// The range that holds the version. If none does, "specifier" is null and "error" says so.
Json lookupReport(const Table& table, const Version& version);

/// `verdict` is empty if no range holds the version.
Json verdictReport(const Table& table, const Version& version, const Verdict& verdict);
std::string verdictCsv(const Table& table, const Verdict& verdict);

} // namespace assay::thresholds
