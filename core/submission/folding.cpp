// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/folding.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/rules/rules.h"

namespace assay::submission {
namespace {

struct LeftoverKind {
    const Rule* rule;
    std::string_view one;
    std::string_view many;
};

constexpr std::array leftoverKinds{
    LeftoverKind{&rules::fileUnexpected, "extra file", "extra files"},
    LeftoverKind{&rules::scenarioLeftover, "leftover folder", "leftover folders"},
    LeftoverKind{&rules::uploadEmptyDir, "empty folder", "empty folders"},
    LeftoverKind{&rules::systemUnused, "leftover of an unused system", "leftovers of unused systems"},
};

std::string leftoverSummary(std::span<const Finding* const> findings)
{
    std::vector<std::string> counts;
    for (const auto& [rule, one, many] : leftoverKinds) {
        if (const auto count = std::ranges::count(findings, rule, &Finding::rule); count > 0) {
            counts.push_back(counted(count, one, many));
        }
    }
    return fmt::format("{}: {}.", submitterConcerned(*findings.front()), join(counts, ", "));
}

/// "5 results", "2 systems"; empty if they concern things of several kinds.
std::string subjectsOf(std::span<const Finding* const> findings)
{
    constexpr std::array<std::string_view, 6> byDepth{"", "submitter", "", "system", "model", "result"};
    std::set<std::string_view> paths;
    std::set<std::size_t> depths;
    for (const Finding* finding : findings) {
        paths.insert(finding->path);
        depths.insert(std::ranges::count(finding->path, '/'));
    }
    const std::size_t depth = *depths.begin();
    const bool named = depths.size() == 1 && depth < byDepth.size() && !byDepth.at(depth).empty();
    return named && paths.size() > 1 ? counted(paths.size(), byDepth.at(depth)) : "";
}

} // namespace

bool isLeftover(const Finding& finding)
{
    return !finding.fails() && !finding.path.empty() &&
           std::ranges::count(leftoverKinds, finding.rule, &LeftoverKind::rule) > 0;
}

std::string_view submitterConcerned(const Finding& finding)
{
    return lastName(leadingNames(finding.path, 2));
}

std::map<std::string, std::vector<const Finding*>> leftoversBySubmitter(const Report& report)
{
    std::map<std::string, std::vector<const Finding*>> groups;
    for (const Finding& finding : report.findings) {
        if (isLeftover(finding)) {
            groups[std::string(submitterConcerned(finding))].push_back(&finding);
        }
    }
    return groups;
}

std::string foldedSummary(std::span<const Finding* const> findings)
{
    const Finding& first = *findings.front();
    if (isLeftover(first)) {
        return leftoverSummary(findings);
    }
    const std::string subjects = subjectsOf(findings);
    const std::string count = subjects.empty() ? counted(findings.size(), "time") : subjects;
    const bool alike =
        std::ranges::all_of(findings, [&](const Finding* other) { return other->message == first.message; });
    std::string what(alike ? first.message : first.rule->description);
    std::erase(what, '`');
    return fmt::format("{}: {}", count, what.empty() ? first.rule->id : what);
}

std::string foldedNames(std::span<const Finding* const> findings)
{
    std::map<std::string_view, std::size_t> counts;
    for (const Finding* finding : findings) {
        ++counts[lastName(finding->file.empty() ? finding->path : finding->file)];
    }
    counts.erase("");
    std::vector<std::pair<std::string_view, std::size_t>> names(counts.begin(), counts.end());
    std::ranges::stable_sort(names, std::greater(), [](const auto& name) { return name.second; });
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> named;
    for (const auto& [name, count] : std::span(names).first(std::min(names.size(), mostNamed))) {
        named.push_back(count > 1 ? fmt::format("{} ({})", name, count) : std::string(name));
    }
    return join(named, ", ") + (names.size() > mostNamed ? fmt::format(" and {} more", names.size() - mostNamed) : "");
}

std::string foldedRules(std::span<const Finding* const> findings)
{
    std::set<std::string> ids;
    for (const Finding* finding : findings) {
        ids.emplace(finding->rule->id);
    }
    return join({ids.begin(), ids.end()}, ", ");
}

} // namespace assay::submission
