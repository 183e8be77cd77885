// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/report.h"
#include "core/thresholds/table.h"

namespace assay::regression {

/// The value of a result that has one, if it can be given in that unit. MLCommons' label for its unit counts too.
std::optional<double> valueIn(const std::string& unit, const submission::ResultRecord& result);

/// What a table's benchmark key may call a result, the better name first. Several models of the open division can
/// stand for one benchmark and differ widely in speed, so there the model's own name comes first.
std::array<std::string, 2> benchmarkNames(const submission::ResultRecord& result);

/// Finds the limits of results in one table.
class ResultLimits {
public:
    struct Place {
        std::size_t range = 0;
        std::size_t entry = 0;
    };

    /// Whether its keys are benchmark, scenario and perhaps system, in any order.
    static bool suits(const thresholds::Table& table);
    /// Fails on an unknown scenario, and on a limit whose direction is not that of its scenario.
    static Result<ResultLimits> of(thresholds::Table table);

    const thresholds::Table& table() const { return m_table; }
    /// Nothing if the table is not about the result. An error if it is, but no limit can be chosen.
    Result<std::optional<Place>> find(const submission::ResultRecord& result) const;

private:
    /// The benchmark and the system are in lower case; the system is "*" for any.
    using Subject = std::tuple<std::string, submission::Scenario, std::string>;

    std::optional<std::size_t> entryFor(const submission::ResultRecord& result, std::size_t range,
                                        const std::string& system) const;
    bool hasEntryFor(const submission::ResultRecord& result, const std::string& system) const;
    Result<std::size_t> rangeFor(const std::string& frameworks) const;

    thresholds::Table m_table;
    std::vector<std::map<Subject, std::size_t>> m_entries; ///< For each range.
};

} // namespace assay::regression
