// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"
#include "core/thresholds/table.h"

/// Joins thresholds to submissions, which know nothing of each other.
namespace assay::regression {

class ResultLimits;

/// Threshold tables whose keys are benchmark, scenario and perhaps system, as a check of results. It is cheap to copy.
class Gate {
public:
    /// Fails if the file has no such table.
    static Result<Gate> load(const fs::path& file);
    static Result<Gate> of(const std::vector<thresholds::Table>& tables);

    /// For CheckOptions::extraChecks. It warns of results that are beyond their limits (thresholds.regression), and of
    /// those that have a limit but cannot be compared with it (thresholds.uncompared).
    submission::ExtraCheck check() const;
    /// Such as "Thresholds: 40 of 44 results compared, 2 regressed." Show it, or a table that fits no result will look
    /// like a pass.
    std::string summary(const submission::Report& report) const;
    bool comparesAnything(const submission::Report& report) const;
    /// What is doubtful in the file: ignored fields and tables, gaps and overlaps.
    const std::vector<std::string>& notices() const { return m_notices; }

private:
    std::shared_ptr<const std::vector<ResultLimits>> m_tables;
    std::vector<std::string> m_notices;
};

} // namespace assay::regression
