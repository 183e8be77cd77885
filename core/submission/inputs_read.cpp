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
    std::error_code ignored;
    const bool ofRun =
        name.starts_with("mlperf_log_") || name == "result_summary.json" || name == "accuracy_results.json" ||
        name.ends_with("accuracy.txt") || (name.starts_with("verify_") && name.ends_with(".txt")) ||
        name == "spl.txt" || name == "user.conf" || name.ends_with(".yaml") || name.ends_with(".yml") ||
        (file.parent_path().filename() == "power" && fs::exists(file.parent_path() / "client.json", ignored));
    if (ofRun && liesIn(file, folder)) {
        return true;
    }
    const auto location = locate(folder);
    if (!location || !liesIn(file, location->root)) {
        return false;
    }
    const fs::path inTree = file.lexically_relative(location->root);
    const std::string top = inTree.begin()->string();
    // Down to a submitter's folder, the files that belong to the submission are its documents and its mapping of
    // models.
    constexpr std::ptrdiff_t inSubmitter = 3;
    const bool isDocument = name.starts_with("readme") || name.starts_with("calibration.") || contains(name, "mapping");
    const std::ptrdiff_t depth = std::distance(inTree.begin(), inTree.end());
    return top == journalFolderName || (depth == 1 && isDocument) ||
           (isDivision(top) && (depth > inSubmitter || isDocument));
}

} // namespace assay::submission
