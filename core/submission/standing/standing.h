// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/check.h"

/// Where results rank among those of the same benchmark, scenario and accelerator.
namespace assay::submission {

/// One result, of the open tree or of a published round.
struct Entrant {
    std::string path; ///< For a row of summary.csv, the folder that its cells spell.
    std::string division;
    std::string submitter;
    std::string system;
    std::string model;
    std::string benchmark;
    std::optional<Scenario> scenario;
    std::string accelerator; ///< Empty for a system without any.
    std::int64_t accelerators = 0;
    std::string processor;
    std::string availability;
    std::optional<double> value;
    std::string unit;
    std::optional<PowerFigure> power;
    ResultState state = ResultState::Valid;
    bool own = false;

    /// Results are ranked against those with the same number; 0 for one that is not ranked.
    std::size_t group = 0;
    std::size_t rank = 0; ///< From 1. Equal figures share a rank.
    std::size_t groupSize = 0;
    /// What it is ranked by: throughput per accelerator, or the value itself without accelerators and for a latency.
    double score = 0;

    bool lowerIsBetter() const { return scenario && isLatency(*scenario); }
    /// Empty for a latency, and for a system without accelerators.
    std::optional<double> perAccelerator() const;
    /// Empty for a latency, and for a result without measured power.
    std::optional<double> perWatt() const;
};
Entrant entrantOf(const ResultRecord& record);

struct PublishedRound {
    fs::path source;
    std::string round; ///< Empty if it is not known.
    std::vector<Entrant> entrants;
    /// What was left out, and why.
    std::vector<std::string> notices;
};
/// Reads a tree, an archive of one, or a summary.csv. A tree's failed runs are left out.
Result<PublishedRound> loadPublished(const fs::path& source, Progress& progress);
Result<PublishedRound> parseSummaryCsv(std::string_view text);

/// The report's results in its order, then the published ones that are not copies of those. Failed runs, and results
/// without a value or a known benchmark, are not ranked.
std::vector<Entrant> standingOf(const Report& report, const PublishedRound* published = nullptr);
/// The members of a group, the best first.
std::vector<const Entrant*> groupOf(const std::vector<Entrant>& standing, std::size_t group);
/// "llama2-70b-99 Offline on NVIDIA GB200"
std::string groupTitle(const Entrant& entrant);
/// "Tokens/s per accelerator"
std::string scoreUnit(const Entrant& entrant);
/// "3 of 12"; empty if it is not ranked.
std::string rankText(const Entrant& entrant);

/// One's own results and those that they are ranked against, group by group, the best first.
std::vector<const Entrant*> contestedOf(const std::vector<Entrant>& standing);
Json standingAsJson(const std::vector<const Entrant*>& entrants);
std::string standingAsCsv(const std::vector<const Entrant*>& entrants);

} // namespace assay::submission
