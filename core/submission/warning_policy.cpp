// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/warning_policy.h"

#include "core/base/text.h"
#include "core/submission/rules/rules.h"

namespace assay::submission {
namespace {

constexpr std::string_view everyWarning = "warning";
constexpr std::string_view thresholdsFamily = "thresholds";

std::string_view familyOf(std::string_view id)
{
    return id.substr(0, id.find('.'));
}

bool isNamedBy(const Rule& rule, std::string_view name)
{
    return name == everyWarning || name == rule.id || name == familyOf(rule.id);
}

[[noreturn]] void throwUnknownRule(std::string_view flag, const std::string& name, std::string_view takes,
                                   const std::vector<std::string>& known)
{
    throwFailure("{} takes {}, and '{}' is none. The nearest is {}; assay-cli rules lists them.", flag, takes, name,
                 nearestName(name, known));
}

void requireSoundFailOn(const std::string& name, const CheckOptions& options)
{
    std::vector<std::string> known{std::string(everyWarning)};
    for (const Rule* rule : allRules()) {
        known.insert(known.end(), {std::string(rule->id), std::string(familyOf(rule->id))});
    }
    if (std::ranges::count(known, name) == 0) {
        throwUnknownRule("--fail-on", name, "a rule, a family such as review, or the word warning", known);
    }
    if (options.warnings.ignore.contains(name)) {
        throwFailure("{} is given to both --fail-on and --ignore. Choose one.", name);
    }
    if (familyOf(name) == thresholdsFamily && options.extraChecks.empty()) {
        throwFailure("--fail-on {} can never fail without a thresholds file. Give one with --thresholds.", name);
    }
}

void requireIgnorable(const std::string& name, const Round* round)
{
    const auto rule = std::ranges::find(allRules(), name, &Rule::id);
    if (rule == allRules().end()) {
        std::vector<std::string> known;
        std::ranges::transform(allRules(), std::back_inserter(known),
                               [](const Rule* other) { return std::string(other->id); });
        throwUnknownRule("--ignore", name, "the name of one rule", known);
    }
    if (round != nullptr && !isWarningIn(**rule, *round)) {
        throwFailure("--ignore takes only warnings, and {} is an error in {}.", name, round->name);
    }
}

} // namespace

std::set<std::string, std::less<>> ruleNamesIn(const std::vector<std::string>& lists)
{
    std::set<std::string, std::less<>> names;
    for (std::string list : lists) {
        std::ranges::replace(list, ' ', ',');
        const std::size_t separators = std::ranges::count(list, ',');
        for (const std::string_view name : split(list, ',')) {
            // A list of nothing, as from a variable that is not set, stays to be refused.
            if (!name.empty() || separators == list.size()) {
                names.insert(lowerCase(name));
            }
        }
    }
    return names;
}

bool isWarningIn(const Rule& rule, const Round& round)
{
    return rule.kind == FaultKind::Review || (rule.clutter && !round.checker.refusesClutter) ||
           (&rule == &rules::treeLayout && round.layout == Layout::Split);
}

void requireSoundPolicy(const CheckOptions& options, const Round* round)
{
    for (const std::string& name : options.warnings.failOn) {
        requireSoundFailOn(name, options);
    }
    for (const std::string& name : options.warnings.ignore) {
        requireIgnorable(name, round);
    }
}

void applyWarningPolicy(Report& report, const WarningPolicy& policy)
{
    report.policy = policy;
    report.ignoredWarnings = std::erase_if(report.findings, [&](const Finding& finding) {
        return !finding.isError() && policy.ignore.contains(finding.rule->id);
    });
    for (Finding& finding : report.findings) {
        const auto names = [&](const std::string& name) { return isNamedBy(*finding.rule, name); };
        finding.failsByRequest = !finding.isError() && std::ranges::any_of(policy.failOn, names);
    }
}

} // namespace assay::submission
