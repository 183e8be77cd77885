// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/inspector.h"

/// What is known of a submitter, a system and a result by the time that the things inside them are checked.
namespace assay::submission {

struct SubmitterFacts {
    Layout layout = Layout::Merged;
    std::map<std::string, std::string> mapping; ///< From a model's folder to a benchmark.

    bool operator==(const SubmitterFacts&) const = default;
};

struct SystemFacts {
    std::string path; ///< Its folder under results/.
    std::shared_ptr<const SubmitterFacts> submitter;
    std::shared_ptr<const SystemDescription> description;
    std::optional<SystemType> type; ///< Empty if the description does not tell.
    bool network = false;

    bool operator==(const SystemFacts&) const = default;
};

/// One result while it is checked.
struct ResultSubject {
    const SystemFacts& system;
    const Benchmark& benchmark; ///< The round's defaults if the model is unknown.
    ResultPlaces places;
    ResultRecord& record;
    std::shared_ptr<const RunLog> performance; ///< Null if it cannot be read.

    bool isKnown() const { return !benchmark.name.empty(); }
    /// For looking up figures: a folder that names no scenario counts as Offline.
    Scenario scenario() const { return record.scenario.value_or(Scenario::Offline); }
    Entry runFolder() const { return places.result / "performance/run_1"; }
    bool hasPower() const { return (places.result / "performance/power").exists(); }
};

} // namespace assay::submission
