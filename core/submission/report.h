// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/round/round.h"
#include "core/submission/rules/rule.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace assay::submission {

enum class Severity { Warning, Error };

struct Finding {
    const Rule* rule = nullptr; ///< Never null once it is raised.
    Severity severity = Severity::Error;
    FaultKind kind = FaultKind::Packaging;
    /// What it concerns: a result, a model, a system (as its folder under results/), a submitter, or "" for the tree.
    std::string path;
    std::string file; ///< The file or folder at fault, if any. It may be one that is missing.
    int line = 0;     ///< From 1; 0 if there is none.
    std::string message;
    std::string found; ///< May be empty, like `required`.
    std::string required;
    std::string advice;
    /// What it makes of the results that it concerns: Valid for a warning. A check that leaves it so gets its rule's.
    ResultState state = ResultState::Valid;
    std::string field;           ///< The field at fault, if `file` is a description or a measurement file.
    bool failsByRequest = false; ///< A warning that WarningPolicy::failOn names.

    bool is(const Rule& other) const { return rule == &other; }
    bool isError() const { return severity == Severity::Error; }
    bool fails() const { return isError() || failsByRequest; }
};

/// A figure of a result beside its limits, whether it keeps them or not.
struct Measure {
    const Rule* rule = nullptr;
    std::string name; ///< "ROUGE1", "Time to first token, 99th percentile"
    double value = 0;
    std::string unit;
    std::optional<double> min;
    std::optional<double> max;
    bool passed = true;
    bool binding = true; ///< False for limits that this division does not enforce.
    std::string file;
    int line = 0;

    /// How far the value is inside its nearest limit, in percent of that limit; negative outside.
    std::optional<double> marginPercent() const;
};

struct AccuracyFigure {
    std::string metric;
    double value = 0;
    std::string text; ///< As written.
};

struct PowerFigure {
    double value = 0;
    std::string unit;
    std::optional<double> designWatts;
};

/// A system's description.
struct SystemDescription {
    std::string file;
    /// Each top-level field as text: a string without its quotes, anything else as JSON.
    std::map<std::string, std::string, std::less<>> fields;

    /// Empty if it is absent.
    const std::string& field(std::string_view name) const;
    /// Nodes times accelerators per node, if both are whole numbers.
    std::optional<std::int64_t> acceleratorCount() const;

    bool operator==(const SystemDescription&) const = default;
};

struct LooseRun;

/// Whether a scenario's result is a time, so that less is better.
inline bool isLatency(Scenario scenario)
{
    return scenario == Scenario::SingleStream || scenario == Scenario::MultiStream;
}

/// One scenario folder under results/, or one run of a pile.
struct ResultRecord {
    std::string path;
    /// The names of its folders.
    std::string division;
    std::string submitter;
    std::string system;
    std::string model;
    std::string scenarioFolder;

    std::optional<Scenario> scenario;
    std::string benchmark; ///< Empty if the model is unknown.
    Layout layout = Layout::Merged;
    bool endpoints = false;
    std::shared_ptr<const LooseRun> run; ///< Null for a result of a submission. See runs/pile.h.
    /// No error concerns it, its model or its system.
    bool valid = true;
    ResultState state = ResultState::Valid; ///< The worst of those errors'. It is set when the Report is put together.

    std::optional<double> value;
    std::string unit;
    std::string summaryUnit; ///< MLCommons' label for the same figure, if it is another.
    std::optional<Scenario> inferredFrom;
    std::vector<AccuracyFigure> accuracy;
    std::optional<PowerFigure> power;
    std::vector<Measure> measures;
    std::shared_ptr<const SystemDescription> description; ///< Never null; without fields if it cannot be read.
    std::string weightDataTypes;
    std::string reportedAccuracy;   ///< As summary.csv has it.
    std::size_t logFingerprint = 0; ///< Equal for copies of one performance run; 0 without a log.
    std::string accuracyHash;       ///< The last that accuracy.txt gives, if any.

    bool inferred() const { return inferredFrom.has_value(); }
    /// The least margin of its accuracy metrics.
    std::optional<double> accuracyMarginPercent() const;
};

struct SubmitterRecord {
    std::string path;
    Layout layout = Layout::Merged;
};

struct Tally {
    std::size_t valid = 0;
    std::size_t invalid = 0; ///< The sum of the next three.
    std::size_t failed = 0;
    std::size_t incomplete = 0;
    std::size_t paperwork = 0;
    std::size_t inferred = 0;
    std::size_t errors = 0;
    std::size_t warnings = 0;
    std::map<std::string, std::size_t> validByDivision;

    void add(const ResultRecord& record);
    std::size_t count(ResultState state) const;
};

/// See warning_policy.h.
struct WarningPolicy {
    std::set<std::string, std::less<>> failOn; ///< Rules, families of rules, or "warning".
    std::set<std::string, std::less<>> ignore; ///< Rules.
};

struct Report {
    std::string round; ///< Empty for a tree without results whose round was not given.
    std::vector<SubmitterRecord> submitters;
    std::vector<ResultRecord> results; ///< Sorted by path.
    std::vector<Finding> findings;     ///< Sorted by path, errors first.
    /// The flags that left a check out, as on the command line.
    std::vector<std::string> skipped;
    WarningPolicy policy;
    std::size_t ignoredWarnings = 0;
    std::string part;                ///< Its path, if only a part of a submitter's results was opened.
    std::size_t errorsElsewhere = 0; ///< Those of that submitter that do not bear on the part.

    Tally tally() const;
    bool passes() const;
    const ResultRecord* result(std::string_view path) const;
    /// The findings whose path is exactly this.
    std::vector<const Finding*> findingsAt(std::string_view path) const;
    /// The findings of a result, then those of its model and its system.
    std::vector<const Finding*> findingsFor(const ResultRecord& result) const;
};

/// "The submission passes: 41 valid results, 2 warnings.", and what was skipped or ignored, if anything.
std::string verdictOf(const Report& report);
/// "Skipped checks: --skip_compliance."; empty if there are none.
std::string skippedText(const Report& report);
/// What a state asks of the user: "a run is still owed".
std::string_view meaningOf(ResultState state);
/// "Ignored: file.unexpected (3 warnings)."; empty if no rule is ignored.
std::string ignoredText(const Report& report);
/// "1 failed, 2 incomplete, 8 paperwork", without those that are 0.
std::string invalidCountsOf(const Tally& tally);
/// "failed", "valid" or "valid, 2 warnings".
std::string stateText(ResultState state, std::size_t warnings);
/// "file:line", or what the finding concerns if it has no file.
std::string placeOf(const Finding& finding);
/// All of a finding as a few lines of plain text, to paste into a message.
std::string findingAsText(const Finding& finding);

} // namespace assay::submission
