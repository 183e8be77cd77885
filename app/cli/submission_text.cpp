// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/submission_text.h"

#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/submission/folding.h"
#include "core/submission/layout.h"

namespace assay::cli {
namespace {

using namespace submission;

void printAction(const Action& action, bool withOperations)
{
    const std::string value = action.value ? fmt::format(": {} {}", formatNumber(*action.value), action.unit) : "";
    printLine(
        fmt::format("{} {}", action.selected ? "[x]" : "[ ]", styled(Style::Bold, printable(action.title + value))));
    printLine("    " + printable(action.reason));
    for (const std::string& caution : action.cautions) {
        printLine("    " + styled(Style::Warning, printable(caution)));
    }
    printLine("    " + styled(Style::Muted, printable(action.id)));
    for (const FileOperation& operation :
         withOperations ? std::span(action.operations) : std::span<const FileOperation>()) {
        printLine("      " + printable(describe(operation)));
        for (const DiffLine& line : diffOf(operation)) {
            printLine(fmt::format("        {} {}", line.mark, printable(line.text)));
        }
    }
}

void printLeftovers(const Report& report)
{
    const auto groups = leftoversBySubmitter(report);
    if (groups.empty()) {
        return;
    }
    printLine(styled(Style::Bold, "Leftover folders and extra files"));
    for (const auto& [submitter, findings] : groups) {
        printLine(fmt::format("  {} {} {}", styled(Style::Warning, "warning"), printable(foldedSummary(findings)),
                              styled(Style::Muted, fmt::format("[{}]", foldedRules(findings)))));
        printLine("    " + styled(Style::Muted, printable(findings.size() == 1 ? placeOf(*findings.front())
                                                                               : foldedNames(findings))));
    }
    printLine("  They cost no result. --list-leftovers prints each with its path and advice.");
    printLine();
}

std::string countsOf(const Plan& plan)
{
    Tally before = plan.before.tally();
    Tally after = plan.after.tally();
    std::vector<std::string> parts;
    for (const std::string_view name : divisions) {
        const std::string division(name);
        if (before.validByDivision[division] + after.validByDivision[division] > 0) {
            parts.push_back(fmt::format("valid in {} {} -> {}", division, before.validByDivision[division],
                                        after.validByDivision[division]));
        }
    }
    parts.push_back(fmt::format("invalid {} -> {}", before.invalid, after.invalid));
    return join(parts, ", ");
}

} // namespace

Style styleOf(ResultState state)
{
    return std::array{Style::Good, Style::Paperwork, Style::Incomplete, Style::Error}.at(
        static_cast<std::size_t>(state));
}

std::string stateColumn(ResultState state)
{
    return styled(styleOf(state), fmt::format("{:10}", nameOf(state)));
}

void printFinding(const Finding& finding)
{
    printLine(fmt::format("  {} {} {}",
                          finding.fails() ? styled(Style::Error, finding.isError() ? "error" : "failing warning")
                                          : styled(Style::Warning, "warning"),
                          printable(finding.message), styled(Style::Muted, fmt::format("[{}]", finding.rule->id))));
    if (!finding.found.empty()) {
        printLine("    Found: " + printable(finding.found));
    }
    if (!finding.required.empty()) {
        printLine("    Required: " + printable(finding.required));
    }
    if (!finding.file.empty() && finding.file != finding.path) {
        printLine("    " + styled(Style::Muted, printable(placeOf(finding))));
    }
    printLine("    " + printable(finding.advice));
}

void printFindings(const Report& report, bool withWarnings, bool foldLeftovers)
{
    const std::string* path = nullptr;
    for (const Finding& finding : report.findings) {
        if ((!withWarnings && !finding.fails()) || (foldLeftovers && isLeftover(finding))) {
            continue;
        }
        if (path == nullptr || *path != finding.path) {
            if (path != nullptr) {
                printLine();
            }
            path = &finding.path;
            const ResultRecord* record = report.result(*path);
            printLine(styled(Style::Bold, path->empty() ? "The whole tree" : printable(*path)) +
                      (record == nullptr
                           ? ""
                           : ": " + styled(styleOf(record->state),
                                           stateText(record->state, report.findingsFor(*record).size()))));
        }
        printFinding(finding);
    }
    if (path != nullptr) {
        printLine();
    }
    if (withWarnings && foldLeftovers) {
        printLeftovers(report);
    }
}

void printResults(const Report& report)
{
    for (const ResultRecord& record : report.results) {
        printLine(fmt::format(
            "{} {}{}{}{}", stateColumn(record.state), printable(record.path),
            record.value ? fmt::format("  {} {}", formatNumber(*record.value), printable(record.unit)) : "",
            record.power ? fmt::format(", {} {}", formatNumber(record.power->value), record.power->unit) : "",
            record.inferred() ? " (inferred)" : ""));
    }
    if (!report.results.empty()) {
        printLine();
    }
}

void printVerdict(const Report& report, std::string_view before)
{
    printLine(std::string(before) + styled(report.passes() ? Style::Good : Style::Error, verdictOf(report)));
}

void printPlan(const Plan& plan, bool withOperations)
{
    for (const Action& action : plan.actions) {
        printAction(action, withOperations);
    }
    for (const PlanNote& note : plan.notes) {
        printLine(fmt::format("Note on {}: {}", printable(note.path), printable(note.message)));
    }
    const auto selected = static_cast<std::size_t>(std::ranges::count_if(plan.actions, &Action::selected));
    if (selected < plan.actions.size()) {
        printLine("Take an action marked [ ] with --select and its id.");
    }
    printLine(selected == 0 ? "No action is selected."
                            : fmt::format("{}: {}.", counted(selected, "action"), countsOf(plan)));
    printLine();
}

} // namespace assay::cli
