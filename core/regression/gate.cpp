// SPDX-License-Identifier: GPL-3.0-only
#include "core/regression/gate.h"

#include "core/base/text.h"
#include "core/regression/result_limits.h"
#include "core/thresholds/quantity.h"
#include "core/thresholds/range_notes.h"
#include "core/thresholds/table_file.h"
#include "core/thresholds/verdict.h"

#include <cmath>

namespace assay::regression {
namespace {

using submission::Finding;
using submission::ResultRecord;
using thresholds::Table;

const submission::Rule regressedRule{
    .id = "thresholds.regression",
    .kind = submission::FaultKind::Review,
    .description = "A result misses its limit in a threshold table.",
    .advice = "Find what has changed since the limit was set and run again, or update the limit.",
    .extra = true};

const submission::Rule uncomparedRule{.id = "thresholds.uncompared",
                                      .kind = submission::FaultKind::Review,
                                      .description =
                                          "A result could not be compared with its limit in a threshold table.",
                                      .advice = "Correct the threshold table or the system description.",
                                      .extra = true};

/// What all tables together say of one result.
struct Assessment {
    bool compared = false;
    std::vector<Finding> regressions;
    std::vector<Finding> obstacles;
};

Finding warningAbout(const ResultRecord& result, const submission::Rule& rule, std::string message)
{
    return {.rule = &rule,
            .severity = submission::Severity::Warning,
            .kind = rule.kind,
            .path = result.path,
            .message = std::move(message),
            .advice = std::string(rule.advice)};
}

Finding obstacle(const ResultRecord& result, const Table& table, std::string_view cause)
{
    return warningAbout(result, uncomparedRule,
                        fmt::format("The result was not compared with its limit in {}. {}", table.name, cause));
}

Finding regression(const ResultRecord& result, const Table& table, const thresholds::Range& range,
                   const thresholds::Outcome& outcome)
{
    const auto margin = outcome.marginPercent();
    const auto gap = margin && *margin < 0 ? fmt::format(" by {}%", formatNumber(-*margin, 3)) : "";
    Finding finding = warningAbout(result, regressedRule,
                                   outcome.status == thresholds::Standing::Implausible
                                       ? fmt::format("The result is implausible according to {}.", table.name)
                                       : fmt::format("The result has regressed: it misses its limit in {} ({}){}.",
                                                     table.name, range.title(), gap));
    finding.found = trimmed(fmt::format("{} {}", formatNumber(*outcome.measured, 9),
                                        outcome.limit.unit.empty() ? result.unit : outcome.limit.unit));
    finding.required = outcome.limit.limitText();
    return finding;
}

Assessment assess(const std::vector<ResultLimits>& tables, const ResultRecord& result)
{
    Assessment assessment;
    if (!result.value) {
        return assessment;
    }
    for (const auto& limits : tables) {
        const Table& table = limits.table();
        const auto found = limits.find(result);
        if (!found) {
            assessment.obstacles.push_back(obstacle(result, table, found.error().message()));
            assessment.obstacles.back().file = result.description->file;
            continue;
        }
        if (!*found) {
            continue;
        }
        const auto& range = table.ranges[(*found)->range];
        const auto& limit = range.entries[(*found)->entry];
        const auto value = valueIn(limit.unit, result);
        if (!value) {
            assessment.obstacles.push_back(
                obstacle(result, table, fmt::format("It is in {}, and the limit is in {}.", result.unit, limit.unit)));
            continue;
        }
        assessment.compared = true;
        if (const auto outcome = thresholds::judge(table, limit, *value);
            outcome.status != thresholds::Standing::Pass) {
            assessment.regressions.push_back(regression(result, table, range, outcome));
        }
    }
    return assessment;
}

} // namespace

Result<Gate> Gate::load(const fs::path& file)
{
    const auto content = thresholds::readTables(file);
    if (!content) {
        return fail(content.error());
    }
    auto gate = of(content->tables);
    if (!gate) {
        return fail("{}: {}", file.string(), gate.error().message());
    }
    gate->m_notices.insert(gate->m_notices.begin(), content->warnings.begin(), content->warnings.end());
    return gate;
}

Result<Gate> Gate::of(const std::vector<Table>& tables)
{
    Gate gate;
    std::vector<ResultLimits> usable;
    for (const auto& table : tables) {
        if (!ResultLimits::suits(table)) {
            gate.m_notices.push_back(
                fmt::format("The table {} is not used: its keys are not benchmark and scenario.", table.name));
            continue;
        }
        auto limits = ResultLimits::of(table);
        if (!limits) {
            return fail(limits.error());
        }
        usable.push_back(std::move(*limits));
        const auto doubts = thresholds::rangeWarnings(table);
        gate.m_notices.insert(gate.m_notices.end(), doubts.begin(), doubts.end());
    }
    if (usable.empty()) {
        return fail(R"(no table has the "keys" benchmark and scenario, and perhaps system. )"
                    R"("assay-cli thresholds from-submission" writes one that has.)");
    }
    gate.m_tables = std::make_shared<const std::vector<ResultLimits>>(std::move(usable));
    return gate;
}

submission::ExtraCheck Gate::check() const
{
    return [tables = m_tables](const ResultRecord& result, std::vector<Finding>& warnings) {
        const auto assessment = assess(*tables, result);
        const auto& found = assessment.compared ? assessment.regressions : assessment.obstacles;
        warnings.insert(warnings.end(), found.begin(), found.end());
    };
}

bool Gate::comparesAnything(const submission::Report& report) const
{
    return std::ranges::any_of(report.results, [&](const auto& result) { return assess(*m_tables, result).compared; });
}

std::string Gate::summary(const submission::Report& report) const
{
    std::size_t compared = 0;
    std::size_t regressed = 0;
    for (const auto& result : report.results) {
        const auto assessment = assess(*m_tables, result);
        compared += assessment.compared ? 1 : 0;
        regressed += assessment.regressions.empty() ? 0 : 1;
    }
    if (compared == 0) {
        return "Thresholds: no result was compared. Check the tables' frameworks, versions and keys.";
    }
    return fmt::format("Thresholds: {} of {} compared, {} regressed.", formatNumber(double(compared)),
                       counted(report.results.size(), "result"), formatNumber(double(regressed)));
}

} // namespace assay::regression
