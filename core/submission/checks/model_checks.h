// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

namespace assay::submission {

/// A model's folder under results/, checked. A result's `valid` does not yet account for errors of its system.
struct ModelReport {
    std::string path;
    const Benchmark* benchmark = nullptr;   ///< Null if the model is unknown.
    const ScenarioSet* scenarios = nullptr; ///< Null unless the benchmark has some for this system's type.
    std::vector<ResultRecord> results;
    std::vector<Finding> findings; ///< Of the model and of its results.

    /// The first folder of a scenario, or null.
    const ResultRecord* result(Scenario scenario) const;
    /// The first error of one of these kinds that concerns exactly this path, or null.
    const Finding* errorAt(std::string_view at, std::initializer_list<FaultKind> kinds) const;
    /// Whether no error concerns this result itself, whatever is wrong with its model or system.
    bool isSound(const ResultRecord& record) const;
};

ModelReport checkModel(const Inspector& inspector, const Entry& model, const SystemFacts& system);

/// What a closed model still needs beyond these scenarios, in words; empty if it is complete.
std::vector<std::string> missingScenarios(const ScenarioSet& wanted, std::set<Scenario> present,
                                          const CheckOptions& options);

/// The folder that holds a model's code where each model has its own; `code/<model>` may be a file that names it.
Entry codeOfModel(const Entry& model, FileCache& cache);

} // namespace assay::submission
