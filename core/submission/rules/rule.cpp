// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/rules/rule.h"

#include <algorithm>

namespace assay::submission {
namespace {

/// Written only before main() starts.
std::vector<const Rule*>& listedRules()
{
    static std::vector<const Rule*> listed;
    return listed;
}

} // namespace

Rule::Listing::Listing(const Rule& rule)
{
    listedRules().insert(std::ranges::upper_bound(listedRules(), rule.id, {}, &Rule::id), &rule);
}

const std::vector<const Rule*>& allRules()
{
    return listedRules();
}

std::string_view nameOf(FaultKind kind)
{
    constexpr std::array words{"run", "closed", "power", "packaging", "warning"};
    return words.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(ResultState state)
{
    constexpr std::array words{"valid", "paperwork", "incomplete", "failed"};
    return words.at(static_cast<std::size_t>(state));
}

std::string_view nameOf(RuleScope scope)
{
    constexpr std::array words{"run", "result", "model", "system", "submitter", "tree"};
    return words.at(static_cast<std::size_t>(scope));
}

} // namespace assay::submission
