// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/owed.h"

#include "core/base/text.h"
#include "core/submission/checks/model_checks.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/checks/system_checks.h"
#include "core/submission/part.h"

#include <numeric>

namespace assay::submission {
namespace {

constexpr int resultDepth = 6;

bool asksForScenario(const Finding& finding)
{
    return finding.is(rules::modelScenarios) && finding.state == ResultState::Incomplete;
}

int placeOfPart(std::string_view part)
{
    return part == parts::performance ? 0
           : part == parts::accuracy  ? 1
           : isTestFolder(part)       ? 2
           : part == parts::power     ? 3
                                      : 4;
}

/// Gathers the rows and items of one report.
class Ledger {
public:
    Ledger(const Submission& submission, const Report& report) : m_submission(submission), m_report(report) {}

    Owed gather()
    {
        for (const ResultRecord& record : m_report.results) {
            addResult(record);
        }
        for (const Finding& finding : m_report.findings) {
            if (asksForScenario(finding)) {
                addMissingScenarios(finding);
            }
        }
        std::ranges::stable_sort(m_owed.rows, {}, &OwedRow::path);
        std::set<std::pair<int, std::string>> partsSeen;
        for (const OwedRow& row : m_owed.rows) {
            for (const OwedCell& cell : row.cells) {
                partsSeen.emplace(placeOfPart(cell.part), cell.part);
                addRunItem(row, cell);
            }
        }
        std::ranges::transform(partsSeen, std::back_inserter(m_owed.parts),
                               [](const auto& each) { return each.second; });
        addFileItems();
        std::ranges::stable_partition(m_owed.items, &OwedItem::isRun);
        return std::move(m_owed);
    }

private:
    const Benchmark& benchmarkOf(const ResultRecord& record) const
    {
        const auto found = m_submission.round->benchmarks.find(record.benchmark);
        return found == m_submission.round->benchmarks.end() ? m_submission.round->unknownModel : found->second;
    }

    /// The runs that a result like this one needs.
    std::vector<OwedCell> runCellsOf(const ResultRecord& record, ResultState state) const
    {
        std::vector<OwedCell> cells{{std::string(parts::performance), state}, {std::string(parts::accuracy), state}};
        if (record.division != "open" && !m_submission.options.skipCompliance) {
            for (const std::string& test : benchmarkOf(record).compliance) {
                cells.push_back({test, state});
            }
        }
        return cells;
    }

    void addResult(const ResultRecord& record)
    {
        OwedRow& row =
            m_owed.rows.emplace_back(OwedRow{record.path, &record, nullptr, runCellsOf(record, ResultState::Valid)});
        if (record.power) {
            row.cells.push_back({std::string(parts::power)});
        }
        row.cells.push_back({std::string(parts::documents)});
        for (const Finding* finding : m_report.findingsFor(record)) {
            if (asksForScenario(*finding)) {
                continue;
            }
            const std::string part = partConcerned(*m_submission.round, *finding);
            auto cell = std::ranges::find(row.cells, part, &OwedCell::part);
            cell = cell != row.cells.end() ? cell : row.cells.insert(row.cells.end() - 1, {part});
            cell->state = std::max(cell->state, finding->state);
            cell->findings.push_back(finding);
        }
    }

    std::span<const ResultRecord> resultsOfModel(const std::string& model) const
    {
        const auto first = std::ranges::lower_bound(m_report.results, model + '/', {}, &ResultRecord::path);
        return {first, std::find_if(first, m_report.results.end(),
                                    [&](const ResultRecord& each) { return !isWithin(each.path, model); })};
    }

    void addMissingScenarios(const Finding& finding)
    {
        const auto siblings = resultsOfModel(finding.path);
        const auto type =
            siblings.empty() ? std::nullopt : systemTypeNamed(siblings[0].description->field("system_type"));
        const ScenarioSet* wanted = type ? benchmarkOf(siblings[0]).scenariosFor(*type) : nullptr;
        if (wanted == nullptr) {
            return;
        }
        std::set<Scenario> present;
        for (const ResultRecord& sibling : siblings) {
            if (sibling.scenario) {
                present.insert(*sibling.scenario);
            }
        }
        for (const Entry& folder : (Entry(m_submission.tree) / finding.path).folders()) {
            if (const auto unopened = scenarioNamed(folder.name());
                unopened && !liesInPart(m_submission.scope, folder.path())) {
                present.insert(*unopened);
            }
        }
        const auto lacking = [&](const std::set<Scenario>& have) {
            return missingScenarios(*wanted, have, m_submission.options).size();
        };
        // Where Server or Interactive will do, Server comes first.
        for (const Scenario scenario : allScenarios) {
            std::set<Scenario> more = present;
            more.insert(scenario);
            if (lacking(more) == lacking(present)) {
                continue;
            }
            present = std::move(more);
            OwedRow row{joinPath(finding.path, nameOf(scenario)), nullptr, nullptr,
                        runCellsOf(siblings[0], ResultState::Incomplete)};
            const auto source = std::ranges::find_if(siblings, [&](const ResultRecord& each) {
                return type == SystemType::Edge && each.scenario && !each.inferred() &&
                       mayInfer(scenario, *each.scenario) &&
                       std::ranges::none_of(m_report.findingsAt(each.path), &Finding::isError);
            });
            row.inferableFrom = source == siblings.end() ? nullptr : &*source;
            for (OwedCell& cell : row.cells) {
                cell.findings = {&finding};
            }
            m_owed.rows.push_back(std::move(row));
            m_listed.insert(&finding);
        }
    }

    std::uint64_t leastMsOf(const OwedRow& row, std::string_view part) const
    {
        // The other tests lift the minimum duration, and a power session's run is the performance run.
        const bool timed = part == parts::performance || part == "TEST01" || part == "TEST04" || part == "TEST08" ||
                           part == parts::power;
        const ResultRecord& like =
            row.result != nullptr ? *row.result : resultsOfModel(std::string(parentPath(row.path)))[0];
        return timed ? benchmarkOf(like).minDurationMs : 0;
    }

    /// Whether a run that is incomplete was made after all, and only lacks a file.
    bool hasLog(const OwedRow& row, const OwedCell& cell) const
    {
        return row.result != nullptr && isTestFolder(cell.part) &&
               (placesOf(Entry(m_submission.tree) / row.path, row.result->layout).tests / cell.part /
                "performance/run_1" / names::detailLog)
                   .isFile();
    }

    void addRunItem(const OwedRow& row, const OwedCell& cell)
    {
        if (cell.state < ResultState::Incomplete || cell.part == parts::documents) {
            return;
        }
        const Finding& cause = **std::ranges::max_element(cell.findings, {}, &Finding::state);
        OwedItem item{row.path, cell.part, cause.message, cell.state};
        if (row.inferableFrom != nullptr) {
            item.why = fmt::format("{} has not been run, but a fix can infer it from {}.", lastName(row.path),
                                   row.inferableFrom->scenarioFolder);
        }
        const bool withPerformance =
            cell.part == parts::power && row.cell(parts::performance)->state >= ResultState::Incomplete;
        item.isRun = row.inferableFrom == nullptr && !withPerformance &&
                     !(cell.state == ResultState::Incomplete && hasLog(row, cell));
        item.leastMs = item.isRun ? leastMsOf(row, cell.part) : 0;
        m_owed.items.push_back(std::move(item));
        for (const Finding* finding : cell.findings) {
            m_listed.insert(finding); // A new run brings all its files anew.
        }
    }

    /// One item for each file or folder that has errors which no run settles.
    void addFileItems()
    {
        std::map<std::string_view, std::pair<std::size_t, std::size_t>> places; // Its item, and its further errors.
        for (const Finding& finding : m_report.findings) {
            if (!finding.isError() || m_listed.contains(&finding)) {
                continue;
            }
            const std::string& file = finding.file.empty() ? finding.path : finding.file;
            if (const auto [place, isNew] = places.try_emplace(file, m_owed.items.size(), 0); isNew) {
                m_owed.items.push_back({finding.path,
                                        std::string(finding.is(rules::archiveMember) ? "archive"
                                                    : file.empty()                   ? "results"
                                                                                     : lastName(file)),
                                        finding.message, finding.state});
            } else {
                ++place->second.second;
            }
        }
        for (const auto& [file, place] : places) {
            if (place.second > 0) {
                m_owed.items[place.first].why += fmt::format(" It has {}.", counted(place.second, "more error"));
            }
        }
    }

    const Submission& m_submission;
    const Report& m_report;
    Owed m_owed;
    std::set<const Finding*> m_listed;
};

} // namespace

const OwedCell* OwedRow::cell(std::string_view part) const
{
    const auto found = std::ranges::find(cells, part, &OwedCell::part);
    return found == cells.end() ? nullptr : &*found;
}

ResultState OwedRow::state() const
{
    return std::ranges::max_element(cells, {}, &OwedCell::state)->state;
}

std::size_t Owed::runCount() const
{
    return static_cast<std::size_t>(std::ranges::count_if(items, &OwedItem::isRun));
}

std::uint64_t Owed::leastMs() const
{
    return std::accumulate(items.begin(), items.end(), std::uint64_t{0},
                           [](std::uint64_t sum, const OwedItem& item) { return sum + item.leastMs; });
}

Owed owedBy(const Submission& submission, const Report& report)
{
    return Ledger(submission, report).gather();
}

std::string partConcerned(const Round& round, const Finding& finding)
{
    const std::size_t skipped = leadingNames(finding.file, resultDepth).size() + 1;
    std::string_view below = std::string_view(finding.file).substr(std::min(skipped, finding.file.size()));
    const std::string_view first = takeFirstName(below);
    if (finding.kind == FaultKind::Power || finding.is(rules::powerFiles) || isWithin(below, "power") ||
        isWithin(below, "ranging")) {
        return std::string(parts::power);
    }
    if (isTestFolder(first)) {
        return std::string(first);
    }
    // The endpoints benchmark has audits in place of tests, and shows TEST09 in its performance run.
    for (const auto& [test, name] : round.auditNames) {
        if (first == "audit" && contains(below, name)) {
            return test;
        }
    }
    if (finding.is(rules::complianceFailed)) {
        return "TEST09";
    }
    if (first == parts::accuracy) {
        return std::string(first);
    }
    return std::string(first == parts::performance || finding.state == ResultState::Failed ? parts::performance
                                                                                           : parts::documents);
}

std::string_view wordFor(const OwedRow& row, const OwedCell& cell)
{
    if (cell.state == ResultState::Incomplete) {
        return row.inferableFrom != nullptr ? "inferable" : "owed";
    }
    return cell.state == ResultState::Valid ? "done" : nameOf(cell.state);
}

std::string durationText(std::uint64_t milliseconds)
{
    const std::uint64_t minutes = milliseconds / 60'000;
    if (minutes < 60) {
        return minutes == 0 ? fmt::format("{} s", milliseconds / 1000) : fmt::format("{} min", minutes);
    }
    return minutes % 60 == 0 ? fmt::format("{} h", minutes / 60)
                             : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string owedRunsText(const Owed& owed)
{
    if (owed.runCount() == 0) {
        return {};
    }
    return fmt::format("{} owed{}", counted(owed.runCount(), "run"),
                       owed.leastMs() > 0 ? ", at least " + durationText(owed.leastMs()) : "");
}

std::string summaryOf(const Owed& owed)
{
    const std::size_t runs = owed.runCount();
    if (owed.items.empty()) {
        return "Nothing is owed.";
    }
    std::string text =
        runs == 0 ? "No run is owed" : fmt::format("{} {} owed", counted(runs, "run"), runs == 1 ? "is" : "are");
    if (owed.leastMs() > 0) {
        const auto untimed = static_cast<std::uint64_t>(
            std::ranges::count_if(owed.items, [](const OwedItem& item) { return item.isRun && item.leastMs == 0; }));
        text += fmt::format(": at least {} of machine time", durationText(owed.leastMs()));
        text += untimed == 0 ? "" : fmt::format(", not counting {} of no fixed length", counted(untimed, "run"));
    }
    if (runs == owed.items.size()) {
        return text + ".";
    }
    return text + (runs == 0 ? ", only files." : ". The rest needs no machine.");
}

} // namespace assay::submission
