// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/measurement.h"

namespace assay::thresholds {

enum class Standing { Pass, Fail, Implausible, Missing };

/// "pass", "fail", "implausible" or "missing".
std::string_view statusName(Standing status);

/// One limit, and how the measurement fares against it.
struct Outcome {
    Entry limit;
    Standing status = Standing::Missing;
    std::optional<double> value;    ///< In the limit's unit.
    std::optional<double> measured; ///< What was compared: the value for one node.
    int line = 0;

    /// The room left, in percent of the limit; negative beyond it.
    std::optional<double> marginPercent() const;
    /// 100 at the limit, and more above it.
    std::optional<double> percentOfLimit() const;
    /// With enough digits to tell it from the limit; empty if it is missing.
    std::string measuredText() const;
    /// Such as "+4.2%"; empty if there is no margin.
    std::string marginText() const;
};

Outcome judge(const Table& table, const Entry& limit, double value);

struct JudgeOptions {
    /// Only the limits whose key is this one, or starts with its parts.
    std::string key;
    /// Multiplies each measurement that has no unit of its own.
    double scale = 1;
    /// A missing measurement fails the table.
    bool requireAll = false;
    /// These replace any other measurement of their limits, and are not scaled.
    Measurements corrections;
};

/// Measurements against one range of a table.
struct Verdict {
    std::vector<Outcome> outcomes; ///< In the order of the range's entries.
    Measurements unmatched;        ///< Those for which the range has no limit.
    std::vector<std::string> notes;
    int toleratedFailures = 0;
    bool requireAll = false;

    int count(Standing status) const;
    int failures() const { return count(Standing::Fail) + count(Standing::Implausible); }
    int measured() const { return int(outcomes.size()) - count(Standing::Missing); }
    bool passed() const;
    /// Why it passed or failed, such as "2 of 6 measurements fail, and 2 may; 1 is missing".
    std::string reason() const;
};

/// Fails if a measurement fits several limits, has a unit that does not fit, or contradicts another.
Result<Verdict> judge(const Table& table, const Range& range, const Measurements& measurements,
                      const JudgeOptions& options = {});

} // namespace assay::thresholds
