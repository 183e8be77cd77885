// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/adding/contest.h"

#include "core/base/text.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/layout.h"

#include <limits>

namespace assay::submission {
namespace {

struct Entrant {
    enum class Grade { Valid, NeedsRepair, Unfit };

    const SortedRun* sorted = nullptr;
    Grade grade = Grade::Valid;
    std::string fault;
    double merit = 0;
    std::int64_t writtenNs = 0;
};

/// A run that is fine so far, but whose own script has yet to say how it went.
std::string unfinishedStep(const SortedRun& sorted)
{
    const LooseRun& run = sorted.run();
    if (run.mode == parts::accuracy && !sorted.record->endpoints &&
        !(sorted.at(run.folder) / names::accuracyText).isFile()) {
        return "It has no accuracy.txt. First score it with the benchmark's accuracy script, which needs the whole "
               "log.";
    }
    const bool unverified = std::ranges::count(run.notChecked, &rules::complianceFailed) > 0;
    return unverified ? "It has no verdict. First run the test's run_verification.py on it." : "";
}

Entrant entrantOf(const SortedRun& sorted)
{
    const ResultRecord& record = *sorted.record;
    Entrant entrant{&sorted, Entrant::Grade::Valid, unfinishedStep(sorted)};
    entrant.grade = entrant.fault.empty() ? Entrant::Grade::Valid : Entrant::Grade::Unfit;
    const bool readable = sorted.run().log != nullptr || !sorted.run().logFolder || record.endpoints;
    for (const Finding* finding : sorted.pile->report.findingsAt(record.path)) {
        if (!finding->isError() || (finding->kind == FaultKind::Closed && isWithin(sorted.result, "open"))) {
            continue;
        }
        const auto grade =
            finding->state == ResultState::Paperwork && readable ? Entrant::Grade::NeedsRepair : Entrant::Grade::Unfit;
        if (grade > entrant.grade) {
            entrant.grade = grade;
            entrant.fault = finding->message;
        }
    }
    if (sorted.run().mode == parts::performance) {
        const bool lowWins = record.scenario && isLatency(*record.scenario);
        entrant.merit = record.value ? *record.value * (lowWins ? -1 : 1) : std::numeric_limits<double>::lowest();
    } else if (sorted.run().mode == parts::accuracy) {
        entrant.merit = record.accuracyMarginPercent().value_or(std::numeric_limits<double>::lowest());
    }
    for (const Entry& file : sorted.at(sorted.run().folder).files()) {
        if (const auto* disk = file.content()->disk()) {
            entrant.writtenNs = std::max(entrant.writtenNs, disk->stamp.modifiedNs);
        }
    }
    return entrant;
}

std::string figureOf(const SortedRun& sorted)
{
    const ResultRecord& record = *sorted.record;
    if (sorted.run().mode == parts::performance && record.value) {
        return fmt::format("{}, with {} {}", sorted.name(), formatNumber(*record.value), record.unit);
    }
    if (sorted.run().mode == parts::accuracy && !record.accuracy.empty()) {
        return fmt::format("{}, with {} {}", sorted.name(), record.accuracy.front().metric,
                           record.accuracy.front().text);
    }
    return sorted.name();
}

std::string reasonFor(const std::vector<Entrant>& entrants)
{
    const auto fit = static_cast<std::size_t>(
        std::ranges::count_if(entrants, [](const Entrant& each) { return each.grade != Entrant::Grade::Unfit; }));
    const std::string winner = figureOf(*entrants.front().sorted);
    if (entrants.size() == 1) {
        return fmt::format("It comes from {}.", winner);
    }
    if (fit <= 1) {
        return fit == 1 ? fmt::format("The only valid one of {} is {}.", counted(entrants.size(), "run"), winner)
                        : fmt::format("None of {} is valid. This is {}.", counted(entrants.size(), "run"), winner);
    }
    const std::size_t unfit = entrants.size() - fit;
    const bool tied = entrants[0].merit == entrants[1].merit && entrants[0].grade == entrants[1].grade;
    return fmt::format("The {} of {} is {}. The next is {}.{}",
                       tied && entrants[0].writtenNs != entrants[1].writtenNs ? "newest" : "best",
                       counted(fit, "valid run"), winner, figureOf(*entrants[1].sorted),
                       unfit == 0 ? "" : fmt::format(" {} not valid.", counted(unfit, "other is", "others are")));
}

} // namespace

bool isBetter(double a, double b, Scenario scenario)
{
    return isLatency(scenario) ? a < b : a > b;
}

Contest decide(std::vector<const SortedRun*> rivals)
{
    if (std::ranges::any_of(rivals, [](const SortedRun* each) { return !each->renamed; })) {
        std::erase_if(rivals, [](const SortedRun* each) { return each->renamed; });
    }
    std::vector<Entrant> entrants;
    std::ranges::transform(rivals, std::back_inserter(entrants),
                           [](const SortedRun* each) { return entrantOf(*each); });
    // A fault that a fix can repair does not outweigh a better figure.
    std::ranges::stable_sort(entrants, {}, [](const Entrant& each) {
        return std::tuple(each.grade == Entrant::Grade::Unfit, -each.merit, each.grade, -each.writtenNs);
    });
    const Entrant& first = entrants.front();
    Contest contest{first.sorted, first.grade != Entrant::Grade::Unfit, reasonFor(entrants)};
    if (!first.fault.empty()) {
        contest.cautions.push_back(first.fault);
    }
    if (first.sorted->renamed) {
        contest.cautions.push_back(
            fmt::format("By its latency limits, it is a run of {}.", nameOf(*first.sorted->record->scenario)));
    }
    const auto powered = std::ranges::find_if(entrants, [](const Entrant& each) {
        return each.grade != Entrant::Grade::Unfit && each.sorted->run().powerFolder;
    });
    if (powered != entrants.end() && powered != entrants.begin()) {
        contest.cautions.push_back(fmt::format(
            "It has no power figure, and {} has. To submit power, add that run alone.", powered->sorted->name()));
    }
    return contest;
}

} // namespace assay::submission
