// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/run_summary.h"

#include "core/base/text.h"

#include <algorithm>

namespace assay::submission {

std::vector<LabelledLine> labelledLines(std::string_view text)
{
    std::vector<LabelledLine> found;
    int number = 0;
    for (const std::string_view line : splitLines(text)) {
        ++number;
        if (const auto cut = line.find_first_of(":="); cut != std::string_view::npos && cut > 0) {
            found.push_back(
                {std::string(trimmed(line.substr(0, cut))), std::string(trimmed(line.substr(cut + 1))), number});
        }
    }
    return found;
}

RunSummary readRunSummary(std::string_view text)
{
    RunSummary summary{.headline = labelledLines(text.substr(0, text.find("Additional Stats")))};
    const auto verdict = std::ranges::find(summary.headline, "Result is", &LabelledLine::label);
    if (verdict != summary.headline.end()) {
        summary.verdict = verdict->value;
        summary.line = verdict->line;
    }
    return summary;
}

} // namespace assay::submission
