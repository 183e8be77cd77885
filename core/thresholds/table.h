// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/specifier.h"

namespace assay::thresholds {

/// What must hold of `measured <comparison> threshold` for a measurement to pass.
enum class Comparison { Above, AtLeast, Below, AtMost };

std::string_view signOf(Comparison comparison);
std::optional<Comparison> comparisonOf(std::string_view sign);
bool higherIsBetter(Comparison comparison);
bool passes(double measured, Comparison comparison, double threshold);

/// The path to one limit of a range, with a part for each of the table's key names.
using Key = std::vector<std::string>;

/// The parts with slashes between them.
std::string keyText(const Key& key);

struct Entry {
    Key key;
    double threshold = 0;
    /// These two are the table's, unless the entry has its own.
    Comparison passesIf = Comparison::Above;
    std::string unit;

    /// Such as "> 7,000 images/s".
    std::string limitText() const;
};

struct Range {
    Specifier specifier;
    std::vector<Entry> entries;

    /// The specifier, or "any version".
    std::string title() const;
};

/// Limits on one metric, by the version of one framework.
struct Table {
    std::string name;
    std::string framework;
    std::string metric;
    std::string unit;
    Comparison passesIf = Comparison::Above;
    int toleratedFailures = 0;
    int nodes = 1; ///< A measurement is divided by this first.
    std::optional<double> sanityMinimum;
    std::string logFormat;
    std::vector<std::string> keyNames;
    std::vector<Range> ranges;
    std::string description;
    std::string credit; ///< The source, date and licence of the file that it came from.
    bool builtIn = false;

    /// False if its first range holds every version.
    bool needsVersion() const { return ranges.empty() || !ranges.front().specifier.holdsEverything(); }
    /// What the user typed, which may be nothing if no version is needed. That gives a version without any number.
    Result<Version> versionOf(std::string_view typed) const;
    /// The first range that holds the version, or null.
    const Range* rangeFor(const Version& version) const;
    /// In quotes, with commas between them.
    std::string rangeTitles() const;
    /// Such as "tensorflow 2.4.1, range >=2.4".
    std::string selection(const Version& version, const Range& range) const;
    /// The entry's key, or the metric in a table without keys.
    std::string labelOf(const Entry& entry) const;
    /// Says that no range holds the version, and lists the ranges.
    std::string noRangeMessage(const Version& version) const;
    /// The metric, its direction and the table's special rules, in a sentence or two.
    std::string rules() const;
};

/// The table of that name, in any letter case. With no name, the only table that is not built in.
Result<Table> findTable(const std::vector<Table>& tables, std::string_view name);

} // namespace assay::thresholds
