// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/report.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/rules/rules.h"
#include "core/submission/tree/paths.h"

#include <algorithm>
#include <cmath>

namespace assay::submission {
namespace {

template <typename Items>
auto firstAt(const Items& items, std::string_view path)
{
    return std::partition_point(items.begin(), items.end(), [&](const auto& item) { return item.path < path; });
}

void keepLeast(std::optional<double>& least, double value)
{
    least = std::min(least.value_or(value), value);
}

} // namespace

std::optional<double> Measure::marginPercent() const
{
    std::optional<double> margin;
    if (min && *min != 0) {
        keepLeast(margin, 100 * (value - *min) / std::abs(*min));
    }
    if (max && *max != 0) {
        keepLeast(margin, 100 * (*max - value) / std::abs(*max));
    }
    return margin;
}

const std::string& SystemDescription::field(std::string_view name) const
{
    static const std::string none;
    const auto found = fields.find(name);
    return found == fields.end() ? none : found->second;
}

std::optional<std::int64_t> SystemDescription::acceleratorCount() const
{
    const auto count = [&](std::string_view name) -> std::optional<std::int64_t> {
        const auto number = parseNumber(field(name));
        return number && *number >= 0 && *number < 1e9 && *number == std::floor(*number)
                   ? std::optional(static_cast<std::int64_t>(*number))
                   : std::nullopt;
    };
    const auto nodes = count("number_of_nodes");
    const auto each = count("accelerators_per_node");
    return nodes && each ? std::optional(*nodes * *each) : std::nullopt;
}

std::optional<double> ResultRecord::accuracyMarginPercent() const
{
    std::optional<double> least;
    for (const Measure& measure : measures) {
        if (const auto margin = measure.marginPercent(); margin && measure.rule == &rules::accuracyTarget) {
            keepLeast(least, *margin);
        }
    }
    return least;
}

void Tally::add(const ResultRecord& record)
{
    ++(record.valid ? valid : invalid);
    failed += record.state == ResultState::Failed ? 1 : 0;
    incomplete += record.state == ResultState::Incomplete ? 1 : 0;
    paperwork += record.state == ResultState::Paperwork ? 1 : 0;
    inferred += record.inferred() ? 1 : 0;
    validByDivision[record.division] += record.valid ? 1 : 0;
}

std::size_t Tally::count(ResultState state) const
{
    return std::array{valid, paperwork, incomplete, failed}.at(static_cast<std::size_t>(state));
}

Tally Report::tally() const
{
    Tally tally;
    for (const ResultRecord& record : results) {
        tally.add(record);
    }
    for (const Finding& finding : findings) {
        ++(finding.isError() ? tally.errors : tally.warnings);
    }
    return tally;
}

bool Report::passes() const
{
    return std::ranges::none_of(findings, &Finding::fails);
}

const ResultRecord* Report::result(std::string_view path) const
{
    const auto found = firstAt(results, path);
    return found != results.end() && found->path == path ? &*found : nullptr;
}

std::vector<const Finding*> Report::findingsAt(std::string_view path) const
{
    std::vector<const Finding*> found;
    for (auto finding = firstAt(findings, path); finding != findings.end() && finding->path == path; ++finding) {
        found.push_back(&*finding);
    }
    return found;
}

std::vector<const Finding*> Report::findingsFor(const ResultRecord& result) const
{
    if (result.run) {
        return findingsAt(result.path);
    }
    std::vector<const Finding*> found;
    const std::string_view model = parentPath(result.path);
    for (const std::string_view path : {std::string_view(result.path), model, parentPath(model)}) {
        std::ranges::copy(findingsAt(path), std::back_inserter(found));
    }
    return found;
}

std::string verdictOf(const Report& report)
{
    const Tally tally = report.tally();
    const std::string_view subject = report.part.empty() ? "The submission" : "This part of the submission";
    std::string warnings = counted(tally.warnings, "warning");
    if (const auto failing = std::ranges::count_if(report.findings, &Finding::failsByRequest); failing > 0) {
        warnings += fmt::format(", {} of them made to fail by --fail-on {}", formatNumber(static_cast<double>(failing)),
                                join({report.policy.failOn.begin(), report.policy.failOn.end()}, ","));
    }
    const std::string kinds = tally.invalid == 0 ? "" : fmt::format(" ({})", invalidCountsOf(tally));
    const std::string counts = tally.errors == 0 ? counted(tally.valid, "valid result")
                                                 : fmt::format("{}, {} of {} invalid{}", counted(tally.errors, "error"),
                                                               formatNumber(static_cast<double>(tally.invalid)),
                                                               counted(report.results.size(), "result"), kinds);
    std::vector<std::string> sentences{
        fmt::format("{} {}: {}, {}.", subject, report.passes() ? "passes" : "fails", counts, warnings),
        report.errorsElsewhere == 0 ? ""
                                    : fmt::format("The rest of {} has {}.", leadingNames(report.part, 2),
                                                  counted(report.errorsElsewhere, "error")),
        skippedText(report), ignoredText(report)};
    std::erase(sentences, "");
    return join(sentences, " ");
}

std::string ignoredText(const Report& report)
{
    const auto& ignored = report.policy.ignore;
    return ignored.empty() ? ""
                           : fmt::format("Ignored: {} ({}).", join({ignored.begin(), ignored.end()}, ", "),
                                         counted(report.ignoredWarnings, "warning"));
}

std::string skippedText(const Report& report)
{
    return report.skipped.empty() ? "" : fmt::format("Skipped checks: {}.", join(report.skipped, ", "));
}

std::string_view meaningOf(ResultState state)
{
    constexpr std::array meanings{"nothing is needed", "a file must be written, repaired or renamed",
                                  "a run is still owed", "a run is bad, and must be made again"};
    return meanings.at(static_cast<std::size_t>(state));
}

std::string invalidCountsOf(const Tally& tally)
{
    std::vector<std::string> parts;
    for (const ResultState state : allStates) {
        if (const std::size_t count = tally.count(state); count > 0 && state != ResultState::Valid) {
            parts.push_back(fmt::format("{} {}", formatNumber(static_cast<double>(count)), nameOf(state)));
        }
    }
    return join(parts, ", ");
}

std::string stateText(ResultState state, std::size_t warnings)
{
    return state == ResultState::Valid && warnings > 0 ? "valid, " + counted(warnings, "warning")
                                                       : std::string(nameOf(state));
}

std::string placeOf(const Finding& finding)
{
    if (finding.file.empty()) {
        return finding.path;
    }
    return finding.line > 0 ? fmt::format("{}:{}", finding.file, finding.line) : finding.file;
}

std::string findingAsText(const Finding& finding)
{
    const std::string place = placeOf(finding);
    std::string text = fmt::format("{}{}{} {}: {}\n", place, place.empty() ? "" : ": ",
                                   finding.isError() ? "error" : "warning", finding.rule->id, finding.message);
    if (!finding.found.empty()) {
        text += fmt::format("  Found: {}\n", finding.found);
    }
    if (!finding.required.empty()) {
        text += fmt::format("  Required: {}\n", finding.required);
    }
    return text + fmt::format("  {}\n", finding.advice);
}

} // namespace assay::submission
