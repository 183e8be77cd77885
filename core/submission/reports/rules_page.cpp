// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/reports/reports.h"
#include "core/submission/rules/rule.h"

namespace assay::submission {

std::string rulesAsMarkdown()
{
    std::string table = "| Rule | Kind | Fails or warns when | Where Assay is stricter |\n|---|---|---|---|\n";
    for (const Rule* rule : allRules()) {
        if (rule->extra) {
            continue;
        }
        std::string description;
        for (const char letter : rule->description) {
            description += letter == '_' ? "\\_" : std::string(1, letter);
        }
        table += fmt::format("| `{}`{} | {} | {} | {} |\n", rule->id, rule->clutter ? " †" : "", nameOf(rule->kind),
                             description, rule->stricter);
    }
    return table;
}

} // namespace assay::submission
