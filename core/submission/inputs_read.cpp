// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/inputs_read.h"

#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/submission/apply/recovery.h"
#include "core/submission/layout.h"
#include "core/submission/location.h"

namespace assay::submission {

bool isReadWith(const fs::path& folder, const fs::path& file)
{
    const std::string name = lowerCase(file.filename().string());
    if (liesIn(file, folder) &&
        (name.starts_with("mlperf_log_") || name == "result_summary.json" || name == "accuracy_results.json" ||
         name == "accuracy.txt" || name.ends_with(".yaml"))) {
        return true;
    }
    const auto location = locate(folder);
    if (!location || !liesIn(file, location->root)) {
        return false;
    }
    const fs::path inTree = file.lexically_relative(location->root);
    const std::string top = inTree.begin()->string();
    // Directly in a submitter's folder, only its mapping of models and its documents are read.
    constexpr std::ptrdiff_t inSubmitter = 3;
    const std::ptrdiff_t depth = std::distance(inTree.begin(), inTree.end());
    const bool mayBeReport = depth < inSubmitter || (depth == inSubmitter && !contains(name, "mapping") &&
                                                     name != "calibration.md" && name != "readme.md");
    return top == journalFolderName || (isDivision(top) && !mayBeReport);
}

} // namespace assay::submission
