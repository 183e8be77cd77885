// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::submission {

/// One "label : value" line of a text that LoadGen or a compliance script wrote.
struct LabelledLine {
    std::string label;
    std::string value;
    int line = 0;
};

/// The lines with a colon or an equals sign, cut there and trimmed.
std::vector<LabelledLine> labelledLines(std::string_view text);

/// The top of mlperf_log_summary.txt.
struct RunSummary {
    std::string verdict; ///< Empty if it gives none.
    int line = 0;        ///< Of the verdict.
    std::vector<LabelledLine> headline;
};
RunSummary readRunSummary(std::string_view text);

} // namespace assay::submission
