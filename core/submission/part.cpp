// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/part.h"

#include "core/base/text.h"
#include "core/submission/layout.h"

namespace assay::submission {
namespace {

/// A fix may put right the letter case of a scenario's folder.
std::string comparablePart(const std::string& part)
{
    const std::string_view model = leadingNames(part, 3);
    return std::string(model) + lowerCase(std::string_view(part).substr(model.size()));
}

std::string partAt(std::string_view path)
{
    takeFirstName(path);
    takeFirstName(path);
    return comparablePart(partOf(path));
}

} // namespace

std::string partOf(std::string_view belowSubmitter)
{
    const std::string_view top = takeFirstName(belowSubmitter);
    if (constexpr std::string_view ending = ".json"; top == "systems" && belowSubmitter.ends_with(ending)) {
        return joinPath("results", belowSubmitter.substr(0, belowSubmitter.size() - ending.size()));
    }
    return std::ranges::count(areas, top) > 0 ? joinPath("results", leadingNames(belowSubmitter, 3)) : "";
}

bool liesInPart(const Scope& scope, std::string_view path)
{
    return scope.part.empty() || scope.reached.contains(std::string(leadingNames(path, 2))) ||
           isWithin(partAt(path), comparablePart(scope.part));
}

bool bearsOnPart(const Scope& scope, std::string_view path)
{
    if (liesInPart(scope, path)) {
        return true;
    }
    const std::string above = partAt(path);
    return !above.empty() && isWithin(comparablePart(scope.part), above);
}

void narrowToPart(Report& report, const Scope& scope)
{
    if (scope.part.empty()) {
        return;
    }
    report.part = joinPath(joinPath(scope.division, scope.submitter), scope.part);
    std::erase_if(report.results, [&](const ResultRecord& record) { return !liesInPart(scope, record.path); });
    const auto errorsBefore = std::ranges::count_if(report.findings, &Finding::isError);
    std::erase_if(report.findings, [&](const Finding& finding) {
        const bool ofSubmitter = leadingNames(finding.path, 2) == finding.path;
        return !bearsOnPart(scope, ofSubmitter ? finding.file : finding.path);
    });
    report.errorsElsewhere = errorsBefore - std::ranges::count_if(report.findings, &Finding::isError);
}

bool liesBesideResults(const Submission& submission)
{
    const Scope& scope = submission.scope;
    const fs::path submitter = submission.tree.location() / scope.division / scope.submitter;
    return scope.part.empty() && !scope.division.empty() && !scope.submitter.empty() &&
           isWithin(submission.folder.parent_path().string(), submitter.string());
}

} // namespace assay::submission
