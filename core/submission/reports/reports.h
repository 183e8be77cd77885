// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/check.h"

namespace assay::submission {

struct Owed;
struct Pile;
struct Plan;

Json findingAsJson(const Finding& finding);
Json reportAsJson(const Report& report);
Json planAsJson(const Plan& plan);
Json pileAsJson(const Pile& pile);
Json owedAsJson(const Owed& owed, const Report& report);

/// One self-contained page.
std::string reportAsHtml(const Report& report, std::string_view title);

/// JUnit XML: a case for each result and for whatever else has findings. Some case fails exactly if the report does.
std::string reportAsJunit(const Report& report);

/// The summary.csv of MLCommons' checker: a row for each valid result, and one more for its power. `privateIds` maps a
/// system's folder under results/ to its identifier.
std::string summaryCsv(const Submission& submission, const Report& report,
                       const std::map<std::string, std::string>& privateIds = {});

/// A plain table of these results, valid or not, in this order.
std::string resultsCsv(const std::vector<const ResultRecord*>& results);

/// The table of all rules that the manual has.
std::string rulesAsMarkdown();

/// Reads each system's privateid.json, and writes one where there is none.
Result<std::map<std::string, std::string>> assignPrivateIds(const Submission& submission, const Report& report);

} // namespace assay::submission
